import {
  INDICATOR_NAMES,
  indicatorFacts,
  inShownOrder,
  isBand,
  type Indicator,
} from '../../src-main/api/constants.ts'
import type { SensorRow } from '../api/types.ts'

export type Cell = SensorRow['indicators'][number]

/** The cell whose trend is on show. */
export interface Choice {
  sensorId: number
  indicator: Indicator
}

export interface Column {
  title: string
  indicators: Indicator[]
  /** Its cells say which indicator they show, since the unit does not tell. */
  named?: boolean
}

/** Each shares one column, or there would be over thirty. */
const FOLDED: Column[] = [
  { title: 'Accel. or RMS', indicators: ['acceleration', 'rms'] },
  { title: 'Temperature', indicators: ['temperature', 'warming'] },
  { title: 'Worst fault order', indicators: ['bpfo', 'bpfi', 'bsf', 'ftf'], named: true },
  { title: 'Worst band', indicators: INDICATOR_NAMES.filter(isBand), named: true },
]

/** What tells an indicator from the others in its column. */
export const shortName = (indicator: Indicator) =>
  isBand(indicator)
    ? indicatorFacts(indicator).title.replace(/ band$/, '')
    : indicator.toUpperCase()

/** Those that some sensor has, velocity first. */
export function columnsOf(sensors: SensorRow[]): Column[] {
  const held = new Set(sensors.flatMap((row) => row.indicators.map(({ indicator }) => indicator)))
  const folded = FOLDED.filter(
    ({ indicators }) => indicators.filter((name) => held.has(name)).length > 1,
  )
  const columns = inShownOrder([...held]).map(
    (name) =>
      folded.find(({ indicators }) => indicators.includes(name)) ?? {
        title: indicatorFacts(name).title,
        indicators: [name],
      },
  )
  return [...new Set(columns)]
}

const shareOfLimit = ({ value, limits }: Cell) =>
  value / Math.min(...limits.map((limit) => limit ?? Infinity))

/** Of several, the one with the worst level, and among equals the nearest to its limit or furthest past it. */
export const cellOf = ({ indicators }: SensorRow, column: Column): Cell | undefined =>
  indicators
    .filter(({ indicator }) => column.indicators.includes(indicator))
    .sort(
      (a, b) =>
        (b.level ?? -1) - (a.level ?? -1) || shareOfLimit(b) - shareOfLimit(a) || b.value - a.value,
    )[0]

/** A failed sensor comes between the unwell and the normal, as on the overview. */
const rankOf = ({ level, problem }: SensorRow) => level || (problem ? 0.5 : 0)

export const worstFirst = (sensors: SensorRow[]) =>
  sensors.toSorted((a, b) => rankOf(b) - rankOf(a))

/** Of the sensor that the verdict names: the first of its worst indicators, so velocity among equals. */
export function firstChoice(sensors: SensorRow[], worst: string | null): Choice | null {
  const read = worstFirst(sensors).filter(({ indicators }) => indicators.length > 0)
  const sensor = read.find(({ name }) => name === worst) ?? read[0]
  if (!sensor) return null
  const [{ indicator }] = sensor.indicators.toSorted((a, b) => (b.level ?? 0) - (a.level ?? 0))
  return { sensorId: sensor.id, indicator }
}
