import { UserError } from '../user-error.ts'
import { bytesOfFile, type Bytes } from './bytes.ts'
import { decodeText } from './encoding.ts'
import { damaged, type File } from './file.ts'
import { checkLimit } from './limits.ts'
import type { OpenedFile } from './recording.ts'
import { cursorOver, SAMPLE_TYPES, type Run, type SampleType } from './sample-types.ts'
import { noWaveform, openSeries, type Times } from './series.ts'
import { splitLabel, timeLabel } from './text/labels.ts'

const REMEDY = 'Save a vector or matrix of real numbers, with numpy.save.'
const TYPE_NAMES: Record<string, string | undefined> = { i: 'int', u: 'uint', f: 'float' }
const OTHER_KINDS: Record<string, string | undefined> = {
  b: 'true-or-false values',
  c: 'complex numbers',
  O: 'Python objects',
  S: 'text',
  U: 'text',
  M: 'dates',
}

interface Column extends Run {
  label: string
}

/** The header is a Python dictionary. It is matched as text, and pickled objects are never read. */
export function openNpy(file: File): Promise<OpenedFile> {
  const bytes = bytesOfFile(file)
  const { descr, shape, isFortran, at } = readHeader(bytes)
  const sides = shape.filter((side) => side !== 1)
  if (sides.includes(0)) throw noWaveform(['an empty array'], REMEDY)
  if (sides.length === 0) throw noWaveform(['one value'], REMEDY)
  const hasFields = descr.startsWith('[')
  if (sides.length > (hasFields ? 1 : 2)) {
    throw noWaveform([`an array of ${shape.length} dimensions`], REMEDY)
  }
  const length = Math.max(...sides)
  const columns = hasFields
    ? fieldsOf(descr, at)
    : linesOf(descr, isFortran ? sides.toReversed() : sides, isFortran, at)
  const last = columns.at(-1)!
  const end = last.at + (length - 1) * last.stride + last.type.size
  if (end > bytes.size) throw damaged(`it claims ${end} bytes but has ${bytes.size}`)
  if (end + last.stride <= bytes.size) {
    throw new UserError(
      'The file holds more than the one array that its header describes.',
      'Save each array in a file of its own.',
    )
  }
  const clock =
    columns.length > 1 ? columns.find(({ label }) => timeLabel(splitLabel(label))) : undefined
  const times: Times | undefined = clock && {
    ...timeLabel(splitLabel(clock.label))!,
    length,
    placeOf: (index) => `row ${index + 1}`,
    open: () => cursorOver(bytes, clock),
  }
  const series = columns
    .filter((column) => column !== clock)
    .map((column) => {
      const { name, unit } = splitLabel(column.label)
      return {
        name,
        statedUnit: unit,
        rateHz: null,
        length,
        times,
        open: () => cursorOver(bytes, column),
      }
    })
  return openSeries({ format: 'NumPy' }, series)
}

function readHeader(bytes: Bytes) {
  const opening = bytes.slice(0, 12)
  const [start, size] =
    opening[6] === 1 ? [10, opening.readUInt16LE(8)] : [12, opening.readUInt32LE(8)]
  checkLimit(size, 'characters in a line')
  const text = decodeText(bytes.slice(start, size))
  const descr = /'descr': *('[^']*'|\[.*\])/.exec(text)?.[1]
  const order = /'fortran_order': *(True|False)/.exec(text)?.[1]
  const shape = /'shape': *\(([\dL, ]*)\)/.exec(text)?.[1]
  if (!descr || !order || shape === undefined) throw damaged('its header describes no array')
  const sides = (shape.match(/\d+/g) ?? []).map(Number)
  return { descr, shape: sides, isFortran: order === 'True', at: start + size }
}

/** `sides` has the dimension that varies fastest last. Time runs along the longer one. */
function linesOf(
  descr: string,
  [outer, inner = 1]: number[],
  isFortran: boolean,
  at: number,
): Column[] {
  const { type, littleEndian } = typeOf(descr.slice(1, -1))
  const isInterleaved = outer === inner ? !isFortran : outer > inner
  const [width, between, along] = isInterleaved ? [inner, 1, inner] : [outer, inner, 1]
  checkLimit(width, 'channels')
  return Array.from({ length: width }, (_, index) => ({
    label: `column ${index + 1}`,
    at: at + index * between * type.size,
    stride: along * type.size,
    type,
    littleEndian,
  }))
}

/** A structured array lists its fields, as in `[('t', '<f8'), ('x (g)', '<f4')]`. */
function fieldsOf(descr: string, at: number): Column[] {
  const field = /\('([^']*)', '([^']*)'\)/g
  if (/[^[\], ]/.test(descr.replace(field, ''))) throw noWaveform(['nested fields'], REMEDY)
  const fields: Omit<Column, 'stride'>[] = []
  let stride = 0
  for (const [, label, code] of descr.matchAll(field)) {
    const [, kind, size] = /^.([SUVb])(\d+)$/.exec(code) ?? []
    if (!kind) fields.push({ label, at: at + stride, ...typeOf(code) })
    stride += kind ? Number(size) * (kind === 'U' ? 4 : 1) : fields.at(-1)!.type.size
  }
  if (fields.length === 0) throw noWaveform(['no field of numbers'], REMEDY)
  return fields.map((one) => ({ ...one, stride }))
}

function typeOf(code: string): Pick<Run, 'type' | 'littleEndian'> {
  const [, order, kind, size] = /^([<>|])([a-zA-Z])(\d*)/.exec(code) ?? []
  const types: Record<string, SampleType | undefined> = SAMPLE_TYPES
  const type = types[`${TYPE_NAMES[kind]}${8 * Number(size)}`]
  if (!type) throw noWaveform([OTHER_KINDS[kind] ?? `values of the type ${code}`], REMEDY)
  return { type, littleEndian: order !== '>' }
}
