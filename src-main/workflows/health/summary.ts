import {
  isMechanical,
  newAssetState,
  raisedOf,
  watchedOf,
  worstSign,
  type AssetState,
  type Watched,
} from '../../health/asset-state.ts'
import { followEvents } from '../../health/maintenance.ts'
import { outlookOf } from '../../health/outlook.ts'
import { clockTimeOf } from '../../health/reading.ts'
import { verdictOf, type Circumstances, type Verdict } from '../../health/verdict.ts'
import { listAssessments } from '../../history/assessments.ts'
import { listCases, type StoredCase } from '../../history/cases.ts'
import { gradesNumbered, type StoredGrade } from '../../history/health/grades.ts'
import { questionedVerdicts } from '../../history/health/verdicts.ts'
import { overruleAt } from '../../history/overrules.ts'
import { plantSettings } from '../../history/plant-settings.ts'
import type { Workspace } from '../../history/workspace.ts'
import { spreadPlaces } from '../../signal/statistics.ts'
import {
  INDICATOR_NAMES,
  indicatorFacts,
  indicatorUnit,
  LEVELS,
  type Outlook,
} from '../../vocabulary.ts'
import { bandCautions, bandReadings } from '../bands/readings.ts'
import { openGrader, type Grader } from './premises.ts'
import { stateAt } from './replay.ts'

/** Where an asset stands. */
export interface Summary {
  /** Null where no clock time is known. */
  lastMeasured: number | null
  /** The same, of what the level is judged by: a picture is no vibration round. */
  lastRound: number | null
  /** Nothing has been measured since the last repair, or ever. */
  unmeasured: boolean
  /** The last measurement in time order, and the shortest usual gap between a sensor's readings. */
  lastId: number | null
  usualGapMs: number | null
  /** For each sensor, the number of its last reading of the running machine. */
  latestReadings: [sensorId: number, number: number][]
  verdict: Verdict
  forecast: Outlook | null
  trend: ReturnType<typeof smallTrend>
}

/** `end` is when a history that was cut short ends; null is now. */
export function summarise(
  workspace: Workspace,
  grader: Grader,
  state: AssetState,
  { cases, end }: { cases: StoredCase[]; end: number | null },
): Summary {
  const { premises } = grader
  const watched = watchedOf(state, premises)
  keepStoredDates(state, cases)
  const verdict = verdictOf(state, premises, circumstancesOf(workspace, grader, state, cases, end))

  const measured = verdict.overrule ? verdict.overrule.measured : verdict.level
  const known = new Map<string, StoredGrade | undefined>()
  const outlook = outlookOf(watched, measured, (sensorId, number) => {
    const key = `${sensorId} ${number}`
    if (!known.has(key)) known.set(key, gradesNumbered(workspace, sensorId, [number])[0])
    return known.get(key)?.isJudged ? known.get(key)! : null
  })
  const { last, lastRunning } = state
  const from = lastRunning && clockTimeOf(lastRunning)
  if (outlook && from !== null && from + outlook.latestMs < (verdict.dueBy ?? -Infinity)) {
    verdict.cautions.push(
      `By the forecast, it will be ${LEVELS[outlook.level].name} before the work is due. Bring that forward.`,
    )
  }
  const latestReadings: Summary['latestReadings'] = watched.map(({ sensor, state }) => [
    sensor.id,
    state.latest?.number ?? state.readings,
  ])
  verdict.cautions.push(...bandCautions(bandReadings(workspace, grader.asset.id, latestReadings)))
  const gaps = watched.flatMap(({ state }) => (state.readings > 2 ? state.rhythm.longestGapMs : []))
  return {
    lastMeasured: last && clockTimeOf(last),
    lastRound: from,
    unmeasured: !lastRunning?.isAfterRepair,
    lastId: last?.id ?? null,
    usualGapMs: gaps.length > 0 ? Math.min(...gaps) : null,
    latestReadings,
    verdict,
    forecast: outlook && { ...outlook, from },
    trend: smallTrend(workspace, grader, watched),
  }
}

/** The asset as it stood at a time. Measurements with no date cannot be said to have come before. */
export function summaryAt(workspace: Workspace, assetId: number, end: number): Summary {
  const grader = openGrader(workspace, assetId)
  const reached = stateAt(workspace, grader, end)
  const state = reached.last && clockTimeOf(reached.last) !== null ? reached : newAssetState()
  const events = grader.premises.events.filter(({ time }) => time <= end)
  const then = { ...grader, premises: { ...grader.premises, events } }
  followEvents(state, null, then.premises)
  return summarise(workspace, then, state, { cases: listCases(workspace, assetId), end })
}

/** A case's dates do not slide when its history is graded again. */
function keepStoredDates({ cases: { open } }: AssetState, cases: StoredCase[]): void {
  for (const episode of open.filter(({ failedSensorId }) => failedSensorId === null)) {
    const stored = cases.findLast(({ kind, from }) => kind === 'machine' && from === episode.from)
    if (stored?.level === episode.level)
      [episode.openedAt, episode.since] = [stored.openedAt, stored.since]
  }
}

function circumstancesOf(
  workspace: Workspace,
  { asset, premises, modelId }: Grader,
  { lastRunning }: AssetState,
  cases: StoredCase[],
  end: number | null,
): Circumstances {
  const repair = premises.events.findLast(({ kind }) => kind === 'repair')
  const overrule = overruleAt(workspace, asset.id, end)
  const isAsked = modelId !== null && lastRunning !== null
  const answer =
    isAsked && listAssessments(workspace, modelId, [lastRunning.id]).get(lastRunning.id)
  const note = answer
    ? (answer.unfamiliar && answer.notes.at(-1)) || null
    : 'The model has not assessed the latest measurement, so it plays no part.'
  return {
    settings: plantSettings(workspace),
    // A repair ends it.
    overrule: overrule?.seen.repairId === (repair?.id ?? null) ? overrule : null,
    questioned: end === null ? questionedVerdicts(workspace, asset.id, repair?.afterId ?? 0) : [],
    model: isAsked ? { isUntested: !premises.isModelTested, note } : null,
    retiredSensorIds: cases.flatMap(({ ending, until, sensorId }) =>
      ending === 'closed' && until === null ? (sensorId ?? []) : [],
    ),
  }
}

/** About one for every three pixels of the overview's plot. */
const TREND_POINTS = 40

const rounded = (value: number) => Number(value.toPrecision(3))

/** What set the level, or else the first sensor's main indicator. Each `x` runs from 0 to 1. */
function smallTrend(workspace: Workspace, { premises }: Grader, watched: Watched[]) {
  const read = watched.filter(({ state }) => state.latest)
  const lead = raisedOf(read)[0] ?? read.find(({ sensor }) => isMechanical(sensor)) ?? read[0]
  if (!lead) return null
  const { sensor, state } = lead
  const numbers = spreadPlaces(state.latest!.number, TREND_POINTS).map((place) => place + 1)
  const grades = gradesNumbered(workspace, sensor.id, numbers).filter(({ isJudged }) => isJudged)
  const held = grades.at(-1)?.indicators.map(({ indicator }) => indicator) ?? []
  const worst = worstSign(state.signs.filter(({ level, indicator }) => level > 0 && indicator))
  const indicator = worst?.indicator ?? INDICATOR_NAMES.find((name) => held.includes(name))
  const isDated = grades.every(({ time }) => time !== null)
  const series = grades.flatMap(({ time, number, indicators }) => {
    const value = indicators.find((one) => one.indicator === indicator)?.value
    return value === undefined ? [] : [[isDated ? time! : number, value]]
  })
  if (!indicator || series.length < 2) return null

  const [[first]] = series
  const events = isDated ? premises.events.filter(({ time }) => time >= first) : []
  const last = Math.max(series.at(-1)![0], ...events.map(({ time }) => time))
  const share = (x: number) => rounded((x - first) / (last - first || 1))
  return {
    sensorId: sensor.id,
    indicator,
    title: `${indicatorFacts(indicator).title} at ${sensor.name}`,
    unit: indicatorUnit(indicator, sensor.unit),
    points: series.map(([x, value]) => [share(x), rounded(value)]),
    events: events.map(({ kind, time }) => ({ kind, x: share(time) })),
  }
}
