import { watchedOf } from '../../health/asset-state.ts'
import { followEvents } from '../../health/maintenance.ts'
import { lentBy } from '../../health/twins.ts'
import {
  CHECKPOINT_EVERY,
  dropCheckpoints,
  storeCheckpoints,
  type Checkpoint,
} from '../../history/health/checkpoints.ts'
import { storeResults, trimGrades, type Result } from '../../history/health/grades.ts'
import { storeLentBaselines } from '../../history/health/lent-baselines.ts'
import { storeCached } from '../../history/health/readings.ts'
import {
  isOutdated,
  markChanged,
  progressOf,
  revise,
  storeSummary,
} from '../../history/health/summaries.ts'
import { countMeasurements } from '../../history/measurements.ts'
import { updateVelocities } from '../../history/outdated-velocities.ts'
import { readTachometer } from '../../history/speeds.ts'
import type { Workspace } from '../../history/workspace.ts'
import { followAlarms } from './alarms.ts'
import { storeCases } from './cases.ts'
import { openGrader, type Grader } from './premises.ts'
import { gradeQuestioned, resume, step, visitsAfter, type Progress } from './replay.ts'
import { summarise } from './summary.ts'

/** So much is stored at a time: little enough not to hold up a recording. */
const PART = { readings: 20_000, ms: 2000 }

/** Of each kind of questioned measurement, so many are held against each new baseline. */
const QUESTIONED = 5

export interface GradingOptions {
  /** It stops at this `performance.now()`, and a later call carries on. */
  deadline?: number
  onShare?(share: number): void
  /** An asset with twins only settles what it lends them. Its verdict waits until they all have. */
  lendsOnly?: boolean
}

/**
 * Brings all of an asset's stored results up to date, from the first measurement that anything has
 * changed for. The work is done outside the database's
 * lock, so a part is thrown away if its measurements change or another process grades meanwhile.
 */
export function gradeAsset(workspace: Workspace, assetId: number, options: GradingOptions = {}) {
  while (isOutdated(workspace, assetId)) {
    if (attempt(workspace, assetId, options)) return
    if (performance.now() > (options.deadline ?? Infinity)) break
  }
}

/** Whether it reached the end. */
function attempt(workspace: Workspace, assetId: number, options: GradingOptions): boolean {
  const { deadline = Infinity, onShare } = options
  if (!updateVelocities(workspace, { assetId }, deadline)) return false
  readTachometer(workspace, assetId)
  const run = workspace.transaction(() => begin(workspace, assetId))
  const { grader, progress } = run
  const { count } = countMeasurements(workspace, assetId)
  const first = progress.count
  let [readings, due] = [0, Math.min(deadline, performance.now() + PART.ms)]

  for (const { visit, isLast } of visitsAfter(workspace, grader, progress)) {
    if (isLast && progress.count > first) run.checkpoints.push(checkpointOf(progress))
    run.results.push(step(progress, visit, grader.premises))
    readings += visit.readings.length
    const isPartDone = !isLast && (readings >= PART.readings || performance.now() > due)
    if (isLast || isPartDone || progress.count % CHECKPOINT_EVERY === 0) {
      run.checkpoints.push(checkpointOf(progress))
    }
    if (!isPartDone) continue
    if (!workspace.transaction(() => storePart(workspace, run)) || performance.now() > deadline)
      return false
    onShare?.((progress.count - first) / (count - first))
    ;[readings, due] = [0, Math.min(deadline, performance.now() + PART.ms)]
  }

  const questioned = gradeQuestioned(workspace, grader, progress.state, first > 0 ? QUESTIONED : -1)
  return workspace.transaction(() => {
    if (!storePart(workspace, run) || !finish(workspace, run, questioned, first === 0)) return false
    if (options.lendsOnly && grader.asset.twins !== null) markChanged(workspace, assetId)
    else storeVerdict(workspace, run)
    return true
  })
}

interface Run {
  grader: Grader
  progress: Progress
  revision: number
  /** What has not been stored yet, and the count of measurements before it. */
  results: Result[]
  checkpoints: Checkpoint[]
  after: number
}

function begin(workspace: Workspace, assetId: number): Run {
  const grader = openGrader(workspace, assetId)
  // With no mark to take, the revision stays, or two processes would each void the other's work forever.
  const { changedFrom, revision: last } = progressOf(workspace, assetId)!
  if (changedFrom !== null) {
    dropCheckpoints(workspace, assetId, changedFrom <= grader.pickedUntil ? -Infinity : changedFrom)
  }
  const revision = changedFrom === null ? last : revise(workspace, assetId, { takeMark: true })
  const progress = resume(workspace, grader)
  return { grader, progress, revision, results: [], checkpoints: [], after: progress.count }
}

function checkpointOf({ count, place, measurementId, state }: Progress): Checkpoint {
  return { count, place, measurementId, state: JSON.stringify(state) }
}

/** False where the part no longer holds. */
function storePart(workspace: Workspace, run: Run): boolean {
  const { asset, key, reader } = run.grader
  const now = progressOf(workspace, asset.id)
  if (now?.revision !== run.revision || (now.changedFrom ?? Infinity) <= run.progress.place)
    return false
  storeCached(workspace, reader.analyser.unsaved.splice(0))
  storeResults(workspace, asset.id, run.results.splice(0))
  storeCheckpoints(workspace, asset.id, {
    key,
    after: run.after,
    checkpoints: run.checkpoints.splice(0),
  })
  run.after = run.progress.count
  run.revision = revise(workspace, asset.id)
  return true
}

/** False where something has changed that the verdict must not be stored without. */
function finish(workspace: Workspace, run: Run, questioned: Result[], isAfresh: boolean) {
  const { asset, premises } = run.grader
  const { state } = run.progress
  if (progressOf(workspace, asset.id)!.changedFrom !== null) return false
  for (const id of premises.sensors.keys()) {
    trimGrades(workspace, id, isAfresh ? 1 : -Infinity, state.sensors[id]?.readings ?? 0)
  }
  storeResults(workspace, asset.id, questioned)
  followEvents(state, null, premises)
  const lent = watchedOf(state, premises).flatMap((one) => {
    const baseline = asset.twins === null ? null : lentBy(one.state, one.sensor)
    return baseline ? [[one.sensor.name, baseline] as const] : []
  })
  storeLentBaselines(workspace, asset.id, new Map(lent))
  return true
}

function storeVerdict(workspace: Workspace, { grader, revision, progress: { state } }: Run): void {
  const { asset } = grader
  const cases = storeCases(workspace, asset.id, state)
  const content = summarise(workspace, grader, state, { cases, end: null })
  storeSummary(workspace, asset.id, 'health', { revision, content })
  followAlarms(workspace, grader, state, { cases, verdict: content.verdict })
}
