import { differenceLimits, kelvins, riseText } from '../vocabulary.ts'
import type { Check, Difference, Indicator, Level, Limits, SurveyScale } from '../vocabulary.ts'
import type { Watched } from './asset-state.ts'
import type { Doubt } from './doubts.ts'
import type { Sign } from './grade.ts'
import { levelWithin, TEMPERATURES_C } from './limits.ts'

/** How much warmer a part is than what it is held against. */
export interface Excess {
  riseK: number
  /** The named region, if it lies in one. */
  place: string | null
}

/**
 * What a reading can show besides a rise. `calm`: that all is well. `limits`: only that the absolute
 * limits are kept. `nothing`: it may show another place.
 */
export type Proof = 'calm' | 'limits' | 'nothing'

/** What one thermal picture says without a baseline. */
export interface PictureInspection {
  frameId: number
  scale: SurveyScale | null
  hottestPlace: string | null
  differences: Partial<Record<Difference, Excess>>
  proof: Proof
  /** It may hide damage: it shows another place, or warmth that nothing was held against. */
  doubt?: keyof typeof PICTURE_DOUBTS
}

const PICTURE_DOUBTS = {
  unmatched: {
    finding: 'does not match its viewpoint',
    risk: 'It may be of another machine, and then neither has been judged.',
    action:
      'If it is of another machine, undo its import and add it there. If not, redraw the regions on it, or take it again as before.',
  },
  warm: {
    finding: 'is warm, with no air to judge it by',
    risk: 'Parts that are all overloaded look alike.',
    action: 'State the air’s temperature for that picture, on the Survey screen.',
  },
}

/** Of a hand-held picture that was taken since the engineer last called the machine healthy. */
export function doubtfulPicture(watched: Watched[], vouchedAt: number): Doubt | undefined {
  for (const { sensor, state } of watched) {
    const kind = state.inspection?.result.picture?.doubt
    if (!kind || !sensor.isHandHeld || (state.inspection!.time ?? Infinity) <= vouchedAt) continue
    const { finding, risk, action } = PICTURE_DOUBTS[kind]
    const cause = `The latest picture of “${sensor.name}” ${finding}`
    return { reason: `${cause}. ${risk}`, cause, action }
  }
}

interface Inspected {
  warming: Excess | null
  picture?: PictureInspection
}

export const isDifference = (indicator: Indicator | null): indicator is Difference =>
  indicator === 'over-like' || indicator === 'over-air'

/** The comparisons that a frame's inspection has made, by indicator. */
export function excessesOf(found: Inspected | null): Partial<Record<Indicator, Excess>> {
  return { ...(found?.warming && { warming: found.warming }), ...found?.picture?.differences }
}

export const limitsOnDifference = (indicator: Indicator, found: Inspected | null): Limits | null =>
  isDifference(indicator)
    ? differenceLimits(found?.picture?.scale ?? null, indicator).limitsK
    : null

export function checkOf(
  indicator: Check['indicator'],
  { riseK: value, place }: Excess,
  usual: Pick<Check, 'limits' | 'source'>,
  stated: Partial<Record<Indicator, Limits>> = {},
): Check {
  const own = stated[indicator]
  const { limits, source } = own ? { limits: own, source: 'Your own limits' } : usual
  return { indicator, value, place, limits, source, level: levelWithin(limits, value) }
}

/** `stated` are the engineer's limits for its sensor. */
export function pictureChecks(
  { scale, differences, hottestPlace }: PictureInspection,
  maxC: number,
  stated?: Partial<Record<Indicator, Limits>>,
): Check[] {
  const checks = (Object.entries(differences) as [Difference, Excess][]).map(
    ([indicator, excess]) => {
      const { limitsK, source } = differenceLimits(scale, indicator)
      return checkOf(indicator, excess, { limits: limitsK, source }, stated)
    },
  )
  const absolute = { limits: TEMPERATURES_C, source: 'Millwright’s own, for any hot part' }
  return [...checks, checkOf('temperature', { riseK: maxC, place: hottestPlace }, absolute, stated)]
}

/** Until a repair, a picture clears nothing unless it repeats the comparisons that were raised. */
export function proofOf(
  { signs, awaitsRepairCheck }: { signs: Sign[]; awaitsRepairCheck: boolean },
  found: Inspected | null,
): Proof {
  const made = excessesOf(found)
  const isLacking = ({ indicator, level }: Sign) =>
    level > 0 && (isDifference(indicator) || indicator === 'warming') && !made[indicator]
  if (!awaitsRepairCheck && signs.some(isLacking)) return 'nothing'
  return found?.picture?.proof ?? (found?.warming ? 'calm' : 'limits')
}

const AGAINST = { 'over-like': 'its like parts', 'over-air': 'the air' }

const placeText = (sign: Sign | undefined, camera: string) =>
  sign?.heat?.place ? `at ${sign.heat.place}` : `as seen by “${camera}”`

const differenceText = (difference: Difference, riseK: number) =>
  `${kelvins(riseK)} over ${AGAINST[difference]}`

/** What a camera's sign rests on, in a few words. Null for a plain temperature. */
export function heatText(sign: Sign, camera: string): string | null {
  const { indicator, value } = sign
  const place = placeText(sign, camera)
  if (isDifference(indicator)) return `${differenceText(indicator, value!)}, ${place}`
  return indicator === 'warming' ? `${riseText(value!)} from the baseline, ${place}` : null
}

/** Of equal levels, the comparison that says most about the cause. */
const TELLING: (string | null)[] = ['temperature', 'over-air', 'warming', 'over-like']

export const tellingSign = <One extends { level: Level | null; indicator: Indicator | null }>(
  signs: One[],
) =>
  signs
    .toSorted(
      (a, b) =>
        (a.level ?? 0) - (b.level ?? 0) ||
        TELLING.indexOf(a.indicator) - TELLING.indexOf(b.indicator),
    )
    .at(-1)

/** Where a raised camera sees heat, and by how much where one picture shows that. */
export function heatCause(signs: Sign[], camera: string): string {
  const sign = tellingSign(signs)
  const place = placeText(sign, camera)
  if (!sign || !isDifference(sign.indicator)) return place
  return `${place}, ${differenceText(sign.indicator, sign.value!)}`
}

/** Why a machine is normal, where that rests on single pictures and on no baseline. */
export function calmPicturesText(all: (Inspected | undefined)[]): string | null {
  if (!all.every((found) => found?.picture && !found.warming)) return null
  const made = all.flatMap((found) => Object.keys(found!.picture!.differences) as Difference[])
  if (made.length === 0) return null
  const against = [...new Set(made)].map((one) => AGAINST[one]).join(' and ')
  return `Each part in the picture is within its limits against ${against}.`
}
