import { bytesOfFile, type Bytes } from '../bytes.ts'
import type { File } from '../file.ts'
import type { OpenedFile } from '../recording.ts'
import { rateOfStep, roundingOf } from '../sample-step.ts'
import { cursorOver, SAMPLE_TYPES, type Cursor } from '../sample-types.ts'
import { noWaveform, openSeries, type Series } from '../series.ts'
import { originIn } from '../text/properties.ts'
import { believableTime, withCentury } from '../time.ts'
import { secondsIn } from '../units.ts'
import { findDatasets, type Dataset } from './datasets.ts'
import { fortranNumber, type FunctionHeader } from './function-header.ts'
import { asHeld, openTextValues } from './text-values.ts'

const UNITS_DATASET = 164
const [GENERAL, TIME_RESPONSE] = [0, 1]
const [UNKNOWN, VELOCITY, ACCELERATION, TIME, RPM] = [0, 11, 12, 17, 19]
const SPECTRA = [2, 3, 9, 10, 12]
const FREQUENCY_RESPONSE = 4
const GEOMETRY = [15, 18, 82, 2411, 2412, 2420]
/** By the units of length in a metre. */
const LENGTHS: Record<number, string | undefined> = { 1: 'm', 1000: 'mm' }

type TimeRecord = Dataset & { header: FunctionHeader }

export async function openUff(file: File): Promise<OpenedFile> {
  const bytes = bytesOfFile(file)
  const datasets = findDatasets(bytes)
  const held = () => datasets.map((dataset) => asHeld(bytes, dataset))
  return { ...(await openDatasets(bytes, datasets)), salvage: () => openDatasets(bytes, held()) }
}

function openDatasets(bytes: Bytes, datasets: Dataset[]): Promise<OpenedFile> {
  const records = datasets.filter((one): one is TimeRecord => whyNoWaveform(one) === null)
  if (records.length === 0) {
    const held = datasets.map((dataset) => whyNoWaveform(dataset)!)
    throw noWaveform(held, 'Export the time records, as dataset 58.')
  }
  const lengthUnit = readLengthUnit(bytes, datasets)
  const namesakes = Map.groupBy(records, ({ header }) => nameOf(header))
  const series = records.map((record): Series => {
    const { header } = record
    const { step, entity, point } = header
    const name = nameOf(header)
    const parts = namesakes.get(name)!.length > 1 ? [name, entity, point] : [name]
    const secondsPerTick = secondsPerTickOf(header)!
    return {
      name: [...new Set(parts)].filter(Boolean).join(' '),
      statedUnit: header.y.unit || impliedUnit(header, lengthUnit),
      rateHz: header.isEven
        ? rateOfStep(fortranNumber(step) * secondsPerTick, roundingOf(step))
        : null,
      length: header.count,
      times: header.isEven
        ? undefined
        : {
            length: header.count,
            secondsPerTick,
            placeOf: (index) => `value ${index + 1}`,
            open: () => openAxis(bytes, record, 'x'),
          },
      open: () => openAxis(bytes, record, 'y'),
    }
  })
  const [{ header: first }] = records
  const isOneSpeed = records.every(({ header }) => header.zValue === first.zValue)
  const rpm = first.z.quantity === RPM && isOneSpeed && first.zValue > 0 ? first.zValue : null
  const time = believableTime(withCentury(first.date))
  const origin = originIn(records.flatMap(({ header }) => header.idLines))
  return openSeries({ format: 'UFF 58', time, rpm, origin }, series)
}

function whyNoWaveform({ type, header }: Dataset): string | null {
  if (!header) return GEOMETRY.includes(type) ? 'geometry' : `dataset ${type}`
  const { functionType, isComplex, count } = header
  if (SPECTRA.includes(functionType)) return 'a spectrum'
  if (functionType === FREQUENCY_RESPONSE) return 'a frequency response'
  const isTimed = [GENERAL, TIME_RESPONSE].includes(functionType) && secondsPerTickOf(header)
  if (!isTimed) return 'a function that is no time record'
  return isComplex ? 'complex numbers' : count === 0 ? 'an empty record' : null
}

/** Null where the x axis is not time. Without a unit, the format counts time in seconds. */
function secondsPerTickOf({ x, functionType }: FunctionHeader): number | null {
  if (x.unit) return secondsIn(x.unit)
  return x.quantity === TIME || (x.quantity === UNKNOWN && functionType === TIME_RESPONSE)
    ? 1
    : null
}

const nameOf = ({ title, entity, y }: FunctionHeader) => title || entity || y.label

function openAxis(bytes: Bytes, record: TimeRecord, axis: 'x' | 'y'): Cursor {
  const { at, binary, header } = record
  const width = header.isEven ? 1 : 2
  if (!binary) return openTextValues(bytes, record, width, axis === 'x' ? 0 : width - 1)
  const { xSize, littleEndian } = binary
  const [offset, size] = axis === 'x' ? [0, xSize] : [xSize, header.valueSize]
  const type = size === 4 ? SAMPLE_TYPES.float32 : SAMPLE_TYPES.float64
  return cursorOver(bytes, {
    at: at + offset,
    stride: xSize + header.valueSize,
    type,
    littleEndian,
  })
}

/** The second line of the units dataset starts with the file's units of length in a metre. */
function readLengthUnit(bytes: Bytes, datasets: Dataset[]): string | undefined {
  const units = datasets.find(({ type }) => type === UNITS_DATASET)
  if (!units) return undefined
  const text = bytes.slice(units.at, Math.min(400, units.end - units.at)).toString('latin1')
  return LENGTHS[fortranNumber(text.split(/\r\n?|\n/)[1]?.slice(0, 25) ?? '')]
}

function impliedUnit({ y }: FunctionHeader, length?: string): string | null {
  if (!length) return null
  return y.quantity === ACCELERATION
    ? `${length}/s²`
    : y.quantity === VELOCITY
      ? `${length}/s`
      : null
}
