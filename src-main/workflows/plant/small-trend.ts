import { cameraTimeline, listCameras } from '../../history/frame-history.ts'
import type { Workspace } from '../../history/workspace.ts'
import { plotPoints } from '../../signal/plot-points.ts'
import { placeEvents } from './events.ts'
import type { GradedHistory } from '../verdict/grade.ts'
import { timeAxis } from '../time-axis.ts'
import type { Verdict } from '../verdict/verdict.ts'

/** About one for every five pixels of the overview's plot. */
const BUCKETS = 24

const rounded = (value: number) => Number(value.toPrecision(3))

/** The rise over the baseline, or the hottest pixel where heat decides. Each `x` runs from 0 to 1. */
export function smallTrend(workspace: Workspace, history: GradedHistory, { sources }: Verdict) {
  const rises = history.measurements.filter(({ rise, excluded }) => rise !== null && !excluded)
  const levelBy = (wanted: string) => sources.find(({ source }) => source === wanted)?.level ?? 0
  const isRise = rises.length > 0 && levelBy('temperature') <= levelBy('rise')
  const series = isRise
    ? rises.map(({ id, time, spaced, rise }) => ({ id, time, spaced, value: rise! }))
    : temperatures(workspace, history.asset.id)
  if (series.length < 2) return null
  const axis = timeAxis(series)
  const events = placeEvents(history.events, series, axis)
  const first = axis.positions[0]
  const last = Math.max(axis.positions.at(-1)!, ...events.map(({ x }) => x))
  const share = (x: number) => rounded((x - first) / (last - first || 1))
  const values = series.map(({ value }) => value)
  return {
    unit: isRise ? '× baseline' : '°C',
    points: plotPoints(values, BUCKETS).map((at) => [
      share(axis.positions[at]),
      rounded(values[at]),
    ]),
    events: events.filter(({ x }) => x >= first).map(({ kind, x }) => ({ kind, x: share(x) })),
  }
}

function temperatures(workspace: Workspace, assetId: number) {
  const [camera] = listCameras(workspace, assetId)
  return (camera ? cameraTimeline(workspace, camera.id) : []).flatMap(
    ({ measurementId: id, time, spaced, maxC }) =>
      maxC === null ? [] : { id, time, spaced, value: maxC },
  )
}
