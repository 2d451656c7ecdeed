import { LEVELS, sensorAction } from '../vocabulary.ts'
import type { AssetState, Watched } from './asset-state.ts'
import { entriesOf, expectations } from './baseline.ts'
import type { Questioned } from './explanation/cautions.ts'
import { questionedText, signText, UNCHECKED_REPAIR } from './explanation/reasons.ts'
import { isOverSteadyLimit } from './grade.ts'
import { isBroad, riseLimits } from './limits.ts'
import { doubtfulPicture } from './pictures.ts'
import { clockTimeOf, type Premises } from './reading.ts'
import { failureOf } from './sensor-problem.ts'
import { hasWaited } from './pace.ts'

/** Why a machine cannot be called normal, though no sensor is raised, and what would settle it. */
export interface Doubt {
  reason: string
  cause?: string
  action: string
}

interface Grounds {
  asset: AssetState
  watched: Watched[]
  premises: Premises
  questioned: Questioned[]
  /** Failed sensors whose cases the engineer has closed. */
  retiredSensorIds: number[]
}

export const CHECK_THE_REPAIR = 'Measure the running machine, to see that the repair worked.'

/** The most pressing one. */
export const doubtOfNormal = (grounds: Grounds): Doubt | undefined =>
  overRange(grounds) ??
  uncheckedRepair(grounds) ??
  overLimit(grounds) ??
  doubtfulTime(grounds) ??
  doubtfulPicture(grounds.watched, grounds.asset.vouchedAt) ??
  slippedUnit(grounds) ??
  louderSuccessor(grounds) ??
  shakingWithoutClass(grounds)

function overRange({ watched, retiredSensorIds }: Grounds): Doubt | undefined {
  const over = watched.find(
    ({ sensor, state }) => state.isOverRange && !retiredSensorIds.includes(sensor.id),
  )
  if (!over) return
  const { name } = over.sensor
  return {
    reason: `The latest reading at ${name} was over the meter’s range, so it may be far over its limits.`,
    cause: `“${name}” reads over range`,
    action: `Measure at ${name} again now, on a higher range.`,
  }
}

function uncheckedRepair({ asset }: Grounds): Doubt | undefined {
  if (asset.lastRunning?.isAfterRepair !== false) return
  return { reason: UNCHECKED_REPAIR, action: CHECK_THE_REPAIR }
}

/** One reading of a recording sets no level, but over such a limit it is not normal either. */
function overLimit({ watched }: Grounds): Doubt | undefined {
  for (const one of watched) {
    const sign = one.state.signs.find(isOverSteadyLimit)
    if (!sign) continue
    const reason = `The latest reading alone is over a limit. ${signText(sign, one)}`
    return { reason, action: 'Measure again now.' }
  }
}

function doubtfulTime({ questioned }: Grounds): Doubt | undefined {
  const loud = questioned.find(({ grade }) => grade)
  if (!loud) return
  return {
    reason: questionedText(loud),
    cause: `Reads ${LEVELS[loud.grade!].name}, at a doubtful time`,
    action:
      loud.doubt === 'undated'
        ? 'Give that file its date under Past imports, and it will count.'
        : 'Correct that measurement’s time under Past imports. For one row of a log, import the mended log and exclude the wrong row.',
  }
}

/** In the unit that it used to have, the reading may be anything. */
function slippedUnit({ watched, retiredSensorIds }: Grounds): Doubt | undefined {
  const slipped = watched.find(
    ({ sensor, state }) => failureOf(state) === 'unit' && !retiredSensorIds.includes(sensor.id),
  )
  if (!slipped) return
  const reason = `A wrong unit may hide a rise at ${slipped.sensor.name}.`
  return { reason, action: sensorAction('unit') }
}

/** A point whose name was mistyped is a new sensor, which would take its damage for a baseline. */
function louderSuccessor(grounds: Grounds): Doubt | undefined {
  const { asset, watched, premises, retiredSensorIds } = grounds
  const now = asset.lastRunning && clockTimeOf(asset.lastRunning)
  const missed = watched.filter(
    ({ sensor, state }) =>
      state.history.isEnough &&
      hasWaited(state, now, 1 / 2) &&
      !retiredSensorIds.includes(sensor.id),
  )
  for (const earlier of missed) {
    const after = Math.max(earlier.state.rhythm.time!, asset.vouchedAt)
    const later = watched.find(
      (one) => follows(one, earlier, after) && isLouder(one, earlier, premises),
    )
    if (!later) continue
    const [added, known] = [later, earlier].map(({ sensor }) => `“${sensor.name}”`)
    return {
      reason: `${added} is new, and ${known} has not been read since it came. If they are one point, it has risen over its limits.`,
      cause: `${added} may be ${known}, and reads higher`,
      action: `Merge ${added} into ${known} if they are one point. If not, measure at ${known}, or label the latest measurement normal.`,
    }
  }
}

/** Its first reading came after that time, and in no measurement that the earlier sensor has. */
const follows = ({ sensor, state }: Watched, earlier: Watched, after: number) =>
  sensor.kind === earlier.sensor.kind &&
  state.origin === 'first' &&
  (state.history.since ?? -Infinity) > after &&
  state.baseline.states[0]?.exampleId !== earlier.state.latest?.measurementId

const isLouder = ({ state }: Watched, earlier: Watched, premises: Premises) =>
  state.baseline.states.some(({ duty, means }) => {
    const expect = expectations(earlier.state.baseline, duty)
    return entriesOf(means).some(([indicator, mean]) => {
      const usual = isBroad(indicator) && expect(indicator)
      return usual && mean - usual.loudest > riseLimits(indicator, 2 * usual.doubt, premises)[0]
    })
  })

/** Zone D of every class: no machine that shakes this much is normal, whatever its own past. */
const ALWAYS_DAMAGING_MM_PER_S = 11

function shakingWithoutClass({ watched, premises }: Grounds): Doubt | undefined {
  const shaking = watched.find(({ sensor, state }) => {
    const isJudged = premises.zoneLimits || sensor.limits.velocity
    return !isJudged && (state.latest?.velocity ?? 0) > ALWAYS_DAMAGING_MM_PER_S
  })
  if (!shaking) return
  return {
    reason: `The velocity at ${shaking.sensor.name} is over ${ALWAYS_DAMAGING_MM_PER_S} mm/s, which is zone D in every ISO class.`,
    action: 'Set the machine’s class, or that sensor’s limits.',
  }
}
