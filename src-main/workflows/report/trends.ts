import { velocityOf } from '../../health/limits.ts'
import type { Verdict } from '../../health/verdict.ts'
import type { Sensor } from '../../history/assets.ts'
import { recordOf } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Plot } from '../../reports/content.ts'
import { MOST_LINES } from '../../reports/plots.ts'
import { figure, unitName } from '../../reports/wording.ts'
import {
  RISE_LIMITS_K,
  ZONE_LEVELS,
  zoneLimitsOf,
  type MaintenanceEvent,
  type VerdictSource,
} from '../../vocabulary.ts'
import { gradingSensors } from '../survey.ts'
import { examineFrame } from '../thermal/rise.ts'
import { sceneLoader } from '../thermal/scenes.ts'
import type { Camera } from './cameras.ts'
import { levelLimits, trendFrame, type DrawTrend } from './trend-frame.ts'

/** Each takes some hundredths of a second to compare with its baseline. */
const MOST_FRAMES = 40

interface Subject {
  history: GradedHistory
  verdict: Verdict
  /** The period's. */
  shown: Graded[]
  events: MaintenanceEvent[]
  cameras: Camera[]
}

/** First comes that of the source which gives the worst level. */
export function trendsOf(workspace: Workspace, subject: Subject): Plot[] {
  const { history, verdict, shown, events, cameras } = subject
  if (shown.length < 2) return []
  const draw = trendFrame(shown, events)
  const levelOf = (source: VerdictSource) =>
    verdict.sources.find((one) => one.source === source)?.level ?? -1
  const warming = cameras.flatMap((camera) => warmingTrend(workspace, draw, camera, shown))
  const bySource: [VerdictSource, Plot[]][] = [
    ['rise', riseTrend(draw, history)],
    ['zone', velocityTrends(draw, history)],
    ['temperature', warming],
  ]
  return [
    ...bySource.sort(([a], [b]) => levelOf(b) - levelOf(a)).flatMap(([, plots]) => plots),
    ...rmsTrends(draw, history),
    ...levelTrend(draw),
  ]
}

function riseTrend(draw: DrawTrend, history: GradedHistory): Plot[] {
  const { clustering } = history
  if (!clustering) return []
  const signal = gradingSensors(history)[0].kind === 'sound' ? 'Sound' : 'Vibration'
  const plot = {
    title: `${signal} against its baseline`,
    y: { title: 'Multiple of the baseline (×)' },
    limits: levelLimits(clustering.dragged ?? clustering.boundaries, (by) => `${figure(by, 2)} ×`),
    caption: `From the RMS at ${clustering.sensors.join(', ')}. Stops and excluded measurements are left out.`,
  }
  return draw(plot, [['', ({ rise }) => rise]])
}

/** As many to a plot as can be told apart. */
const inPlots = (sensors: Sensor[]) => [
  ...Map.groupBy(sensors, (_, at) => Math.floor(at / MOST_LINES)).values(),
]

function velocityTrends(draw: DrawTrend, { asset, sensors }: GradedHistory): Plot[] {
  const zones = zoneLimitsOf(asset)
  if (!zones) return []
  const plot = {
    title: 'Vibration velocity against the ISO zones',
    y: { title: 'Velocity (mm/s RMS)' },
    limits: (['B', 'C', 'D'] as const).map((zone, at) => {
      const value = zones.limits[at]
      return { label: `Zone ${zone} ${value}`, value, level: ZONE_LEVELS[zone] }
    }),
    caption: `Each zone begins above its line (after ${zones.edition}).`,
  }
  const velocityAt = (sensor: string) => (one: Graded) => {
    const record = recordOf(one, sensor)
    return record && velocityOf(record, one.rpm ?? asset.rpm)
  }
  return inPlots(sensors.filter(({ kind }) => kind === 'vibration')).flatMap((group) =>
    draw(
      plot,
      group.map(({ name }) => [name, velocityAt(name)]),
    ),
  )
}

function rmsTrends(draw: DrawTrend, { sensors }: GradedHistory): Plot[] {
  const rmsAt = (sensor: string) => (one: Graded) => {
    const record = recordOf(one, sensor)
    return record?.flaw ? null : record?.rms
  }
  const alike = Map.groupBy(sensors, ({ kind, unit }) => `${kind} ${unit}`)
  return [...alike.values()].flatMap(inPlots).flatMap((group) => {
    const [{ kind, unit }] = group
    const plot = {
      title: `Overall ${kind} at each sensor`,
      y: { title: `RMS (${unitName(unit)})` },
      limits: [],
      caption: 'Over the whole band. Flat, clipped and settling records are left out.',
    }
    return draw(
      plot,
      group.map(({ name }) => [name, rmsAt(name)]),
    )
  })
}

function levelTrend(draw: DrawTrend): Plot[] {
  const plot = {
    title: 'Level of each measurement',
    y: { title: '', levels: true },
    limits: [],
    caption: 'A person’s label, or else the worse of the model and the rise over the baseline.',
  }
  return draw(plot, [['', ({ grade }) => grade?.level]])
}

function warmingTrend(workspace: Workspace, draw: DrawTrend, camera: Camera, shown: Graded[]) {
  const inPeriod = new Set(shown)
  const shots = camera.shots.filter(
    ({ frame, of }) => frame.maxC !== null && inPeriod.has(of) && !of.stopped,
  )
  const stretches = Map.groupBy(shots, (_, at) => Math.floor((at * MOST_FRAMES) / shots.length))
  const hottest = [...stretches.values()].map((stretch) =>
    stretch.reduce((kept, shot) => (shot.frame.maxC! > kept.frame.maxC! ? shot : kept)),
  )
  const load = sceneLoader(workspace)
  const rises = new Map(
    [...hottest, ...shots.slice(-1)].map(({ frame, of }) => {
      const { rise } = examineFrame(workspace, load, frame.id)
      return [of, rise?.level === null ? null : rise?.riseK]
    }),
  )
  const thinned =
    shots.length > MOST_FRAMES ? ` The hottest frame of each of ${MOST_FRAMES} stretches.` : ''
  const plot = {
    title: `Temperature against its baseline (camera: ${camera.name})`,
    y: { title: 'Rise over the baseline (°C)' },
    limits: levelLimits(RISE_LIMITS_K, (riseK) => `${riseK} °C`),
    caption: `The largest rise in the picture, allowing for the room and the load.${thinned}`,
  }
  return draw(plot, [['', (one) => rises.get(one)]])
}
