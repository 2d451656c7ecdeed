import { CLEAR_RISE } from '../../learning/clustering/rise-scale.ts'
import { figure } from '../../reports/wording.ts'
import { LEVELS, type Level } from '../../vocabulary.ts'
import { isUnwell, zoneOpinion, type Graded, type GradedHistory } from './grade.ts'
import { gradingSensors, usableSensors, vibrationOf } from '../sensors.ts'
import type { Evidence } from './sources.ts'
import { repairOutcome } from './vibration.ts'

/** This many knocks among so many of the latest measurements are no longer chance. */
const RECURRING = { knocks: 3, among: 30 }

interface Situation {
  level: Level | null
  condition: string | null
  hasModel: boolean
  /** A model is from other machines, and has no score on this one. */
  isUntested: boolean
  /** The last measurement, and the last of the running machine. */
  last: Graded | undefined
  latest: Graded | undefined
}

export function cautionsFor({ history, temperature }: Evidence, situation: Situation): string[] {
  const { last, latest } = situation
  const cautions = [
    last && last !== latest && sinceItRan(history, last),
    ...(latest ? aboutLatest(history, latest, situation) : []),
    situation.isUntested &&
      'The model was learned from other machines, and never tested on this one.',
    ...aboutHistory(history),
    ...(history.sensors.length > 0 || situation.level !== null ? temperature.notes : []),
    history.sensors.length === 0 &&
      situation.level === 0 &&
      'It is judged by its thermal frames alone, which show bearing and gear damage only late.',
  ]
  return [...new Set(cautions.filter((caution) => typeof caution === 'string'))]
}

function sinceItRan(history: GradedHistory, last: Graded): string {
  if (!last.stopped) {
    return 'The last measurement is far quieter than the baseline, as if idling or stopped, and does not count. If it follows a repair, record the repair.'
  }
  const { rms } = vibrationOf(last, gradingSensors(history))
  return Object.keys(rms).some((sensor) => rms[sensor] > CLEAR_RISE * history.running.rms[sensor])
    ? 'The last measurement gives a speed of zero, yet vibrates more than the running machine. Check the speed signal.'
    : 'The machine was stopped when it was last measured.'
}

function aboutLatest(history: GradedHistory, latest: Graded, situation: Situation) {
  const { level, condition, hasModel } = situation
  const usable = usableSensors(latest, history)
  const lost = gradingSensors(history).filter(({ name }) => !usable.includes(name))
  const alone = Math.max(latest.grade?.level ?? 0, zoneOpinion(latest)?.level ?? 0)
  const answers = Object.values(latest.answers ?? {})
  const modelLevel = latest.answers?.level?.answer
  return [
    lost.length > 0 &&
      latest.waveforms.length > 0 &&
      `There is no usable record from ${lost.map(({ name }) => name).join(', ')}. Damage found there earlier still counts, and new damage there would be missed.`,
    level !== null &&
      alone > level &&
      `The latest measurement alone reads ${LEVELS[alone].name}. Measure again now.`,
    latest.grade?.source === 'rise' &&
      typeof modelLevel === 'number' &&
      modelLevel < latest.grade.level &&
      `The model says only ${LEVELS[modelLevel].name}. Check the labels, and train it again.`,
    level === 0 &&
      isUnwell(condition) &&
      `The level is normal, but the condition is "${condition}". Inspect the machine.`,
    hasModel &&
      latest.answers === null &&
      'The model has not assessed the latest measurement, so it plays no part.',
    latest.time === null &&
      history.measurements.length > 1 &&
      'The measurement is undated: it is the last one that was imported.',
    ...answers.filter(({ unfamiliar }) => unfamiliar).map(({ notes }) => notes.at(-1)),
  ]
}

function aboutHistory(history: GradedHistory) {
  const { clustering, running, lives } = history
  const measurements = history.measurements.slice(lives.at(-1)!.start)
  const { times: sinceRepair = 0, isFaint = false } = repairOutcome(history) ?? {}
  const knocks = new Set(clustering?.knocks)
  const recentKnocks = measurements.slice(-RECURRING.among).filter(({ id }) => knocks.has(id))
  return [
    isFaint &&
      !lives.at(-1)!.picked &&
      'After the repair the machine was far quieter than ever before, and that is now its baseline. If it was only idling, pick another.',
    sinceRepair > CLEAR_RISE &&
      `After the repair the machine vibrated ${figure(sinceRepair, 2)} × as much as when it was good before, and that is now its baseline. Check that the repair worked.`,
    measurements.findLast(({ grade }) => grade)?.grade!.source === 'plain' &&
      'The levels come from plain clustering, which finds four levels even in a healthy machine.',
    recentKnocks.length >= RECURRING.knocks &&
      `${recentKnocks.length} recent measurements spiked above normal. That is too often for chance knocks: find the cause.`,
    running.silentAtFirst.length > 0 &&
      `At first ${running.silentAtFirst.join(', ')} read almost nothing, which is taken for a stop or a loose sensor. If the machine was running well then, pick that time as the baseline.`,
  ]
}
