import { UserError } from '../user-error.ts'
import { allBytes, type File } from './file.ts'
import { checkLimit } from './limits.ts'
import { readVariables, type Matrix } from './mat-variables.ts'
import { withoutStrays } from './own-number.ts'
import type { OpenedFile, Timeline } from './recording.ts'
import { copyValues } from './sample-types.ts'

/** Not plain `rate`, which MFPT's files use for the shaft. */
const RATE_NAME = /(^|\.)(fs|sr|srate|sampl(e|ing)_?(rate|freq|frequency))(_?hz)?$/i
const RPM_NAME = /(^|[._\d]|speed)rpm$/i
const TIME_NAME = /^(t|[Tt]ime)(_s)?$/

/** One row or column of a matrix. */
interface Series {
  name: string
  matrix: Matrix
  first: number
  stride: number
}

export function openMat(file: File): OpenedFile {
  const { matrices, others } = readVariables(allBytes(file))
  const scalars = matrices.filter((matrix) => lengthOf(matrix) === 1)
  const arrays = matrices.filter((matrix) => lengthOf(matrix) > 1)
  const times = arrays.find((matrix) => isTimeOf(matrix, arrays))
  const signals = arrays.filter((matrix) => matrix !== times)
  const channelCount = signals.reduce((sum, matrix) => sum + widthOf(matrix), 0)
  checkLimit(channelCount, 'channels')
  if (channelCount === 0) {
    const held = [...others, ...scalars.map(({ name }) => `${name} (one number)`)]
    throw new UserError(
      `The file holds no waveform: it has ${held.slice(0, 8).join(', ') || 'no variables'}.`,
      'Save the signal as a plain vector or matrix of real numbers.',
    )
  }
  const series = signals.flatMap(seriesOf)
  const rates = scalars.filter(({ name }) => RATE_NAME.test(name))
  const speeds = scalars.filter(({ name }) => RPM_NAME.test(name))
  return {
    format: 'MAT v5',
    time: null,
    rpm: agreedValue(withoutStrays(speeds, file.path)),
    headings: series.map(({ name }, index) => ({
      name,
      source: index + 1,
      unit: null,
      statedUnit: null,
      rateHz: agreedValue(nearest(rates, name)),
    })),
    *read(wanted) {
      const chosen = wanted.map(({ source }) => series[source - 1])
      const lengths = chosen.map(({ matrix }) => lengthOf(matrix))
      const total = lengths.reduce((sum, length) => sum + length, 0)
      checkLimit(total, 'samples')
      const isTimed = times && lengths.every((length) => length === lengthOf(times))
      yield {
        samples: chosen.map(({ matrix, first, stride }, index) =>
          copyValues(matrix, new Float32Array(lengths[index]), first, stride),
        ),
        timeline: isTimed ? timelineOf(times) : null,
      }
    },
  }
}

/** Time runs along a matrix's longer side. */
const lengthOf = ({ rows, columns }: Matrix) => Math.max(rows, columns)
const widthOf = ({ rows, columns }: Matrix) => Math.min(rows, columns)

function seriesOf(matrix: Matrix): Series[] {
  const { name, rows, columns } = matrix
  if (widthOf(matrix) === 1) return [{ name, matrix, first: 0, stride: 1 }]
  return Array.from({ length: widthOf(matrix) }, (_, index) =>
    rows >= columns
      ? { name: `${name}(:,${index + 1})`, matrix, first: index * rows, stride: 1 }
      : { name: `${name}(${index + 1},:)`, matrix, first: index, stride: rows },
  )
}

function isTimeOf(matrix: Matrix, arrays: Matrix[]): boolean {
  if (!TIME_NAME.test(matrix.name) || widthOf(matrix) > 1) return false
  return arrays.some((other) => other !== matrix && lengthOf(other) === lengthOf(matrix))
}

function timelineOf(times: Matrix): Timeline {
  checkLimit(lengthOf(times), 'samples')
  return {
    ticks: copyValues(times, new Float64Array(lengthOf(times))),
    secondsPerTick: times.name.endsWith('_s') ? 1 : null,
    placeOf: (index) => `${times.name}(${index + 1})`,
  }
}

/** The scalars in the innermost struct around `name` that has any. */
function nearest(scalars: Matrix[], name: string): Matrix[] {
  const scopeOf = (path: string) => path.slice(0, path.lastIndexOf('.') + 1)
  for (let scope = scopeOf(name); ; scope = scopeOf(scope.slice(0, -1))) {
    const found = scalars.filter((scalar) => scopeOf(scalar.name) === scope)
    if (found.length > 0 || scope === '') return found
  }
}

function agreedValue(scalars: Matrix[]): number | null {
  const [value, ...rest] = new Set(scalars.map((one) => copyValues(one, new Float64Array(1))[0]))
  return rest.length === 0 && value > 0 && Number.isFinite(value) ? value : null
}
