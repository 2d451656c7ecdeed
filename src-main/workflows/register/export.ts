import { listAssets } from '../../history/assets.ts'
import { toCsv } from '../../reports/csv.ts'
import type { TaskContext } from '../jobs/job.ts'
import { guarded } from './cell-text.ts'
import { WRITTEN_COLUMNS, type WrittenColumn } from './columns.ts'
import { entryOf, valuesOf, type Entry } from './entry.ts'
import { quantityCell, type QuantityColumn } from './read-values.ts'

type Row = Partial<Record<WrittenColumn, string | number | null>>

/** One for each template, to be typed over. */
const EXAMPLES: Row[] = [
  {
    area: 'Boiler house',
    asset: 'Example pump',
    tag: 'P-101A',
    criticality: 'high',
    rpm: 2960,
    class: 'medium-rigid',
    template: 'pump',
    twins: 'Feed pumps',
    'interval (days)': 30,
    'power (kW)': 55,
    bearing: '6310-2Z/C3',
  },
  { asset: 'Example fan', rpm: 1450, class: 'small', template: 'fan', bearing: '6205' },
  { asset: 'Example belt drive', rpm: 1470, template: 'belt-drive', drives: 'belt 140/280' },
  {
    asset: 'Example gearbox',
    rpm: 1480,
    template: 'gearbox',
    drives: 'gear 23/67 [to lay]; gear 19/81',
    sensors: 'G3V [gearbox, vertical, shaft lay]',
  },
]

/** The plant's register, or an example of one, in base 64. */
export async function exportRegister(
  context: TaskContext,
  { format, example }: { format: 'csv' | 'xlsx'; example?: boolean },
) {
  const rows = example ? EXAMPLES : plantRows(context)
  const columns = WRITTEN_COLUMNS.filter(
    (column) => column !== 'simulated' || rows.some(({ simulated }) => simulated),
  )
  const bytes =
    format === 'csv'
      ? Buffer.from(toCsv(rows, columns))
      : await (await import('../../reports/xlsx.ts')).toXlsx('Register', rows, columns)
  return { rows: rows.length, bytes: bytes.toString('base64') }
}

function plantRows({ workspace, progress }: TaskContext): Row[] {
  const assets = listAssets(workspace)
  return assets.map((asset, at) => {
    progress({ stage: 'Writing the register', share: at / assets.length })
    return rowOf(entryOf(workspace, asset))
  })
}

function rowOf(entry: Entry): Row {
  const cells = Object.entries(valuesOf(entry)).map(([column, value]) => [
    column,
    typeof value === 'number'
      ? quantityCell(column as QuantityColumn, value)
      : value && guarded(value),
  ])
  return Object.fromEntries(cells)
}
