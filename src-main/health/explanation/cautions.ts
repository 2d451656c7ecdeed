import { day } from '../../reports/wording.ts'
import { LEVELS, type Level, type SensorVerdict, type TimeDoubt } from '../../vocabulary.ts'
import { establishedOf, isMechanical, type AssetState, type Watched } from '../asset-state.ts'
import { isUnwell, type Premises } from '../reading.ts'
import { questionedText, UNCHECKED_REPAIR } from './reasons.ts'
import { hasWaited, SPARSE_MS } from '../pace.ts'
import { levelOfSensor } from '../sensor-state.ts'

/** A measurement whose time is not believed, with what it would say if it were the latest. */
export interface Questioned {
  file: string | null
  time: number | null
  doubt: TimeDoubt
  grade: Level | null
}

interface Situation {
  premises: Premises
  level: Level | null
  failed: SensorVerdict[]
  questioned: Questioned[]
  model: { isUntested: boolean; note: string | null } | null
}

/** This many lone spikes among about the last 30 readings are no longer chance. */
const RECURRING_SPIKES = 2.5

const FAINT_G = 0.02

const namesOf = (sensors: { name: string }[]) => sensors.map(({ name }) => name).join(', ')

/** A round may come this much sooner than the last did. */
const EARLY_ROUND = 0.75

const wasMissed = ({ sensor, state }: Watched, now: number | null) =>
  sensor.kind !== 'thermal' &&
  !state.problem &&
  (state.rhythm.gapMs ?? 0) > SPARSE_MS &&
  hasWaited(state, now, EARLY_ROUND)

export function cautionsOf(asset: AssetState, watched: Watched[], situation: Situation): string[] {
  const { premises, level, failed, questioned, model } = situation
  const { operation, lastRunning, condition } = asset
  const those = (test: (one: Watched) => unknown) =>
    namesOf(watched.filter(test).map(({ sensor }) => sensor))
  const alone = lastRunning?.grade ?? 0
  const isMeasuredOnce =
    establishedOf(watched).length === 0 && those(({ state }) => state.isDoubtful)
  const isNew = those(
    ({ sensor, state }) => isMechanical(sensor) && levelOfSensor(state) === null && !state.problem,
  )
  const spiking = those(({ state }) => state.spikes > RECURRING_SPIKES)
  const hasVelocity = watched.some(
    ({ sensor, state }) => state.latest?.velocity && !sensor.limits.velocity,
  )
  const repair = premises.events.findLast(({ kind }) => kind === 'repair')
  const { openedAt = null } = asset.cases.open.find((one) => one.failedSensorId === null) ?? {}
  const outlastsRepair =
    repair &&
    (openedAt ?? Infinity) < repair.time &&
    establishedOf(watched).some(({ state }) => !state.awaitsRepairCheck)
  const firsts = watched.flatMap(({ state: { origin, baseline } }) =>
    origin === 'first' ? (baseline.states[0]?.means.acceleration ?? []) : [],
  )
  const isFaint = firsts.length > 0 && Math.exp(Math.max(...firsts)) < FAINT_G
  const doubted = watched.find(({ state }) => state.doubtedSpeed)?.state.doubtedSpeed
  const missed = those((one) => wasMissed(one, lastRunning?.time ?? null))
  const resampled = those(({ state }) => state.latest?.isResampled)
  const cautions = [
    resampled &&
      `The sample rate or the frequency range has changed at ${resampled}. If it was stated wrongly, correct the import: a wrong rate hides faults and names wrong ones.`,
    missed &&
      `The last round has no reading from ${missed}, so the level there is an earlier one. If a reading was taken, check its file’s date and sensor name.`,
    doubted &&
      `The speed of ${Math.round(doubted.speed!)} ${doubted.speedUnit} is far above the baseline’s, and the vibration does not show it, so it is not allowed for. If it is wrong, correct the import. If it is right and the machine was well, label that measurement normal.`,
    ...[...Map.groupBy(questioned, ({ doubt }) => doubt).values()].map((alike) =>
      questionedText(alike.find(({ grade }) => grade) ?? alike[0], alike.length - 1),
    ),
    operation.now === 'stopped' &&
      lastRunning &&
      'The machine was stopped when it was last measured.',
    operation.now === 'idling' &&
      'The last measurement is far quieter than the baseline, as if idling or stopped, and does not count. If the machine was running as usual, as after a repair, label that measurement normal.',
    failed.length > 0 &&
      `There is no usable reading from ${namesOf(failed)}. Damage found there earlier still counts, and new damage there would be missed.`,
    isMeasuredOnce &&
      `One reading at ${isMeasuredOnce} is louder, but only slightly or only in part of its spectrum. A badly seated sensor or another load can do that, and so can early damage.`,
    level !== null &&
      alone > level &&
      !isMeasuredOnce &&
      `The latest measurement alone reads ${LEVELS[alone].name}. Measure again now.`,
    outlastsRepair && `The problem has outlasted the repair of ${day(repair.time)}.`,
    lastRunning?.isAfterRepair === false && UNCHECKED_REPAIR,
    level === 0 &&
      spiking &&
      `Several recent readings at ${spiking} spiked above normal. That is too often for chance knocks: find the cause.`,
    level === 0 &&
      isNew &&
      `There is no baseline yet for ${isNew}, so only absolute limits hold there.`,
    level === 0 &&
      isUnwell(condition) &&
      `The level is normal, but the condition is "${condition}". Inspect the machine.`,
    level === 0 &&
      !watched.some(({ sensor }) => isMechanical(sensor)) &&
      watched.some(({ state }) => state.inspection?.result.picture?.scale !== 'electrical') &&
      'It is judged by its temperature alone, which shows bearing and gear damage only late.',
    level !== 3 &&
      hasVelocity &&
      !premises.zoneLimits &&
      'No ISO class is set, so a velocity that was high from the start would be missed.',
    level !== null &&
      isFaint &&
      'The first readings are as faint as those of a machine that stands beside a running one. If it stood, pick a period when it ran as the baseline.',
    operation.beganStopped &&
      lastRunning &&
      'The first measurements are taken to be of a stop. If the machine was running well then, pick them as the baseline.',
    model?.isUntested && 'The model has no score on this machine, so it cannot outrank a rise.',
    model?.note,
    ...(level === null ? [] : watched.map(({ state }) => state.inspection?.result.note)),
  ]
  return [...new Set(cautions.filter((caution): caution is string => Boolean(caution)))]
}
