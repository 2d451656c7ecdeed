import {
  isMechanical,
  levelOfAsset,
  newAssetState,
  watchedOf,
  type AssetState,
} from '../../health/asset-state.ts'
import { gradeVisit, type GradedVisit } from '../../health/engine.ts'
import { followEvents } from '../../health/maintenance.ts'
import type { Premises, Visit } from '../../health/reading.ts'
import { readCheckpoint } from '../../history/health/checkpoints.ts'
import type { Result } from '../../history/health/grades.ts'
import {
  BEFORE_ALL,
  pagesAfter,
  questionedRows,
  type Position,
} from '../../history/health/timeline.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Level, TimeDoubt } from '../../vocabulary.ts'
import type { Grader } from './premises.ts'
import type { StoredVisit } from './visits.ts'

const PAGE = 500

/** The engine's state after the `count`th measurement in time order. */
export interface Progress extends Position {
  count: number
  state: AssetState
}

const fromTheStart = (): Progress => ({ ...BEFORE_ALL, count: 0, state: newAssetState() })

/** From the last checkpoint at or before `place`. */
export const resume = (workspace: Workspace, { asset, key }: Grader, place = Infinity): Progress =>
  readCheckpoint(workspace, asset.id, key, place) ?? fromTheStart()

/** The believed measurements that follow, each with whether it is the last. */
export function* visitsAfter(workspace: Workspace, grader: Grader, after: Position) {
  const { asset, timeline, reader } = grader
  let waiting: StoredVisit | undefined
  for (const rows of pagesAfter(workspace, asset.id, timeline, { after, size: PAGE })) {
    for (const visit of reader.visitsOf(rows)) {
      if (waiting) yield { visit: waiting, isLast: false }
      waiting = visit
    }
  }
  if (waiting) yield { visit: waiting, isLast: true }
}

/** Moves `progress` on by its next measurement. */
export function step(progress: Progress, visit: StoredVisit, premises: Premises): Result {
  const { state } = progress
  progress.count++
  progress.place = visit.place
  progress.measurementId = visit.id
  if (!visit.isExcluded) return resultOf(visit, gradeVisit(state, visit, premises), premises)
  return {
    ...resultOf(visit, null, premises),
    level: levelOfAsset(state, watchedOf(state, premises)),
  }
}

/** What a measurement would say if it were the next, which leaves the state as it is. */
export function gradeAside(state: AssetState, visit: Visit, premises: Premises): Result {
  const readings = visit.readings.map((reading) => ({ ...reading, time: null }))
  const copy = structuredClone(state)
  followEvents(copy, null, premises)
  for (const sensor of Object.values(copy.sensors)) sensor.inspection = null
  const undated = { ...visit, time: null, origin: 'record' as const, readings }
  return resultOf(visit, gradeVisit(copy, undated, premises), premises)
}

/** The `most` that were stored last of each kind, or with −1 all, against the present baselines. */
export function gradeQuestioned(
  workspace: Workspace,
  grader: Grader,
  state: AssetState,
  most: number,
) {
  const { asset, timeline, reader, premises } = grader
  const resultFor = (visit: StoredVisit, doubt: TimeDoubt): Result => {
    const aside = visit.isExcluded
      ? resultOf(visit, null, premises)
      : gradeAside(state, visit, premises)
    return { ...aside, level: null, startsUp: false, isBaseline: false, doubt }
  }
  return questionedRows(workspace, asset.id, timeline, most).flatMap(({ doubt, rows }) =>
    Array.from(reader.visitsOf(rows), (visit) => resultFor(visit, doubt)),
  )
}

/** Levels are clustered by vibration where there is any, then by sound, then by heat. */
const RANKS: Record<string, number | undefined> = { vibration: 2, displacement: 2, sound: 1 }

function resultOf(visit: Visit, graded: GradedVisit | null, { sensors }: Premises): Result {
  const result: Result = {
    measurementId: visit.id,
    operation: graded?.operation ?? null,
    startsUp: graded?.startsUp ?? false,
    isBaseline: graded?.readings.some(({ isBaseline }) => isBaseline) ?? false,
    doubt: null,
    level: graded?.level ?? null,
    grade: graded?.grade ?? null,
    score: null,
    limitLevel: 0,
    velocity: null,
    velocitySensorId: null,
    readings: graded?.readings ?? [],
  }
  let rank = 0
  for (const reading of result.readings) {
    const sensor = sensors.get(reading.sensorId)!
    const own = RANKS[sensor.kind] ?? 0
    if (own > rank) [rank, result.score] = [own, null]
    if (own === rank && reading.score !== null)
      result.score = Math.max(result.score ?? 0, reading.score)
    if (isMechanical(sensor))
      result.limitLevel = Math.max(result.limitLevel, reading.limitLevel) as Level

    const velocity = reading.indicators.find(({ indicator }) => indicator === 'velocity')?.value
    if (!reading.isJudged || reading.problem || (velocity ?? -1) <= (result.velocity ?? -1))
      continue
    result.velocity = velocity!
    result.velocitySensorId = sensor.id
  }
  return result
}

/** The state once every measurement up to `end` has been graded. It stores nothing. */
export function stateAt(workspace: Workspace, grader: Grader, end = Infinity): AssetState {
  const progress = resume(workspace, grader, end)
  for (const { visit } of visitsAfter(workspace, grader, progress)) {
    if (visit.place > end) break
    step(progress, visit, grader.premises)
  }
  return progress.state
}
