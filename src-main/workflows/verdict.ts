import { isAllQuiet } from '../learning/running.ts'
import { median } from '../learning/statistics.ts'
import { LEVELS, type Level } from '../vocabulary.ts'
import { zoneOpinion, type Graded, type GradedHistory, type Opinion } from './grade.ts'
import { gradingSensors, usableSensors, vibrationOf } from './sensors.ts'
import { cautionsFor, reasonFor, whyNoLevel } from './verdict-words.ts'

/** How bad an asset is now, and why. */
export interface Verdict {
  /** Null where nothing trustworthy says; `reasons` tells what is missing. */
  level: Level | null
  action: string | null
  /** The model's confidence, where the level is the model's. */
  confidence: number | null
  condition: string | null
  /** The machine was stopped when last measured; the level is from when it last ran. */
  stopped: boolean
  /** The latest measurement of the running machine. */
  measurementId: number | null
  reasons: string[]
  /** What should make the reader careful. */
  cautions: string[]
}

/** Measurements further apart than this do not vouch for one another. */
const DAY_MS = 86_400_000

/** Under this share of its running level a machine may be idling or stopped, which clears nothing. */
const FAINT_SHARE = 0.3

/** The worst level that any source gives in two of the last three measurements. */
export function verdictOf(history: GradedHistory): Verdict {
  const counted = history.measurements.filter(({ excluded }) => !excluded)
  const running = counted.filter((one) => !one.stopped && !isFaint(one, history))
  const [last, latest] = [counted.at(-1), running.at(-1)]
  const held = latest ? opinionsHeld(history, running) : []
  const [worst] = held.toSorted((a, b) => b.level - a.level)
  const modelCondition = latest?.answers?.condition
  const found = {
    level: worst?.level ?? null,
    condition:
      latest?.condition ??
      (modelCondition && !modelCondition.unfamiliar
        ? (modelCondition.answer as string | null)
        : null),
  }
  return {
    ...found,
    action: worst ? LEVELS[worst.level].action : null,
    confidence: worst?.confidence ?? null,
    stopped: last?.stopped ?? false,
    measurementId: latest?.id ?? null,
    reasons: worst ? held.map((one) => reasonFor(one, history)) : [whyNoLevel(history, latest)],
    cautions: cautionsFor(history, { ...found, last, latest }),
  }
}

function isFaint(measurement: Graded, history: GradedHistory): boolean {
  const now = vibrationOf(measurement, gradingSensors(history))
  const cleared = measurement.grade?.source === 'engineer' || measurement.grade?.source === 'import'
  return !cleared && measurement.condition === null && isAllQuiet(now, history.running, FAINT_SHARE)
}

function opinionsHeld(history: GradedHistory, running: Graded[]): Opinion[] {
  const recent = lastFew(running)
  const latest = recent.at(-1)!
  const grade =
    latest.levelOrigin === 'engineer' ? latest.grade : prevailing(recent.map(({ grade }) => grade))
  const lost = lostSensorsOpinion(history, running)
  const zone = prevailing(recent.map(zoneOpinion))
  const worse = lost && lost.level > (grade?.level ?? 0) ? lost : grade
  const own = worse && !isCircular(worse, history) ? [worse] : []
  // A low velocity says nothing of bearing damage, so the zone alone never clears a machine.
  return zone && (own.length > 0 || zone.level > 0) ? [...own, zone] : own
}

/** Normal only because it is part of the baseline, which nobody has said was healthy. */
function isCircular({ source, level }: Opinion, { clustering }: GradedHistory): boolean {
  if (source !== 'clustering' || level > 0 || clustering?.method !== 'baseline') return false
  return !clustering.baseline!.picked && clustering.baseline!.toId === clustering.scores.at(-1)![0]
}

/** The last three, or only the latest where they are days apart or undated. */
function lastFew(measurements: Graded[]): Graded[] {
  const three = measurements.slice(-3)
  const [first, last] = [three[0]?.time ?? null, three[2]?.time ?? null]
  return first !== null && last !== null && last - first <= DAY_MS ? three : three.slice(-1)
}

/** The opinion that two of three reach. With fewer, the worst; and none without the latest. */
function prevailing(opinions: (Opinion | null)[]): Opinion | null {
  if (!opinions.at(-1)) return null
  const given = opinions.filter((opinion) => opinion !== null)
  const levels = given.map(({ level }) => level)
  const level = given.length === 3 ? median(levels) : Math.max(...levels)
  return given.findLast((opinion) => opinion.level === level)!
}

/**
 * A sensor that has failed cannot take back what it reported, so the level from when it last worked
 * stands until a person labels a later measurement or picks a later baseline.
 */
function lostSensorsOpinion(history: GradedHistory, running: Graded[]): Opinion | null {
  const baselineStart = history.clustering?.baseline?.fromId
  const since = running.findLastIndex(
    ({ id, levelOrigin }) =>
      id === baselineStart || levelOrigin === 'engineer' || levelOrigin === 'import',
  )
  const open = running.slice(Math.max(0, since))
  const opinions = gradingSensors(history).flatMap(({ name }) => {
    const end = open.findLastIndex((one) => usableSensors(one, history).includes(name)) + 1
    if (end === 0 || end === open.length) return []
    return prevailing(lastFew(open.slice(0, end)).map(({ grade }) => grade)) ?? []
  })
  return opinions.toSorted((a, b) => b.level - a.level)[0] ?? null
}
