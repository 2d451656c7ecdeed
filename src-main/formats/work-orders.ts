import { onUserError, UserError } from '../user-error.ts'
import type { CaseProgress } from '../vocabulary.ts'
import { headerWords, readHeadedTable, type TableRow } from './headed-table.ts'
import { name } from './name.ts'
import { quote } from './number.ts'
import { withoutFormulaGuard } from './text/labels.ts'

const NUMBER = '( no| nr| num| number| id)?'

/** The work list's own headers, and those that maintenance systems commonly write. */
const COLUMNS = {
  'work order': [`work ?order${NUMBER}`, `w ?o${NUMBER}|wonum`, `order${NUMBER}`],
  case: [`(millwright )?case${NUMBER}`],
  reference: ['(external |millwright )?ref(erence)?'],
  tag: [
    `((asset|equipment) )?tag${NUMBER}`,
    'assetnum|(asset|equipment) (no|nr|num|number|id|code)',
    'functional loc(ation)?|floc',
  ],
  asset: ['asset( name)?', '(machine|equipment)( name)?'],
  progress: ['progress'],
  status: ['(work ?order|wo|order) (status|state)', 'status|state', 'system status'],
  note: ['notes?'],
  description: ['(work ?order |wo |order )?description|short text'],
}

type Column = keyof typeof COLUMNS

export type OrderStatus = CaseProgress | 'cancelled'

/** Each pattern is of a whole cell, so that "not completed" is not taken for done. */
const STATUSES: [OrderStatus, RegExp][] = [
  ['cancelled', /^(cancell?ed|can|rejected|void(ed)?|deleted)$/],
  ['done', /^((work )?(done|completed?)|comp|closed?|finished|(teco|clsd)( \w+)*)$/],
  ['ordered', /^((work )?ordered|approved|appr|planned|scheduled|released|assigned|issued)$/],
  ['ordered', /^(created|started|in progress|inprg|on hold|wappr|wmatl|wsch|(crtd|rel)( \w+)*)$/],
  ['accepted', /^accepted$/],
  ['new', /^(new|open|)$/],
]

export interface WorkOrderRow {
  line: number
  order: string | null
  /** The furthest that its cells state. */
  status: OrderStatus
  /** A status that is none of the known words. */
  unknownStatus: string | null
  note: string | null
  /** What names its case. */
  number: number | null
  reference: string | null
  tag: string | null
  asset: string | null
}

/** Reads the work list as it comes back, or a maintenance system's own export. */
export async function readWorkOrderTable(path: string) {
  const table = await readHeadedTable(path, {
    title: 'list of work orders',
    columns: COLUMNS,
    keys: ['work order'],
  })
  const rows: WorkOrderRow[] = []
  const problems: { line: number; error: UserError }[] = []
  for (const row of table.rows) {
    onUserError(
      () => rows.push(rowOf(row)),
      (error) => problems.push({ line: row.line, error }),
    )
  }
  return { rows, problems }
}

function rowOf({ line, cells, problem }: TableRow<Column>): WorkOrderRow {
  if (problem) throw problem
  const text = (column: Column) => withoutFormulaGuard(cells[column] ?? '').normalize('NFC') || null
  const mention = /\bMW(\d+)-[\dA-F]{6}\b/i.exec(`${cells.reference} ${cells.description}`)
  const stated = [text('progress'), text('status')].map((cell) => ({
    cell,
    rank: STATUSES.findIndex(([, words]) => words.test(headerWords(cell ?? ''))),
  }))
  const ranks = stated.map(({ rank }) => rank).filter((rank) => rank >= 0)
  return {
    line,
    order: orderOf(text('work order')),
    status: STATUSES[Math.min(...ranks)]?.[0] ?? 'new',
    unknownStatus: stated.find(({ rank }) => rank < 0)?.cell ?? null,
    note: text('note'),
    number: numberOf(text('case')?.normalize('NFKC') ?? null) ?? (mention && Number(mention[1])),
    reference: mention && mention[0].toUpperCase(),
    tag: text('tag'),
    asset: text('asset'),
  }
}

function orderOf(text: string | null): string | null {
  if (text === null || /^(-+|–|n\/?a|none|null|tb[ad])$/i.test(text)) return null
  if (/^\d[.,]\d+E\+\d+$|^#.*[!?]$|^#N\/A$/i.test(text)) {
    throw new UserError(
      `The work order ${quote(text)} has been spoilt by a spreadsheet.`,
      'Format its column as text, and type it again.',
    )
  }
  const { data, error } = name.safeParse(text)
  if (!error) return data
  throw new UserError(`The work order ${error.issues[0].message}.`, 'Give only its number.')
}

function numberOf(text: string | null): number | null {
  if (text === null) return null
  // A spreadsheet may group its thousands, or give it decimals.
  const [, digits] =
    /^(?:case |#)?(\d{1,9}|\d{1,3}(?:[ ,.'’]\d{3})+)(?:[.,]00?)?$/i.exec(text) ?? []
  if (digits) return Number(digits.replace(/\D/g, ''))
  throw new UserError(`${quote(text)} is not a case’s number.`, 'Give it as in the work list.')
}
