import type { TrainingOptions, TrainingOutcome } from '../learning/training/outcome.ts'
import type { Target } from '../vocabulary.ts'
import { parseRunOptions, parseRunOutcome } from './json-columns.ts'
import type { Workspace } from './workspace.ts'

export type RunStatus = 'running' | 'finished' | 'failed' | 'cancelled'

export interface Run {
  id: number
  target: Target
  options: TrainingOptions
  status: RunStatus
  startedAt: number
  seconds: number | null
  /** Why it failed. */
  message: string | null
  outcome: TrainingOutcome | null
}

type RunRow = Omit<Run, 'options' | 'outcome'> & {
  options: string
  outcome: string | null
  processId: number
}

export function beginRun(
  workspace: Workspace,
  assetId: number,
  options: TrainingOptions,
  startedAt = Date.now(),
): number {
  const { lastInsertRowid } = workspace
    .sql(
      `INSERT INTO runs (asset_id, target, options, status, process_id, started_at)
       VALUES (?, ?, ?, 'running', ?, ?)`,
    )
    .run(assetId, options.target, JSON.stringify(options), process.pid, startedAt)
  return Number(lastInsertRowid)
}

export function endRun(
  workspace: Workspace,
  id: number,
  end: { status: Exclude<RunStatus, 'running'>; message?: string; outcome?: TrainingOutcome },
): void {
  workspace
    .sql(
      `UPDATE runs SET status = ?, message = ?, outcome = ?, seconds = (? - started_at) / 1000.0
       WHERE id = ? AND status = 'running'`,
    )
    .run(end.status, end.message ?? null, JSON.stringify(end.outcome ?? null), Date.now(), id)
}

/** For a run that never began to train. */
export function forgetRun(workspace: Workspace, id: number): void {
  workspace.sql('DELETE FROM runs WHERE id = ?').run(id)
}

/** Newest first. */
export const listRuns = (workspace: Workspace, assetId: number) =>
  selectRuns(workspace, 'asset_id', assetId)

export const getRun = (workspace: Workspace, id: number) => selectRuns(workspace, 'id', id)[0]

function selectRuns(workspace: Workspace, column: 'id' | 'asset_id', value: number): Run[] {
  const rows = workspace
    .sql<RunRow>(
      `SELECT id, target, options, status, process_id AS processId, started_at AS startedAt,
         seconds, message, outcome
       FROM runs WHERE ${column} = ? ORDER BY id DESC`,
    )
    .all(value)
  return rows.map(({ processId, ...row }) => ({
    ...row,
    options: parseRunOptions(row.options, row.id),
    outcome: parseRunOutcome(row.outcome ?? 'null', row.id),
    ...(row.status === 'running' && !isAlive(processId) && INTERRUPTED),
  }))
}

const INTERRUPTED = { status: 'failed', message: 'Millwright was closed during this run.' } as const

function isAlive(processId: number): boolean {
  try {
    return process.kill(processId, 0)
  } catch {
    return false
  }
}
