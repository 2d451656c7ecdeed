import type { Plot } from '../../reports/content.ts'
import { shortDay } from '../../reports/wording.ts'
import { plotPoints } from '../../signal/plot-points.ts'
import { EVENT_KINDS, LEVELS, type Level, type MaintenanceEvent } from '../../vocabulary.ts'
import { placeEvents, type PlacedEvent } from '../plant/events.ts'
import { timeAxis } from '../time-axis.ts'

/** Each keeps its lowest and highest point, and is about a millimetre wide on paper. */
const BUCKETS = 140

/** An event further past the last measurement, as a share of the axis, is marked at its edge. */
const MOST_OVERHANG = 0.25

type Read = (one: Graded) => number | null | undefined
/** A plot's only line may do without a name. */
type Line = [name: string, read: Read]

/** The axis and the maintenance events that all of a report's trends share. */
export function trendFrame(measurements: Graded[], events: MaintenanceEvent[]) {
  const axis = timeAxis(measurements)
  const { positions, kind, title } = axis
  const [first, last] = [positions[0], positions.at(-1)!]
  const days = kind === 'date' ? [...new Set([first, last].map(shortDay))].join(' to ') : null

  function markOf(event: PlacedEvent): Plot['marks'] {
    if (event.x < first) return []
    const label = EVENT_KINDS[event.kind]
    return event.x <= last + MOST_OVERHANG * (last - first)
      ? [{ label, x: event.x }]
      : [{ label: `${label}, later`, x: last + 0.04 * (last - first) }]
  }
  // Where two are too close for both names, the repair keeps its own.
  const byWeight = events.toSorted((a, b) => +(b.kind === 'repair') - +(a.kind === 'repair'))
  const marks = placeEvents(byWeight, measurements, axis).flatMap(markOf)
  const range: Plot['x']['range'] = [first, Math.max(last, ...marks.map((mark) => mark.x))]
  const x = { kind, range, title: days ? `${title}: ${days}` : title }

  function lineOf([name, read]: Line) {
    const points: [number, number][] = []
    measurements.forEach((one, at) => {
      const value = one.stopped || one.excluded ? null : read(one)
      if (typeof value === 'number') points.push([positions[at], value])
    })
    const values = points.map(([, value]) => value)
    return { name, points: plotPoints(values, BUCKETS).map((at) => points[at]) }
  }

  /** No plot where no line has two points. */
  return (plot: Pick<Plot, 'title' | 'y' | 'caption' | 'limits'>, given: Line[]): Plot[] => {
    const lines = given.map(lineOf).filter(({ points }) => points.length > 0)
    return lines.some(({ points }) => points.length > 1) ? [{ ...plot, x, marks, lines }] : []
  }
}

export type DrawTrend = ReturnType<typeof trendFrame>

/** From the values above which a machine is mild, moderate and at fault. */
export const levelLimits = (values: readonly number[], spell: (value: number) => string) =>
  values.map((value, at) => {
    const level = (at + 1) as Level
    return { label: `${LEVELS[level].name} ${spell(value)}`, value, level }
  })
