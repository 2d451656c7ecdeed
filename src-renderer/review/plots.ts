import {
  AS_RECORDED,
  bandEdgesHz,
  bandsAt,
  FAULT_TITLES,
  HIGH_FREQUENCY_HZ,
  indicatorFacts,
  indicatorOfBand,
  isOwnBand,
  isSameName,
  RANGES_HZ,
  spectrumFor,
  USUAL_SPECTRUM,
  type Indicator,
  type Quantity,
} from '../../src-main/api/constants.ts'
import type { SensorRecord } from '../analyse/types.ts'
import type { Mark } from '../charts/marks.ts'
import { firstChoice, type Choice } from '../status/sensor-table.ts'
import type { Evidence, Exception, Point, Twin } from './types.ts'

/** Where the exception shows most, and there what set the level. */
export function leadOf(
  { kind, sensor }: Exception,
  { sensors, lead, verdict }: Evidence,
): Choice | null {
  const name = kind === 'sensor' ? sensor : (verdict.sensor ?? sensor)
  const first = firstChoice(sensors, name)
  const point = sensors.find(({ id }) => id === first?.sensorId)
  const isHeld = point?.indicators.some(({ indicator }) => indicator === lead?.indicator)
  return lead?.sensorId === point?.id && isHeld ? lead : first
}

export const samePoint = ({ sensors }: Twin, { name }: Point) =>
  sensors.find((one) => isSameName(one.name, name))

/** One way to look at a sensor's record. */
export interface SpectrumView {
  title: string
  measurementId: number
  quantity: Quantity | null
  bandHz: [number, number] | null
  maxHz: number | null
  /** A finding's lines. */
  marks: Mark[]
}

/** As high as a velocity spectrum is usually shown. */
const VELOCITY_RANGE_HZ = 1000

/** Each finding's spectrum and the plain ones. The first is the one that shows `indicator` best. */
export function viewsOf(
  { verdict, bands }: Evidence,
  point: Point,
  record: SensorRecord,
  indicator: Indicator,
): SpectrumView[] {
  const plain = (title: string, more: Partial<SpectrumView> = {}): SpectrumView => ({
    title,
    measurementId: point.measurementId,
    quantity: null,
    bandHz: null,
    maxHz: null,
    marks: [],
    ...more,
  })
  const findings = verdict.findings
    .filter(({ sensor }) => sensor === point.name)
    .map(({ fault, measurementId, evidence }) =>
      plain(FAULT_TITLES[fault], {
        ...spectrumFor(evidence),
        measurementId,
        marks: evidence.lines.map(({ label, hz }) => ({ x: hz, label, kind: 'evidence' })),
      }),
    )
  if (!record.quantity) return [...findings, plain('As recorded')]

  const band = bandsAt(bands, point).find((one) => indicatorOfBand(one) === indicator)
  const [, bandTopHz = 0] = (band && bandEdgesHz(band, record.shaftHz)) ?? []
  const maxHz = RANGES_HZ.find((hz) => hz >= Math.max(VELOCITY_RANGE_HZ, bandTopHz)) ?? null
  const spectra = [
    plain('Velocity', { quantity: 'velocity', maxHz }),
    plain('Acceleration', { quantity: 'acceleration' }),
  ]
  if (indicatorFacts(indicator).range !== 'low') spectra.reverse()
  const hasEnvelope =
    record.holds === 'waveform' &&
    record.quantity === 'acceleration' &&
    record.rateHz >= 4 * HIGH_FREQUENCY_HZ
  const envelope = hasEnvelope
    ? [plain('Envelope', { bandHz: [HIGH_FREQUENCY_HZ, record.rateHz / 2] })]
    : []
  return [...(isOwnBand(indicator) ? [spectra, findings] : [findings, spectra]), envelope].flat()
}

export const spectrumRequest = (
  { quantity, bandHz, maxHz }: SpectrumView,
  measurementId: number,
  sensor: string,
) => ({
  measurementId,
  sensor,
  display: { ...AS_RECORDED, quantity, units: 'metric' as const },
  settings: { ...USUAL_SPECTRUM, bandHz, maxHz },
})

/** Null where the reading is itself the baseline. */
export const baselineIdOf = ({ baselineId }: Point, view: SpectrumView) =>
  baselineId === view.measurementId ? null : baselineId
