import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { ModelCard } from '../learning/model-card.ts'
import { UserError } from '../user-error.ts'
import { FEWEST_TESTED, TARGETS, type Method, type Target } from '../vocabulary.ts'
import { sha256Of } from './blobs.ts'
import { modelsFolder } from './folders.ts'
import { parseModelCard } from './json-columns.ts'
import type { Workspace } from './workspace.ts'

export interface Model {
  id: number
  runId: number
  assetId: number
  target: Target
  method: Method
  digest: string
  card: ModelCard
}

export const modelPath = (workspace: Workspace, digest: string) =>
  join(modelsFolder(workspace.folder), `${digest.slice(0, 16)}.onnx`)

/** The file is on the disk before the row that names it, so a crash leaves no dangling row. */
export function saveModel(workspace: Workspace, runId: number, card: ModelCard, onnx: Uint8Array) {
  const digest = sha256Of(onnx)
  const path = modelPath(workspace, digest)
  mkdirSync(dirname(path), { recursive: true })
  if (!readIntact(path, digest)) writeFileSync(path, onnx, { flush: true })
  const { lastInsertRowid } = workspace
    .sql('INSERT INTO models (run_id, method, digest, card) VALUES (?, ?, ?, ?)')
    .run(runId, card.encoding.method, digest, JSON.stringify(card))
  return Number(lastInsertRowid)
}

export function readModelFile(workspace: Workspace, model: Model): Uint8Array {
  const path = modelPath(workspace, model.digest)
  const bytes = readIntact(path, model.digest)
  if (bytes) return bytes
  const previous = previousModel(workspace, model)
  throw new UserError(
    `The model file ${path} is missing or damaged.`,
    previous
      ? `Model ${previous.id} (${previous.method}, from run ${previous.runId}) is intact: choose it from the past runs, or train again.`
      : 'Train again, or restore a backup.',
  )
}

/** The intact model that is most like this one: the latest of an earlier run, and of its method if there is one. */
function previousModel(workspace: Workspace, { assetId, target, runId, method }: Model) {
  const others = workspace.sql<Pick<Model, 'id' | 'runId' | 'method' | 'digest'>>(
    `SELECT m.id, run_id AS runId, method, digest FROM ${MODELS} WHERE asset_id = ? AND target = ?
     ORDER BY run_id >= ?, run_id DESC, method != ?`,
  )
  return others
    .all(assetId, target, runId, method)
    .find(({ digest }) => readIntact(modelPath(workspace, digest), digest))
}

export function readIntact(path: string, digest: string): Uint8Array | null {
  const bytes = existsSync(path) ? readFileSync(path) : null
  return bytes && sha256Of(bytes) === digest ? bytes : null
}

const MODELS = 'models m JOIN runs r ON r.id = m.run_id'

export function getModel(workspace: Workspace, assetId: number, id: number): Model {
  const row = workspace
    .sql<Omit<Model, 'card'> & { card: string }>(
      `SELECT m.id, run_id AS runId, asset_id AS assetId, target, method, digest, card
       FROM ${MODELS} WHERE asset_id = ? AND m.id = ?`,
    )
    .get(assetId, id)
  if (!row) throw new UserError(`This asset has no model ${id}.`, 'Choose one from the past runs.')
  return { ...row, card: parseModelCard(row.card, id) }
}

export function listModels(workspace: Workspace, assetId: number) {
  return workspace
    .sql<Pick<Model, 'id' | 'runId' | 'target' | 'method'> & { active: number; outdated: number }>(
      `SELECT m.id, run_id AS runId, target, method, is_outdated AS outdated,
         m.id IN (SELECT model_id FROM active_models) AS active
       FROM ${MODELS} WHERE asset_id = ? ORDER BY m.id`,
    )
    .all(assetId)
    .map((row) => ({ ...row, active: row.active === 1, outdated: row.outdated === 1 }))
}

export function activeModelId(workspace: Workspace, assetId: number, target: Target) {
  const row = workspace
    .sql<{ id: number }>(
      'SELECT model_id AS id FROM active_models WHERE asset_id = ? AND target = ?',
    )
    .get(assetId, target)
  return row?.id ?? null
}

/** Bars from use the models of these targets whose training began at `time` or later. */
export function outdateModels(
  workspace: Workspace,
  assetId: number,
  targets: string[],
  time: number,
): void {
  const outdate = workspace.sql(
    `UPDATE models SET is_outdated = 1
     WHERE run_id IN (SELECT id FROM runs WHERE asset_id = ? AND target = ? AND started_at >= ?)`,
  )
  for (const target of targets) outdate.run(assetId, target, time)
}

export function activateModel(workspace: Workspace, id: number): void {
  if (workspace.sql('SELECT is_outdated FROM models WHERE id = ?').pluck().get(id)) {
    throw new UserError(
      `Model ${id} learned from readings whose sensor, rate or unit has been corrected since.`,
      'Train again.',
    )
  }
  workspace
    .sql(
      `INSERT OR REPLACE INTO active_models SELECT asset_id, target, m.id FROM ${MODELS} WHERE m.id = ?`,
    )
    .run(id)
}

export function activeModels(workspace: Workspace, assetId: number): Model[] {
  return TARGETS.flatMap((target) => activeModelId(workspace, assetId, target) ?? []).map((id) =>
    getModel(workspace, assetId, id),
  )
}

/** Whether it has a score on this machine. A shared model may have scores on others only. */
export function isTestedHere(workspace: Workspace, id: number): boolean {
  const tested = workspace
    .sql<number>(
      `SELECT (SELECT total(min(value ->> 'tested', r.outcome -> 'classCounts' ->> key))
         FROM json_each(r.outcome, '$.results[0].perClass'))
       FROM ${MODELS} WHERE m.id = ? AND NOT EXISTS (
         SELECT 1 FROM json_each(r.outcome, '$.machines')
         WHERE value ->> 'own' AND (value ->> 'accuracy' IS NULL OR value ->> 'labelled' < ?))`,
    )
    .pluck()
    .get(id, FEWEST_TESTED)
  return (tested ?? 0) >= FEWEST_TESTED
}
