import { resolve } from 'node:path'
import { quote } from '../../formats/number.ts'
import { readWorkOrderTable, type WorkOrderRow } from '../../formats/work-orders.ts'
import { listAssets, type Asset } from '../../history/assets.ts'
import { caseLog, listCases, logCase, referenceOf, type StoredCase } from '../../history/cases.ts'
import type { Workspace } from '../../history/workspace.ts'
import { clipped } from '../../reports/wording.ts'
import { onUserError, UserError } from '../../user-error.ts'
import { CASE_PROGRESS, MOST_CASE_CHARACTERS, type CaseProgress } from '../../vocabulary.ts'
import type { TaskContext } from '../jobs/job.ts'
import { editCase, hadWorkOrder, type CaseEdit } from './edit.ts'

type Known = StoredCase & { asset: Asset }

/** A spreadsheet drops the leading zeros of what looks like a number. */
const keyOf = (text: string | null) =>
  text
    ?.toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/^0+(?=\d+$)/, '')

const isSame = (one: string | null, other: string | null) => keyOf(one) === keyOf(other)

const STEPS = Object.keys(CASE_PROGRESS) as CaseProgress[]

/** Stores each row's work order, status and note on its case. A row that cannot be trusted is named. */
export async function readWorkOrders(
  { workspace }: Pick<TaskContext, 'workspace'>,
  { path, base = '.' }: { path: string; base?: string },
) {
  const { rows, problems } = await readWorkOrderTable(resolve(base, path))
  const attempt = <Result>({ line }: WorkOrderRow, work: () => Result) =>
    onUserError(work, (error) => void problems.push({ line, error }))

  return workspace.transaction(() => {
    const caseOf = caseFinder(workspace)
    const filled = rows.filter(({ order, status, note }) => order || note || status !== 'new')
    const matches = filled.flatMap((row) => attempt(row, () => ({ row, known: caseOf(row) })) ?? [])
    const byCase = Map.groupBy(matches, ({ known }) => known)
    const updated = []
    let unchanged = rows.length - filled.length
    for (const { row, known } of matches) {
      const rivals = byCase.get(known)!.map((one) => one.row)
      const edit = attempt(row, () => editOf(workspace, known, row, rivals))
      if (!edit) continue
      const { number, asset, workOrder: before } = known
      const isEdited = editCase(workspace, edit)
      const note = row.note && keepNote(workspace, number, row.note)
      if (isEdited || note) {
        const { workOrder = before, progress = known.progress } = edit
        const replaced = workOrder === before ? null : before
        Object.assign(known, { workOrder, progress })
        updated.push({ number, asset: asset.name, workOrder, progress, replaced, note })
      } else unchanged++
    }
    const unknown = new Set(matches.flatMap(({ row }) => row.unknownStatus ?? []))
    return {
      updated,
      unchanged,
      rejected: problems
        .sort((a, b) => a.line - b.line)
        .map(({ line, error }) => ({ line, reason: `${error.reason} ${error.remedy}` })),
      notes: [...unknown]
        .slice(0, 10)
        .map((word) => `The status ${quote(word)} is not known, so it was passed over.`),
    }
  })
}

const onOneLine = (text: string) =>
  clipped(text.replace(/\p{Cc}/gu, ' '), MOST_CASE_CHARACTERS).trim()

/** Null where the history has it already: from an earlier list, or as a closing's own note. */
function keepNote(workspace: Workspace, number: number, text: string): string | null {
  const note = onOneLine(text)
  const entry = `Note from the list of work orders: ${note}`
  const isKnown = caseLog(workspace, number).some(
    (one) => one.text === entry || one.text.replace(/\s+/g, ' ').endsWith(`. ${note}`),
  )
  if (isKnown || !note) return null
  logCase(workspace, number, entry)
  return note
}

function caseFinder(workspace: Workspace) {
  const assets = new Map(listAssets(workspace).map((asset) => [asset.id, asset]))
  const cases = listCases(workspace, [...assets.keys()]).map((one): Known => ({
    ...one,
    asset: assets.get(one.assetId)!,
  }))
  const byNumber = new Map(cases.map((one) => [one.number, one]))
  const byOrder = Map.groupBy(cases, ({ workOrder }) => keyOf(workOrder))
  const byAsset = Map.groupBy(cases, ({ asset }) => asset)
  const byTag = Map.groupBy(assets.values(), ({ tag }) => keyOf(tag))
  const byName = Map.groupBy(assets.values(), ({ name }) => keyOf(name))

  /** A maintenance system calls a tag its "asset", and may have names of its own for the machines. */
  function assetsNamed({ tag, asset }: WorkOrderRow): Asset[] {
    if (tag) return byTag.get(keyOf(tag)) ?? byName.get(keyOf(tag)) ?? []
    return [...new Set([byName, byTag].flatMap((map) => map.get(keyOf(asset)) ?? []))]
  }

  function numbered(row: WorkOrderRow, number: number): Known {
    const known = byNumber.get(number)
    if (!known || (row.reference && row.reference !== referenceOf(known))) {
      throw new UserError(
        known ? `Its case ${number} is not this workspace’s.` : `There is no case ${number}.`,
        'Read the list into the workspace that it came from.',
      )
    }
    // The reference settles it for an asset that has been renamed since, but not against another's name.
    const named = (row.tag ?? row.asset) ? assetsNamed(row) : [known.asset]
    if (named.includes(known.asset) || (row.reference && named.length === 0)) return known
    if (named.length === 0 && !known.asset.tag && isSame(row.asset, known.asset.name)) return known
    throw new UserError(
      `Case ${number} is of ${quote(known.asset.name)}, not of ${quote((row.tag ?? row.asset)!)}.`,
      'Check the case’s number.',
    )
  }

  function unnumbered(row: WorkOrderRow): Known {
    const subject = row.tag ?? row.asset
    const named = subject ? assetsNamed(row) : null
    const holders = (row.order ? (byOrder.get(keyOf(row.order)) ?? []) : []).filter(
      ({ asset }) => named?.includes(asset) ?? true,
    )
    if (holders.length === 1) return holders[0]
    const refusal = (reason: string) => new UserError(reason, 'Give the row its case’s number.')
    if (!named) throw refusal('The row names no case, tag or asset.')
    if (named.length !== 1) {
      const count = named.length === 0 ? 'No asset has' : 'Several assets have'
      throw refusal(`${count} the tag or name ${quote(subject!)}.`)
    }
    const open = byAsset.get(named[0])?.filter(({ status }) => status === 'open') ?? []
    if (open.length !== 1) {
      const count = open.length === 0 ? 'no open case' : `${open.length} open cases`
      throw refusal(`${quote(subject!)} has ${count}.`)
    }
    // The system's export also holds the machine's other jobs.
    const [{ number, workOrder, cameBack }] = open
    if (workOrder && row.order && !cameBack)
      throw refusal(`Case ${number} has work order ${quote(workOrder)} already.`)
    return open[0]
  }

  return (row: WorkOrderRow) => (row.number === null ? unnumbered(row) : numbered(row, row.number))
}

/** A list may be older than what is stored, so it never sets a case back, and an empty cell erases nothing. */
function editOf(
  workspace: Workspace,
  known: Known,
  { order, status }: WorkOrderRow,
  rivals: WorkOrderRow[],
): CaseEdit {
  const { number } = known
  const isHeld = (one: string | null) => one === null || isSame(one, known.workOrder)
  if (status === 'cancelled') {
    const isUndone = order && isHeld(order) && known.status === 'open'
    return isUndone ? { number, workOrder: null, progress: 'accepted' } : { number }
  }
  const further = (step: CaseProgress) =>
    STEPS[Math.max(...[step, status].map((one) => STEPS.indexOf(one)))]
  // The order of a repair that failed still reads as done.
  if (isHeld(order))
    return {
      number,
      progress: known.cameBack && known.progress === 'new' ? 'new' : further(known.progress),
    }

  if (hadWorkOrder(workspace, number, order!)) {
    throw new UserError(
      `${quote(order!)} is an earlier work order of case ${number}.`,
      'If it holds again, type it on the case.',
    )
  }
  const other = rivals.find(
    (one) => one.status !== 'cancelled' && !isHeld(one.order) && !isSame(one.order, order),
  )
  if (other) {
    throw new UserError(
      `Line ${other.line} gives case ${number} another work order.`,
      'Keep the one that is for this case.',
    )
  }
  return { number, workOrder: order, progress: further('ordered') }
}
