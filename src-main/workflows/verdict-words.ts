import { CLEAR_RISE } from '../learning/clustering/rise-scale.ts'
import { LEVELS, type Level } from '../vocabulary.ts'
import { zoneOpinion, type Graded, type GradedHistory, type Opinion } from './grade.ts'
import { gradingSensors, usableSensors, vibrationOf } from './sensors.ts'

/** This many knocks among so many of the latest measurements are no longer chance. */
const RECURRING = { knocks: 3, among: 30 }

/** How users name the condition of a machine with nothing wrong. */
const HEALTHY = /^(normal|healthy|good|ok|none|baseline)\b/i

export function reasonFor({ source, level, of }: Opinion, { clustering }: GradedHistory): string {
  const { name } = LEVELS[level]
  if (source === 'zone') {
    const { zone, velocityMmPerS, sensor } = of.severity!
    return `ISO zone ${zone}, with ${velocityMmPerS.toFixed(2)} mm/s at ${sensor}, is ${name}.`
  }
  if (source === 'model') return `The model’s answer is ${name}.`
  if (source === 'import') return `The imported label is ${name}.`
  if (source === 'engineer') return `The engineer’s label is ${name}.`
  if (clustering?.method === 'plain') return `Plain clustering gives ${name}.`
  const baseline = clustering?.baseline?.picked
    ? 'the picked baseline'
    : 'the first measurements, which are taken to be of a healthy, running machine'
  return `The level is ${name} against ${baseline}.`
}

export function whyNoLevel(history: GradedHistory, latest: Graded | undefined): string {
  if (!latest) return 'There is no measurement of the running machine.'
  if (usableSensors(latest, history).length === 0) {
    return 'No sensor of the latest measurement can be used. Check the sensors, and measure again.'
  }
  return latest.grade
    ? 'All the measurements so far are the baseline. Measure again later, to compare with it.'
    : 'The latest measurement has no level. Label the measurements, or assess them with a model.'
}

interface Situation {
  level: Level | null
  condition: string | null
  /** The last measurement, and the last of the running machine. */
  last: Graded | undefined
  latest: Graded | undefined
}

export function cautionsFor(history: GradedHistory, situation: Situation): string[] {
  const { last, latest } = situation
  const cautions = [
    last && last !== latest && sinceItRan(history, last),
    ...(latest ? aboutLatest(history, latest, situation) : []),
    ...aboutHistory(history),
  ]
  return [...new Set(cautions.filter((caution) => typeof caution === 'string'))]
}

function sinceItRan(history: GradedHistory, last: Graded): string {
  if (!last.stopped) {
    return 'The last measurement is far quieter than the baseline, as if idling or stopped, and does not count. If it follows a repair, pick a new baseline.'
  }
  const { rms } = vibrationOf(last, gradingSensors(history))
  return Object.keys(rms).some((sensor) => rms[sensor] > CLEAR_RISE * history.running.rms[sensor])
    ? 'The last measurement gives a speed of zero, yet vibrates more than the running machine. Check the speed signal.'
    : 'The machine was stopped when it was last measured.'
}

function aboutLatest(history: GradedHistory, latest: Graded, { level, condition }: Situation) {
  const usable = usableSensors(latest, history)
  const lost = gradingSensors(history).filter(({ name }) => !usable.includes(name))
  const alone = Math.max(latest.grade?.level ?? 0, zoneOpinion(latest)?.level ?? 0)
  const answers = Object.values(latest.answers ?? {})
  const modelLevel = latest.answers?.level?.answer
  return [
    lost.length > 0 &&
      `There is no usable record from ${lost.map(({ name }) => name).join(', ')}. Damage found there earlier still counts, and new damage there would be missed.`,
    level !== null &&
      alone > level &&
      `The latest measurement alone reads ${LEVELS[alone].name}. Measure again now.`,
    latest.grade?.source === 'clustering' &&
      typeof modelLevel === 'number' &&
      modelLevel < latest.grade.level &&
      `The model says only ${LEVELS[modelLevel].name}. Check the labels, and train it again.`,
    level === 0 &&
      condition !== null &&
      !HEALTHY.test(condition) &&
      `The level is normal, but the condition is "${condition}". Inspect the machine.`,
    latest.time === null &&
      history.measurements.length > 1 &&
      'The measurement is undated: it is the last one that was imported.',
    ...answers.filter(({ unfamiliar }) => unfamiliar).map(({ notes }) => notes.at(-1)),
  ]
}

function aboutHistory({ clustering, measurements, running }: GradedHistory) {
  const knocks = new Set(clustering?.knocks)
  const recentKnocks = measurements.slice(-RECURRING.among).filter(({ id }) => knocks.has(id))
  return [
    clustering?.method === 'plain' &&
      'The levels come from plain clustering, which finds four levels even in a healthy machine.',
    recentKnocks.length >= RECURRING.knocks &&
      `${recentKnocks.length} recent measurements spiked above normal. That is too often for chance knocks: find the cause.`,
    running.silentAtFirst.length > 0 &&
      `At first ${running.silentAtFirst.join(', ')} read almost nothing, which is taken for a stop or a loose sensor. If the machine was running well then, pick that time as the baseline.`,
  ]
}
