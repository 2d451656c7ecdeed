import { readHeadedTable, type HeadedTable, type TableRow } from '../../formats/headed-table.ts'
import { provenMark, quote } from '../../formats/number.ts'
import { findTagged, listAssets, type Asset } from '../../history/assets.ts'
import type { Workspace } from '../../history/workspace.ts'
import { naming, onUserError, UserError } from '../../user-error.ts'
import { PLAIN_SET_UP } from '../../vocabulary.ts'
import type { TaskContext } from '../jobs/job.ts'
import { checkSetUp } from '../set-up/set-up.ts'
import { isBlank, isClearing, keyOf, readName, unguarded } from './cell-text.ts'
import { HEADINGS, POINT_COLUMNS, type Cells, type Column } from './columns.ts'
import { changesBetween, entryOf, storeEntry, type Entry } from './entry.ts'
import { withCells } from './read-row.ts'
import { QUANTITIES, readYesOrNo, type QuantityColumn } from './read-values.ts'
import { carryOut, noteTaker, type Confirmation, type Plan } from './revision.ts'

export interface ImportRequest extends Confirmation {
  path: string
  /** A row with a known tag and a new name renames that asset. Otherwise it is refused. */
  renames?: boolean
}

/** One asset, as the rows so far leave it. */
interface Target {
  asset: Asset | undefined
  before: Entry
  after: Entry
  rows: TableRow<Column>[]
}

const SUM_ROW = /^(grand )?(totals?|sum|count)\W*(\d+( [a-z]+)?)?$/i

export async function importRegister(context: TaskContext, request: ImportRequest) {
  context.progress({ stage: 'Reading the register', share: 0 })
  const table = await naming(request.path, () => readHeadedTable(request.path, HEADINGS))
  return carryOut(context, request, () => planImport(context, table, request))
}

function planImport(
  context: TaskContext,
  table: HeadedTable<Column>,
  request: ImportRequest,
): Plan {
  const { workspace } = context
  const { rows, headers, passedOver } = table
  const quantities = Object.keys(QUANTITIES) as QuantityColumn[]
  const mark = provenMark(rows.flatMap(({ cells }) => quantities.map((one) => cells[one] ?? '')))
  const identify = assetFinder(workspace, request.renames)
  const [byName, byTag] = [new Map<string, Target>(), new Map<string, Target>()]
  const byId = new Map<number | undefined, Target>()
  const [notes, rejected] = [noteTaker(), [] as Plan['rejected']]

  function take(row: TableRow<Column>): void {
    if (row.problem) throw row.problem
    const { asset, name } = identify(row.cells)
    const earlier = (asset && byId.get(asset.id)) ?? byName.get(keyOf(name))
    if (earlier) checkFurtherRow(row, earlier.rows)
    const blank = { ...PLAIN_SET_UP, everyDays: null, simulated: false }
    const before = earlier?.before ?? (asset ? entryOf(workspace, asset) : blank)
    const start = earlier?.after ?? { ...before, name, simulated: isSimulated(row.cells, asset) }
    const heard: string[] = []
    const after = withCells(start, row.cells, { headers, mark, note: (text) => heard.push(text) })
    const tagged = after.tag === before.tag ? undefined : byTag.get(keyOf(after.tag ?? ''))
    if (tagged && tagged !== earlier) {
      throw new UserError(
        `The tag "${after.tag}" is also on line ${tagged.rows[0].line}.`,
        'Give each asset its own tag.',
      )
    }
    if (changesBetween(before, after).length > 0) checkSetUp(workspace, asset?.id, after)

    const target = Object.assign(earlier ?? { asset, before, rows: [] as (typeof row)[] }, {
      after,
    })
    target.rows.push(row)
    byName.set(keyOf(name), target)
    if (asset) byId.set(asset.id, target)
    if (after.tag) byTag.set(keyOf(after.tag), target)
    for (const text of heard) notes.add(text, name)
  }

  rows.forEach((row, at) => {
    context.progress({ stage: 'Checking the rows', share: at / rows.length })
    const asset = stated(row.cells.asset) ?? stated(row.cells.tag)
    if (at === rows.length - 1 && SUM_ROW.test(asset ?? '')) {
      return notes.add('It was taken for a sum, and passed over.', `Line ${row.line}`)
    }
    onUserError(
      () => take(row),
      ({ message }) => rejected.push({ line: row.line, asset, reason: message }),
    )
  })

  const changed = [...byName.values()]
    .map((target) => ({ ...target, changes: changesBetween(target.before, target.after) }))
    .filter(({ changes }) => changes.length > 0)
  const unread = `These columns were passed over: ${passedOver.map(quote).join(', ')}.`
  return {
    assets: changed.map(({ asset, after: { name, simulated }, changes }) => ({
      asset: name,
      isNew: !asset,
      simulated,
      changes: asset ? changes : changes.filter(({ field }) => field !== 'asset'),
    })),
    unchanged: byName.size - changed.length,
    rejected,
    notes: [...(passedOver.length > 0 ? [unread] : []), ...notes.all()],
    steps: changed.map(
      ({ asset, after }) =>
        () =>
          storeEntry(workspace, asset?.id, after),
    ),
  }
}

const stated = (cell = '') => (isBlank(cell) || isClearing(cell) ? null : unguarded(cell))

/** Gives the asset that a row means, if there is one, and the name that it is to have. */
function assetFinder(workspace: Workspace, renames = false) {
  const alike = Map.groupBy(listAssets(workspace), ({ name }) => keyOf(name))
  return (cells: Cells): { asset: Asset | undefined; name: string } => {
    const [given, tag] = [stated(cells.asset), stated(cells.tag)]
    const namesakes = alike.get(keyOf(given ?? '')) ?? []
    const named = namesakes.find(({ name }) => name === given) ?? namesakes[0]
    if (named) return { asset: named, name: named.name }
    const [asset, other] = tag === null ? [] : findTagged(workspace, readName(tag, 'tag'))
    if (other) {
      throw new UserError(
        `"${asset.name}" and "${other.name}" both have this tag.`,
        'Name one of them.',
      )
    }
    if (given === null) {
      if (asset) return { asset, name: asset.name }
      throw new UserError('The row names no asset.', 'Name one, or remove the row.')
    }
    if (!asset || renames) return { asset, name: readName(given, 'asset') }
    throw new UserError(
      `The tag "${tag}" belongs to "${asset.name}".`,
      'If that is this machine under a new name, allow renaming. If not, correct the tag.',
    )
  }
}

/** A real plant's row must not land on a simulated asset that happens to have its name. */
function isSimulated(cells: Cells, asset: Asset | undefined): boolean {
  const cell = stated(cells.simulated)
  const simulated = cell !== null && naming('simulated', () => readYesOrNo(cell)) === 'yes'
  if (!asset || asset.simulated === simulated) return simulated
  throw new UserError(
    `"${asset.name}" is ${asset.simulated ? 'simulated, and the row does not say so' : 'not simulated'}.`,
    'Use another name, or correct the column "simulated".',
  )
}

/** An asset may have a row for each of its sensors, as long as they agree on the rest. */
function checkFurtherRow({ cells }: TableRow<Column>, earlier: TableRow<Column>[]): void {
  const columns = (Object.keys(cells) as Column[]).filter((one) => !POINT_COLUMNS.includes(one))
  const keyIn = (row: Cells, column: Column) => keyOf(stated(row[column]) ?? '')
  for (const { line, cells: other } of earlier) {
    const differs = (column: Column) =>
      keyIn(cells, column) && keyIn(other, column) && keyIn(cells, column) !== keyIn(other, column)
    const clash = columns.find(differs)
    if (differs('sensors') && !clash) continue
    throw new UserError(
      `The same asset is on line ${line}${clash ? `, with another value for "${clash}"` : ''}.`,
      'Give each asset one row, and a name and a tag of its own.',
    )
  }
}
