import type { File } from '../file.ts'
import { checkLimit } from '../limits.ts'
import { withoutStrays } from '../own-number.ts'
import type { OpenedFile } from '../recording.ts'
import { noWaveform, openSeries, type Series, type Times } from '../series.ts'
import { believableTime } from '../time.ts'
import { isUnit, secondsIn } from '../units.ts'
import { lengthOf, widthOf, type Matrix, type Variables } from './matrix.ts'

/** Not plain `rate`, which MFPT's files use for the shaft. */
const RATE_NAME = /(^|\.)(fs|sr|srate|sampl(e|ing)_?(rate|freq|frequency))(_?hz)?$/i
const RPM_NAME = /(^|[._\d]|speed)rpm$/i
const TIME_NAME = /(^|\.)(t|[Tt]ime)(_(?<unit>[mun]?s))?$/
const UNIT_NAME = /(^|\.)units?$/i
const START_NAME = /(^|\.)(start_?time|date_?time|timestamp|date)$/i
/** Up to this length, a vector of nothing but NaN is a placeholder rather than a failed sensor. */
const LONGEST_PLACEHOLDER = 16

/** Makes channels of the variables of a MAT file of any version. */
export function openMat(
  file: File,
  format: string,
  { matrices, texts, others }: Variables,
): Promise<OpenedFile> {
  const scalars = matrices.filter((matrix) => lengthOf(matrix) === 1)
  const arrays = matrices.filter((matrix) => lengthOf(matrix) > 1)
  checkLimit(arrays.length, 'channels')
  const clocks = arrays.filter((matrix) => isTimeOf(matrix, arrays))
  const signals = arrays.filter((matrix) => !clocks.includes(matrix) && !isPlaceholder(matrix))
  const channelCount = signals.reduce((sum, matrix) => sum + widthOf(matrix), 0)
  checkLimit(channelCount, 'channels')
  if (channelCount === 0) {
    const held = [...others, ...scalars.map(({ name }) => `${name} (one number)`)]
    throw noWaveform(held, 'Save the signal as a plain vector or matrix of real numbers.')
  }
  const rates = Map.groupBy(named(scalars, RATE_NAME), ({ name }) => scopeOf(name))
  const units = named(texts, UNIT_NAME).filter(({ text }) => isUnit(text))
  const timesOf = new Map(clocks.map((clock) => [clock, asTimes(clock)]))
  const series = signals.flatMap((matrix) => {
    const scope = scopeOf(matrix.name)
    // Beside several variables, a unit does not say which of them it is for.
    const isAlone = signals.every((other) => other === matrix || scopeOf(other.name) !== scope)
    const unit = isAlone ? units.find(({ name }) => scopeOf(name) === scope) : undefined
    const clock = clocks
      .filter((one) => isClockFor(one, matrix))
      .sort((a, b) => b.name.length - a.name.length)[0]
    const rateHz = agreedValue(nearest(rates, scope))
    return seriesOf(matrix, { statedUnit: unit?.text ?? null, rateHz, times: timesOf.get(clock) })
  })
  const [time, ...otherTimes] = new Set(
    named(texts, START_NAME).map(({ text }) => believableTime(text)),
  )
  const rpm = agreedValue(withoutStrays(named(scalars, RPM_NAME), file.path))
  return openSeries({ format, rpm, time: otherTimes.length === 0 ? time : null }, series)
}

const scopeOf = (path: string) => path.slice(0, path.lastIndexOf('.') + 1)

function named<Variable extends { name: string }>(variables: Variable[], pattern: RegExp) {
  return variables.filter(({ name }) => pattern.test(name))
}

function seriesOf(matrix: Matrix, facts: Pick<Series, 'statedUnit' | 'rateHz' | 'times'>) {
  const { name, rows, columns } = matrix
  return Array.from({ length: widthOf(matrix) }, (_, index): Series => {
    const line = rows >= columns ? `(:,${index + 1})` : `(${index + 1},:)`
    return {
      ...facts,
      name: widthOf(matrix) === 1 ? name : name + line,
      length: lengthOf(matrix),
      open: () => matrix.open(index),
    }
  })
}

function isTimeOf(matrix: Matrix, arrays: Matrix[]): boolean {
  if (!TIME_NAME.test(matrix.name) || widthOf(matrix) > 1) return false
  return arrays.some((other) => other !== matrix && isClockFor(matrix, other))
}

function isClockFor(clock: Matrix, signal: Matrix): boolean {
  return lengthOf(clock) === lengthOf(signal) && signal.name.startsWith(scopeOf(clock.name))
}

function asTimes(clock: Matrix): Times {
  return {
    length: lengthOf(clock),
    secondsPerTick: secondsIn(TIME_NAME.exec(clock.name)!.groups!.unit ?? ''),
    placeOf: (index) => `${clock.name}(${index + 1})`,
    open: () => clock.open(0),
  }
}

function isPlaceholder(matrix: Matrix): boolean {
  const isShort = widthOf(matrix) === 1 && lengthOf(matrix) <= LONGEST_PLACEHOLDER
  return isShort && valuesOf(matrix).every(Number.isNaN)
}

/** The scalars in the innermost struct that has any, from `scope` outward. */
function nearest(byScope: Map<string, Matrix[]>, scope: string): Matrix[] {
  return byScope.get(scope) ?? (scope === '' ? [] : nearest(byScope, scopeOf(scope.slice(0, -1))))
}

function agreedValue(scalars: Matrix[]): number | null {
  const [value, ...rest] = new Set(scalars.map((one) => valuesOf(one)[0]))
  return rest.length === 0 && value > 0 && Number.isFinite(value) ? value : null
}

function valuesOf(vector: Matrix): Float64Array {
  const values = new Float64Array(lengthOf(vector))
  vector.open(0)(values)
  return values
}
