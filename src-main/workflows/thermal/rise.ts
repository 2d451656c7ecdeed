import { levelWithin, warmingLimitsK } from '../../health/limits.ts'
import { alarmLimits } from '../../history/alarm-limits.ts'
import type { FrameFacts } from '../../history/frame-history.ts'
import { sensorLimits } from '../../history/health/limits.ts'
import { viewpointOf } from '../../history/viewpoints.ts'
import type { Workspace } from '../../history/workspace.ts'
import { moveBox } from '../../signal/align-frames.ts'
import { backgroundOf, largestWarming, roomChange, slackOf } from '../../signal/warming.ts'
import {
  boxStatistics,
  priorityOfRise,
  RISE_LIMITS_K,
  riseText,
  type Box,
  type FrameStatistics,
  type Level,
  type Limits,
  type RisePriority,
  type Thermogram,
  type TurnedBox,
  type Viewpoint,
} from '../../vocabulary.ts'
import { findBaseline } from './baseline.ts'
import { followRegions, isInView, regionAround } from './named-regions.ts'
import type { LoadScene } from './scenes.ts'
import { judgePicture, overLikeParts, type PictureVerdict } from './single-picture.ts'

export interface TemperatureRise {
  frameId: number
  sensor: string
  /** Of the hottest pixel. */
  maxC: number
  ambientC: number
  /** It comes from a region named as the room, and not from the picture's coolest part. */
  ambientNamed: boolean
  overAmbientK: number
  baseline: { frameId: number; time: number | null; chosen: boolean } | null
  /** The largest rise over the baseline, allowing for the room and the load. */
  riseK: number | null
  /** Where that is: a named region, or one pixel. */
  place: { name: string | null; box: TurnedBox } | null
  /** Null where the rise cannot be trusted, and `note` says why. Normal clears no machine. */
  level: Level | null
  priority: RisePriority | null
  /** What the rise over ambient calls for, if the hottest part should be at room temperature. */
  ambientPriority: RisePriority | null
  note: string | null
}

type Radiometric = Extract<Thermogram, { celsius: Float32Array }>
type Baseline = NonNullable<ReturnType<typeof findBaseline>['baseline']>
type Followed = ReturnType<typeof followRegions>[number]

/** A whole picture that warms by more may be a machine that fills it, and not the room. */
const USUAL_ROOM_CHANGE_K = 15

/** A named region that shows the picture's largest rise to within this speaks for it. */
const SAME_RISE_K = 0.5

const NOTES = {
  otherView:
    'This frame does not show the same view as the baseline, or shows the machine cold. If the camera was moved, choose a new baseline.',
  early:
    'Not judged: in the camera’s first frames the machine may still have been warming up. Choose a baseline, or add later frames.',
  first: 'There is no picture from an earlier survey to compare this one with.',
  undated:
    'Not judged against a baseline, since the frame has no date. Give it one under Past imports, or choose a baseline.',
  stopped: 'The machine was stopped.',
  idleBaseline: 'The baseline was taken without load. Choose one at the usual load.',
}

export interface RegionReading extends Followed {
  figures: FrameStatistics | null
  overAmbientK: number | null
  riseK: number | null
  /** Null unless it has like parts in view. */
  overLikeK: number | null
}

/** A frame's rise, its named regions and what it says by itself. A palette picture or a broken frame says nothing. */
export function examineFrame(
  workspace: Workspace,
  load: LoadScene,
  frameId: number,
): { rise: TemperatureRise | null; regions: RegionReading[]; alone: PictureVerdict | null } {
  const now = load(frameId)
  const { picture, facts } = now
  const followed = followRegions(workspace, load, now)
  if (!('celsius' in picture) || facts.flaw || !figuresIn(picture)) {
    const unread = { figures: null, overAmbientK: null, riseK: null, overLikeK: null }
    return {
      rise: null,
      alone: null,
      regions: followed.map((region) => ({ ...region, ...unread })),
    }
  }
  const room = followed.find(({ ambient, box }) => ambient && box && figuresIn(picture, box))?.box
  const found = findBaseline(workspace, load, now)
  const { baseline } = found
  const compared = baseline && compare(picture, facts, baseline, room ?? null)
  const ambientC = room ? figuresIn(picture, room)!.meanC : backgroundOf(picture)
  const measured = followed.map((region) => ({
    ...region,
    figures: region.box && figuresIn(picture, region.box),
  }))
  const regions = measured.map((region): RegionReading => {
    const { figures } = region
    const expectedC = figures && !region.ambient ? compared?.expectedIn(region.box!) : undefined
    const riseK = expectedC === undefined ? null : figures!.maxC - expectedC
    const overLikeK = overLikeParts(region, measured)
    return { ...region, overAmbientK: figures && figures.maxC - ambientC, riseK, overLikeK }
  })

  const worst = worstOf(regions, compared?.warmest ?? null)
  const viewpoint = viewpointOf(workspace, facts.sensorId)
  const note = doubtOf({ ...facts, ...viewpoint }, found, compared?.unexplainedK ?? 0, worst?.riseK)
  const trusted = note === null ? worst : null
  const { maxC } = figuresIn(picture)!
  const rise = {
    frameId,
    sensor: facts.sensor,
    maxC,
    ambientC,
    ambientNamed: Boolean(room),
    overAmbientK: maxC - ambientC,
    baseline: baseline && describe(baseline),
    riseK: worst?.riseK ?? null,
    place: worst && { name: worst.name, box: worst.box },
    level: trusted && levelWithin(warmingLimits(workspace, facts), trusted.riseK),
    priority: trusted && priorityOfRise(trusted.riseK),
    ambientPriority: priorityOfRise(maxC - ambientC),
    note,
  }
  const seen = { picture, regions, rise, isOtherView: found.isOtherView }
  return { rise, regions, alone: judgePicture(workspace, now, seen) }
}

/** The engine's, so that a frame reads the same here as in the verdict. */
function warmingLimits(workspace: Workspace, { assetId, sensorId }: FrameFacts): Limits {
  const stated = sensorLimits(workspace, assetId).get(sensorId)?.warming
  return stated ?? warmingLimitsK(alarmLimits(workspace, assetId).temperatureK)
}

const figuresIn = ({ celsius, width }: Radiometric, box?: TurnedBox) =>
  boxStatistics(celsius, width, box)

function describe({ scene: { facts }, chosen }: Baseline) {
  return { frameId: facts.id, time: facts.spaced ? null : facts.time, chosen }
}

function compare(now: Radiometric, facts: FrameFacts, baseline: Baseline, room: TurnedBox | null) {
  const { scene, toBaseline } = baseline
  const before = scene.picture as Radiometric
  const roomBefore = room && figuresIn(before, moveBox(room, toBaseline))
  const ambientC = roomBefore ? roomBefore.meanC : backgroundOf(before)
  const roomChangeK = roomBefore
    ? figuresIn(now, room)!.meanC - ambientC
    : roomChange(now, before, toBaseline)
  const gain = heatGain(facts, scene.facts)
  const expectedC = (baselineC: number) =>
    baselineC + roomChangeK + (gain - 1) * Math.max(0, baselineC - ambientC)

  function expectedIn(box: TurnedBox) {
    const moved = moveBox(box, toBaseline)
    const slack = slackOf(now, toBaseline)
    const [width, height] = [moved.width + 2 * slack, moved.height + 2 * slack]
    const figures = figuresIn(before, {
      ...moved,
      x: moved.x - slack,
      y: moved.y - slack,
      width,
      height,
    })
    return figures && isInView(moved, before) ? expectedC(figures.maxC) : undefined
  }

  const warmest = largestWarming(now, before, toBaseline, { ambientC, expectedC })
  return { warmest, expectedIn, unexplainedK: roomBefore ? 0 : roomChangeK }
}

/** Losses go at most with the square of the load or the speed. A lighter load earns no credit. */
function heatGain(now: FrameFacts, baseline: FrameFacts): number {
  const ratios = (['load', 'rpm'] as const).map((key) =>
    now[key] && baseline[key] ? now[key] / baseline[key] : 1,
  )
  return Math.max(1, ...ratios) ** 2
}

/** The pixel that warmed most takes the name of the smallest region that holds it. */
function worstOf(regions: RegionReading[], warmest: { box: Box; riseK: number } | null) {
  const named = regions.flatMap(({ name, box, riseK }) =>
    box && riseK !== null ? { name: name as string | null, box, riseK } : [],
  )
  if (warmest && named.every(({ riseK }) => warmest.riseK > riseK + SAME_RISE_K)) {
    named.push({ name: regionAround(named, warmest.box), box: warmest.box, riseK: warmest.riseK })
  }
  return named.sort((a, b) => b.riseK - a.riseK).at(0) ?? null
}

function doubtOf(
  { isHandHeld, ...facts }: FrameFacts & Viewpoint,
  { baseline, isEarly }: ReturnType<typeof findBaseline>,
  unexplainedK: number,
  riseK: number | undefined,
): string | null {
  if (facts.rpm === 0) return NOTES.stopped
  if (isEarly) return facts.time === null ? NOTES.undated : isHandHeld ? NOTES.first : NOTES.early
  if (!baseline || riseK === undefined) return NOTES.otherView
  if (facts.load && baseline.scene.facts.load === 0) return NOTES.idleBaseline
  if (unexplainedK <= USUAL_ROOM_CHANGE_K || riseK > RISE_LIMITS_K[0]) return null
  return `The whole picture is ${riseText(unexplainedK)} from the baseline, which may be the room or the machine. Name a region that stands at room temperature.`
}
