import { activeModelId } from '../history/models.ts'
import type { Workspace } from '../history/workspace.ts'
import { median } from '../learning/statistics.ts'
import { LEVELS, ZONE_LEVELS, type Level } from '../vocabulary.ts'
import { storedAnswers, type Answers } from './assessment.ts'
import type { Survey, Surveyed } from './survey.ts'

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

const MODEL = 'The model’s answer'
const CLUSTERING = 'The level from clustering'

export interface Opinion {
  level: Level
  source: string
  confidence: number | null
}

/** The worst level that any source gives in two of the last three measurements. */
export function verdictOf(workspace: Workspace, survey: Survey): Verdict {
  const counted = survey.measurements.filter(({ excluded }) => !excluded)
  const answersFor = storedAnswers(workspace, survey.asset.id)
  const isStop = ({ id, stopped }: Surveyed) => stopped || answersFor(id)?.level?.stopped === true
  const recent = lastFew(counted.filter((measurement) => !isStop(measurement)))
  const latest = recent.at(-1)
  const stopped = counted.length > 0 && isStop(counted.at(-1)!)
  const verdict: Verdict = {
    ...{ level: null, action: null, confidence: null, condition: null, stopped },
    measurementId: latest?.id ?? null,
    reasons: [],
    cautions: stopped ? ['The machine was stopped when it was last measured.'] : [],
  }
  if (!latest) return { ...verdict, reasons: ['There is no measurement of the running machine.'] }

  const answers = answersFor(latest.id)
  const modelCondition = answers?.condition?.unfamiliar ? null : answers?.condition?.answer
  verdict.condition = latest.condition ?? (modelCondition as string | undefined) ?? null
  verdict.cautions.push(...new Set(Object.values(answers ?? {}).flatMap(({ notes }) => notes)))
  if (latest.time === null && counted.length > 1) {
    verdict.cautions.push('The measurement is undated: it is the last one that was imported.')
  }

  const graded = recent.map((measurement) => gradeOf(measurement, answersFor(measurement.id)))
  const held = [graded, recent.map(zoneOpinion)].flatMap((opinions) => prevailing(opinions) ?? [])
  verdict.reasons = held.map(({ source, level }) => `${source} is ${LEVELS[level].name}.`)
  const [worst] = held.toSorted((a, b) => b.level - a.level)
  // A low velocity says nothing of bearing damage, so the zone alone never clears a machine.
  if (!worst || (!graded.at(-1) && worst.level === 0)) {
    const hasModel = activeModelId(workspace, survey.asset.id, 'level') !== null
    const missing = hasModel && !answers ? 'has not been assessed yet' : 'has no level'
    return { ...verdict, reasons: [`The latest measurement ${missing}.`] }
  }

  const baseline = survey.clustering?.baseline
  const circular = worst.source === CLUSTERING && baseline?.toId === latest.id && !baseline.picked
  if (circular && !latest.severity) {
    const reason =
      'All the measurements so far are the baseline, so nothing can be compared with it yet.'
    return { ...verdict, reasons: [reason] }
  }

  verdict.cautions.push(...doubts(survey, latest, worst))
  const now = Math.max(graded.at(-1)?.level ?? 0, zoneOpinion(latest)?.level ?? 0)
  if (now > worst.level) {
    verdict.cautions.push(
      `The latest measurement alone reads ${LEVELS[now].name}. Measure again now.`,
    )
  }
  const { level, confidence } = worst
  return { ...verdict, level, confidence, action: LEVELS[level].action }
}

function doubts({ clustering }: Survey, { level, levelOrigin }: Surveyed, held: Opinion): string[] {
  if (levelOrigin !== 'clustering' || level === null) return []
  return [
    clustering?.method === 'plain' &&
      'The levels come from plain clustering, which finds four levels even in a healthy machine.',
    held.source === MODEL &&
      level > held.level &&
      `Clustering puts the latest measurement higher, at ${LEVELS[level].name}.`,
  ].filter((doubt) => doubt !== false)
}

/** The last three, or only the latest where they are days apart or undated. */
function lastFew(measurements: Surveyed[]): Surveyed[] {
  const three = measurements.slice(-3)
  const [first, last] = [three[0]?.time ?? null, three[2]?.time ?? null]
  return first !== null && last !== null && last - first <= DAY_MS ? three : three.slice(-1)
}

/** A person's label; else the model's answer; else, with no answer to trust, the clustering's. */
export function gradeOf({ level, levelOrigin }: Surveyed, answers: Answers | null): Opinion | null {
  if (level !== null && levelOrigin !== 'clustering') {
    const source = levelOrigin === 'import' ? 'The imported label' : 'The engineer’s label'
    return { level, source, confidence: null }
  }
  const answer = answers?.level
  if (answer && answer.answer !== null && !answer.unfamiliar) {
    return { level: answer.answer as Level, source: MODEL, confidence: answer.confidence }
  }
  return level === null ? null : { level, source: CLUSTERING, confidence: null }
}

function zoneOpinion({ severity }: Surveyed): Opinion | null {
  if (!severity) return null
  const { zone, velocityMmPerS, sensor } = severity
  const source = `ISO zone ${zone}, with ${velocityMmPerS.toFixed(2)} mm/s at ${sensor},`
  return { level: ZONE_LEVELS[zone], source, confidence: null }
}

/** The opinion that two of three reach. With fewer, the worst; and none without the latest. */
function prevailing(opinions: (Opinion | null)[]): Opinion | null {
  if (!opinions.at(-1)) return null
  const given = opinions.filter((opinion) => opinion !== null)
  const levels = given.map(({ level }) => level)
  const level = given.length === 3 ? median(levels) : Math.max(...levels)
  return given.findLast((opinion) => opinion.level === level)!
}
