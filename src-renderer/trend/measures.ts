import { moment, unitName } from '../../src-main/api/constants.ts'
import type { Clustering } from '../api/types.ts'
import { elapsed } from '../wording.ts'
import type { Point, Sheet } from './sheet.ts'

/** Something that a trend can show of each measurement. */
export interface Measure {
  name: string
  unit: string
  of(point: Point): number | null
  /** It is what was clustered, so the boundaries apply to it. */
  isScore?: boolean
}

export const scoreUnit = ({ unit }: Clustering) => (unit ? unitName(unit) : '× baseline')

/** The clustered score first, where there is one. */
export function measuresOf({
  clustering,
  sensors,
}: Pick<Sheet, 'clustering' | 'sensors'>): Measure[] {
  const ofSensors = sensors.map(({ name, unit }, at): Measure => ({
    name: `${name} RMS`,
    unit: unitName(unit),
    of: ({ rms }) => rms[at],
  }))
  if (!clustering) return ofSensors
  const name = clustering.unit ? `Clustered ${clustering.sensors[0]} RMS` : 'Rise'
  return [
    { name, unit: scoreUnit(clustering), of: ({ score }) => score, isScore: true },
    ...ofSensors,
  ]
}

/** A time that came from a stated interval is told as time elapsed, and never as a date. */
export function whenOf({ time, spaced }: Point, first: Point): string {
  if (time === null) return 'Undated'
  if (!spaced) return moment(time)
  return time === first.time ? 'The first' : `${elapsed(time - first.time!)} after the first`
}
