import { warmingLimitsK } from '../../health/limits.ts'
import {
  checkOf,
  pictureChecks,
  type Excess,
  type PictureInspection,
} from '../../health/pictures.ts'
import { alarmLimits } from '../../history/alarm-limits.ts'
import { assetCorrections, frameCorrections, loadRecordedFrame } from '../../history/frames.ts'
import { sensorLimits } from '../../history/health/limits.ts'
import { viewpointOf } from '../../history/viewpoints.ts'
import type { Workspace } from '../../history/workspace.ts'
import { backgroundOf, hottestPlace } from '../../signal/warming.ts'
import {
  boxStatistics,
  degrees,
  differenceLimits,
  kelvins,
  SURVEY_SCALES,
} from '../../vocabulary.ts'
import type { Air, Box, Check, Level, Thermogram, Viewpoint } from '../../vocabulary.ts'
import { isWhollyInView, regionAround } from './named-regions.ts'
import type { RegionReading, TemperatureRise } from './rise.ts'
import type { Scene } from './scenes.ts'

/** What one picture says against like parts, the air and the absolute limits. */
export interface PictureVerdict {
  /** As the engine reads it. */
  inspection: PictureInspection
  air: Air | null
  hottest: { maxC: number; box: Box }
  checks: Check[]
  /** The worst of the checks. Null where none is raised and Normal is not earned. */
  level: Level | null
  /** Why it cannot earn Normal, and what would. */
  note: string | null
}

interface Seen {
  picture: Extract<Thermogram, { celsius: Float32Array }>
  regions: RegionReading[]
  rise: TemperatureRise
  /** It does not align with its baseline. */
  isOtherView: boolean
}

type Part = Pick<RegionReading, 'likeGroup' | 'figures'>

/** Like parts that lie within this share of a part's excess from the coolest are as sound as that one. */
const AS_COOL = 0.05

/**
 * How far a part's hottest point lies over its sound like parts. The coolest shows what sound is, so
 * two hot parts of three cannot vouch for each other.
 */
export function overLikeParts(part: Part, all: Part[]): number | null {
  const others = all.flatMap((one) =>
    one !== part && one.likeGroup !== null && one.likeGroup === part.likeGroup
      ? (one.figures?.maxC ?? [])
      : [],
  )
  if (!part.figures || others.length === 0) return null
  const [{ maxC }, coolestC] = [part.figures, Math.min(...others)]
  const sound = others.filter((otherC) => otherC - coolestC <= AS_COOL * (maxC - coolestC))
  return Math.max(0, maxC - Math.max(coolestC, ...sound))
}

/** The hottest part's excess. Its place also names the others that call for work. */
function worstOverLike(regions: RegionReading[], scale: Viewpoint['scale']): Excess | undefined {
  const [worst, ...others] = regions
    .flatMap(({ name, overLikeK }) => (overLikeK === null ? [] : { name, riseK: overLikeK }))
    .sort((a, b) => b.riseK - a.riseK)
  if (!worst) return
  const [mildK, moderateK] = differenceLimits(scale, 'over-like').limitsK
  const leastK = worst.riseK > moderateK! ? moderateK! : mildK!
  const also = others.filter(({ riseK }) => riseK > leastK).map(({ name }) => name)
  const place = also.length > 0 ? `${worst.name} (and ${also.join(', ')})` : worst.name
  return { riseK: worst.riseK, place }
}

export function judgePicture(workspace: Workspace, now: Scene, seen: Seen): PictureVerdict {
  const { id: frameId, assetId, sensorId } = now.facts
  const { picture, regions, rise } = seen
  const viewpoint = viewpointOf(workspace, sensorId)
  const { scale, isHandHeld } = viewpoint
  const air = airOf(workspace, now, regions)
  const hottest = hottestPlace(picture)
  const place = regionAround(regions, hottest.box)
  const overLike = worstOverLike(regions, scale)
  // A fixed camera's region of the room only takes the room's change off its rise.
  const isSurveyed = scale !== null || isHandHeld
  const differences = {
    ...(overLike && { 'over-like': overLike }),
    ...(air && isSurveyed && { 'over-air': { riseK: hottest.maxC - air.celsius, place } }),
  }
  const { note, ...proven } =
    isSurveyed || regions.some(({ likeGroup }) => likeGroup)
      ? surveyProof(now, seen, {
          ...viewpoint,
          air,
          hasLikeParts: Boolean(overLike),
        })
      : riseProof(rise)
  const inspection = { frameId, scale, hottestPlace: place, differences, ...proven }
  const stated = sensorLimits(workspace, assetId).get(sensorId)
  const checks = pictureChecks(inspection, hottest.maxC, stated)
  if (rise.note === null) {
    const limits = warmingLimitsK(alarmLimits(workspace, assetId).temperatureK)
    const warming = { riseK: rise.riseK!, place: rise.place!.name }
    checks.push(checkOf('warming', warming, { limits, source: 'The limits on a rise' }, stated))
  }
  const worst = Math.max(...checks.map(({ level }) => level)) as Level
  return {
    inspection,
    air,
    hottest,
    checks,
    level: worst > 0 || proven.proof === 'calm' ? worst : null,
    note,
  }
}

/** What a camera records as the air is mostly its maker's default, so only the user's word counts. */
function airOf(workspace: Workspace, { facts }: Scene, regions: RegionReading[]): Air | null {
  const own = frameCorrections(workspace, facts.id).airC
  const isCameras = own !== undefined && own === recordedAirC(workspace, facts.id)
  const room = regions.find(({ ambient, figures }) => ambient && figures)?.figures
  if (room && (own === undefined || isCameras)) return { celsius: room.meanC, from: 'region' }
  const typed = isCameras ? undefined : (own ?? assetCorrections(workspace, facts.assetId).airC)
  return typed === undefined ? null : { celsius: typed, from: 'typed' }
}

function recordedAirC(workspace: Workspace, frameId: number) {
  const { frame } = loadRecordedFrame(workspace, frameId)
  return 'scale' in frame && frame.scale.law === 'planck' ? frame.scale.conditions.airC : null
}

interface Proven extends Pick<PictureInspection, 'proof' | 'doubt'> {
  note: string | null
}

const CALM: Proven = { proof: 'calm', note: null }
const onlyLimits = (note: string | null): Proven => ({ proof: 'limits', note })
const nothing = (note: string): Proven => ({ proof: 'nothing', note })
const unmatched = (note: string): Proven => ({ ...nothing(note), doubt: 'unmatched' })

const riseProof = ({ note }: TemperatureRise) => (note === null ? CALM : onlyLimits(note))

/** A picture with nothing this far over its background may be of plant that is switched off. */
const LEAST_WARMTH_K = 2

/** Surfaces stand at the air's temperature or above it, give or take a camera's accuracy. */
const MOST_AIR_OVER_K = 3

const quoted = (names: string[]) => names.map((name) => `“${name}”`).join(', ')

function surveyProof(
  { facts }: Scene,
  { picture, regions, rise, isOtherView }: Seen,
  { scale, isHandHeld, air, hasLikeParts }: Viewpoint & { air: Air | null; hasLikeParts: boolean },
): Proven {
  const parts = regions.filter(({ ambient }) => !ambient)
  const lost = parts.filter(({ box, figures }) => !box || !figures || !isWhollyInView(box, picture))
  if (lost.length > 0) {
    return unmatched(
      `The picture cannot be matched to where ${quoted(lost.map(({ name }) => name))} ${lost.length > 1 ? 'were' : 'was'} drawn, or does not show enough of it. Redraw the region on this picture, or take it again as before.`,
    )
  }
  if (parts.length === 0 && isOtherView) {
    return unmatched(
      'The picture does not show the same view as this viewpoint’s baseline. Take it again as before, or make it the baseline.',
    )
  }
  if (facts.rpm === 0 || facts.load === 0)
    return nothing('The picture was taken without load, so it clears nothing.')
  const warmthK = rise.maxC - backgroundOf(picture)
  if (facts.load === null && warmthK < LEAST_WARMTH_K) {
    return nothing(
      'Nothing in the picture is warm, as if it were switched off. If it was under load, add the picture again with its load.',
    )
  }
  if (scale === null) {
    return isHandHeld || rise.note !== null
      ? onlyLimits(
          'Choose whether this viewpoint shows electrical or mechanical parts. Until then the wider, mechanical limits hold, and no picture earns Normal.',
        )
      : CALM
  }
  if (air && air.celsius > boxStatistics(picture.celsius, picture.width)!.meanC + MOST_AIR_OVER_K) {
    return onlyLimits(
      `The air, at ${degrees(air.celsius)}, is warmer than most of the picture, which would hide a warm part. Check its temperature, or take it back.`,
    )
  }
  if (scale === 'electrical' ? air : rise.note === null) return CALM
  const isWarm = !air && warmthK > SURVEY_SCALES[scale].usualWarmthK
  const lacking = (note: string): Proven => ({
    ...onlyLimits(note),
    ...(isWarm && { doubt: 'warm' }),
  })
  if (!hasLikeParts) {
    return lacking(
      scale === 'electrical'
        ? 'Only the limits on the hottest point hold so far. Mark like parts, or state the air’s temperature.'
        : 'A healthy bearing runs well above the air, so one picture earns Normal only against like parts. Mark some, or compare a later picture with this one.',
    )
  }
  const [mildK] = differenceLimits(scale, 'over-like').limitsK
  if (parts.every(({ figures }) => rise.maxC > figures!.maxC + mildK!)) {
    return lacking(
      'The hottest place is none of the named parts. Look at it, and name it if it belongs there.',
    )
  }
  if (!isWarm) return CALM
  return lacking(
    `The hottest part stands ${kelvins(warmthK)} over the picture’s background. State the air’s temperature, to judge it against that too.`,
  )
}
