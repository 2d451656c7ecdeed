import { CLEAR_RISE } from '../../learning/clustering/rise-scale.ts'
import { ratiosTo } from '../../learning/clustering/references.ts'
import { IDLING_SHARE, isAllQuiet } from '../../learning/running.ts'
import { largest } from '../../signal/statistics.ts'
import type { Level } from '../../vocabulary.ts'
import { zoneOpinion, type Graded, type GradedHistory, type Opinion } from './grade.ts'
import { gradingSensors, usableSensors, vibrationOf } from '../sensors.ts'
import { lastFew, prevailing, worstOf } from './rule.ts'

const isLabelled = ({ levelOrigin }: Graded) =>
  levelOrigin === 'engineer' || levelOrigin === 'import'

/** What has been measured since the last repair, and which of that can grade the machine. */
export function presentLife(history: GradedHistory) {
  const all = history.measurements
    .slice(history.lives.at(-1)!.start)
    .filter(({ excluded }) => !excluded)
  const grading = gradingSensors(history)
  // A picture between two recordings does not mean that the sensors have failed.
  const counted = all.filter(
    (one) => one.waveforms.length > 0 || isLabelled(one) || (grading.length === 0 && one.grade),
  )
  const isFaint = (one: Graded) =>
    !isLabelled(one) &&
    one.grade?.source !== 'engineer' &&
    one.condition === null &&
    isAllQuiet(vibrationOf(one, grading), history.running, IDLING_SHARE)
  const running = counted.filter((one) => !one.stopped && !isFaint(one))
  return { all, running, last: counted.at(-1), latest: running.at(-1) }
}

const gradeAmong = (few: Graded[]) =>
  few.at(-1)!.levelOrigin === 'engineer'
    ? few.at(-1)!.grade
    : prevailing(few.map(({ grade }) => grade))

/** What the grade and the zone came to at one of the `running` measurements. */
export function levelAt(running: Graded[], at: number): Level {
  const few = lastFew(running, at)
  const zone = prevailing(few.map(zoneOpinion))
  return Math.max(gradeAmong(few)?.level ?? 0, zone?.level ?? 0) as Level
}

/** The grade and the zone, as far as they can be trusted. */
export function vibrationOpinions(history: GradedHistory, running: Graded[]): Opinion[] {
  if (running.length === 0) return []
  const recent = lastFew(running)
  const grade = gradeAmong(recent)
  const lost = lostSensorsOpinion(history, running)
  const zone = prevailing(recent.map(zoneOpinion))
  const worse = lost && lost.level > (grade?.level ?? 0) ? lost : grade
  const own = worse && !isCircular(worse, history) ? [worse] : []
  // A low velocity says nothing of bearing damage, so the zone alone never clears a machine.
  return zone && (own.length > 0 || zone.level > 0) ? [...own, zone] : own
}

/** Normal only because it is part of the baseline, which nothing shows to be healthy. */
export function isCircular({ source, level }: Opinion, history: GradedHistory): boolean {
  const { clustering } = history
  if (source !== 'rise' || level > 0 || !clustering?.baseline) return false
  const { picked, toId } = clustering.baseline
  return !picked && toId === clustering.scores.at(-1)![0] && !repairOutcome(history)?.cured
}

/**
 * How the machine has run since its repair, as a multiple of the quietest that it ran after any
 * earlier one. It is `cured` where it had risen, and is back there.
 */
export function repairOutcome(history: GradedHistory) {
  const { lives, running, measurements } = history
  const present = lives.length - 1
  const wasRunning = ({ life, rise, excluded }: Graded) => life < present && rise && !excluded
  const before = measurements.findLast(wasRunning)
  if (!before || running === lives[before.life].running) return null
  const times = largest(
    lives.slice(0, -1).flatMap((life) => Object.values(ratiosTo(life.running.rms, running.rms))),
  )
  // No sensor may be common to both.
  if (times <= 0) return null
  return {
    times,
    isFaint: times < IDLING_SHARE,
    cured: times >= IDLING_SHARE && times <= CLEAR_RISE && before.rise! > CLEAR_RISE,
  }
}

/** The measurements since a person last labelled one or picked a baseline. */
export function unsettled(history: GradedHistory, running: Graded[]): Graded[] {
  const baselineStart = history.clustering?.baseline?.fromId
  const since = running.findLastIndex((one) => one.id === baselineStart || isLabelled(one))
  return running.slice(Math.max(0, since))
}

/** A sensor that has failed cannot take back what it reported, so its last level stands. */
export function lostSensorsOpinion(history: GradedHistory, running: Graded[]): Opinion | null {
  const open = unsettled(history, running)
  const opinions = gradingSensors(history).flatMap(({ name }) => {
    const end = open.findLastIndex((one) => usableSensors(one, history).includes(name))
    if (end < 0 || end === open.length - 1) return []
    return prevailing(lastFew(open, end).map(({ grade }) => grade)) ?? []
  })
  return worstOf(opinions)
}
