import { getAsset, listAssets } from '../../history/assets.ts'
import { toCsv } from '../../reports/csv.ts'
import { CASE_ENDINGS, CASE_OUTCOMES, CASE_PROGRESS, foundTitle, LEVELS } from '../../vocabulary.ts'
import { doubtsAmong, workList, type WorkItem } from '../health/work-list.ts'
import type { TaskContext } from '../jobs/job.ts'

const dateOf = (time: number | null) => (time === null ? null : new Date(time))

/** `problem` and `action` are the engine's. They stand in where the engineer has written nothing. */
const COLUMNS: Record<string, (one: WorkItem) => unknown> = {
  case: (one) => one.number,
  area: (one) => one.area,
  asset: (one) => one.asset,
  tag: (one) => one.tag,
  criticality: (one) => one.criticality,
  simulated: (one) => one.simulated,
  sensor: (one) => one.sensor,
  level: (one) => LEVELS[one.level].name,
  fault: (one) => one.fault,
  problem: (one) => one.cause,
  action: (one) => one.action,
  diagnosis: (one) => one.diagnosis ?? one.cause,
  recommendation: (one) => one.recommendation ?? one.action,
  status: (one) => one.status,
  progress: (one) => CASE_PROGRESS[one.progress],
  'work order': (one) => one.workOrder,
  opened: (one) => dateOf(one.openedAt),
  'due by': (one) => dateOf(one.dueBy),
  closed: (one) => dateOf(one.closedAt),
  ending: (one) => one.ending && CASE_ENDINGS[one.ending],
  outcome: (one) => one.outcome && CASE_OUTCOMES[one.outcome],
  found: (one) => one.found && foundTitle(one.found),
  note: (one) => one.outcomeNote,
  reference: (one) => one.reference,
}

/** The cases, and then the machines in doubt, as a table for a maintenance system, in base 64. */
export async function exportWorkList(
  { workspace }: TaskContext,
  { assetId, all, format }: { assetId?: number; all?: boolean; format: 'csv' | 'xlsx' },
) {
  const assets = assetId ? [getAsset(workspace, assetId)] : listAssets(workspace)
  const rows = workList(workspace, assets, { all }).map((one) =>
    Object.fromEntries(Object.entries(COLUMNS).map(([name, cell]) => [name, cell(one)])),
  )
  const names = Object.keys(COLUMNS)
  const blank = Object.fromEntries(names.map((name) => [name, null]))
  for (const doubt of doubtsAmong(workspace, assets)) {
    const words = { diagnosis: doubt.problem, recommendation: doubt.action }
    rows.push({ ...blank, ...doubt, ...words, level: 'In doubt', status: 'open' })
  }
  const bytes =
    format === 'csv'
      ? Buffer.from(toCsv(rows, names))
      : await (await import('../../reports/xlsx.ts')).toXlsx('Cases', rows, names)
  return { rows: rows.length, bytes: bytes.toString('base64') }
}
