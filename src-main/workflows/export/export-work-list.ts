import { getAsset, listAssets } from '../../history/assets.ts'
import { toCsv } from '../../reports/csv.ts'
import { CASE_ENDINGS, LEVELS } from '../../vocabulary.ts'
import { workList, type WorkItem } from '../health/work-list.ts'
import type { TaskContext } from '../jobs/job.ts'

/** The cases as a table for a planner, in base 64. */
export async function exportWorkList(
  { workspace }: TaskContext,
  { assetId, all, format }: { assetId?: number; all?: boolean; format: 'csv' | 'xlsx' },
) {
  const assets = assetId ? [getAsset(workspace, assetId)] : listAssets(workspace)
  const dateOf = (time: number | null) => (time === null ? null : new Date(time))
  const cases = workList(workspace, assets, { all })
  const values = (one: WorkItem) => [
    one.number,
    one.area,
    one.asset,
    one.simulated,
    one.sensor,
    LEVELS[one.level].name,
    one.fault,
    one.cause,
    one.action,
    one.status,
    dateOf(one.openedAt),
    dateOf(one.dueBy),
    dateOf(one.closedAt),
    one.ending && CASE_ENDINGS[one.ending],
  ]
  const rows = cases.map((one) =>
    Object.fromEntries(values(one).map((value, at) => [COLUMNS[at], value])),
  )
  const bytes =
    format === 'csv'
      ? Buffer.from(toCsv(rows, COLUMNS))
      : await (await import('../../reports/xlsx.ts')).toXlsx('Cases', rows, COLUMNS)
  return { rows: rows.length, bytes: bytes.toString('base64') }
}

const COLUMNS = [
  'case',
  'area',
  'asset',
  'simulated',
  'sensor',
  'level',
  'fault',
  'problem',
  'action',
  'status',
  'opened',
  'due by',
  'closed',
  'ending',
]
