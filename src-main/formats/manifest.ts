import { dirname, resolve } from 'node:path'
import Papa from 'papaparse'
import { UserError } from '../user-error.ts'
import { WAVEFORM_KINDS } from '../vocabulary.ts'
import type { DateOrder, Level, Unit, WaveformKind } from '../vocabulary.ts'
import { openFile, textBlocks, type File } from './file.ts'
import { parseLevel } from './level.ts'
import { checkLimit } from './limits.ts'
import { markFinder, readQuantity, type NumberColumn } from './manifest-numbers.ts'
import { readTimeColumn, type TimeCell } from './manifest-times.ts'
import { checkName } from './name.ts'
import { quote } from './number.ts'
import { splitLabel, withoutFormulaGuard } from './text/labels.ts'
import { sheetText } from './text/sheet-text.ts'
import { withZone } from './time.ts'
import { checkUnit, parseUnit } from './units.ts'

export interface ManifestRow {
  /** As written. */
  file: string
  path: string
  /** From 1, in a route collector's export. */
  record?: number
  asset: string | null
  /** The measuring point that the file was recorded at. */
  sensor: string | null
  unit: Unit | null
  time: number | null
  /** It has a `date` but no `time`, which does not show that two files were recorded together. */
  isOnlyDated: boolean
  rateHz: number | null
  rpm: number | null
  load: number | null
  level: Level | null
  condition: string | null
  group: string | null
  /** Rows that share one form a measurement, whatever their times. */
  capture: string | null
  /** Of each of the file's channels. */
  kinds: WaveformKind[]
}

export interface Manifest {
  rows: ManifestRow[]
  rejected: { file: string; reason: string }[]
  /** What was passed over. */
  notes: string[]
}

/** The asset that the user has named beside a manifest. */
export interface NamedAsset {
  asset?: string
  /** The rows of other assets are left out. */
  isOnlyAsset?: boolean
}

/** Only in the manifest that comes with exported waveforms. */
const OWN_COLUMNS = ['millwright measurement', 'millwright kinds'] as const
const COLUMNS = [
  'file',
  'asset',
  'sensor',
  'unit',
  'time',
  'date',
  'rate',
  'rpm',
  'load',
  'level',
  'condition',
  'group',
  ...OWN_COLUMNS,
] as const
type Column = (typeof COLUMNS)[number]

/** Other headers for a column. Each counts only where the column's own is missing. */
const SYNONYMS: Partial<Record<Column, RegExp>> = {
  sensor: /^(((measuring|measurement)[ _])?point|viewpoint|camera)$/,
  time: /^((start[ _]?)?(time[ _]?stamp|date[ _/]?time)|start[ _]?time|(recorded|measured|taken)([ _](at|on))?|(uhr)?zeit)$/,
  date: /^((start|recording|measurement|acquisition)[ _]date|datum)$/,
}

/** Tab comes first, so that a lone `file` column keeps the commas and spaces in its names. */
const SEPARATORS = ['\t', ',', ';', '|', ' ']
const LINES_ABOVE_HEADER = 100
/** What people, and R, write for an empty cell. */
const NOT_KNOWN = /^(NA|[Nn]\/[Aa]|[-–])$/

interface Row {
  line: number
  cells: string[]
}

/** What the rows of one manifest have in common. */
interface Table {
  folder: string
  width: number
  cellOf(row: Row, column: Column): string
  numberOf(row: Row, column: NumberColumn): number | null
}

export async function readManifest(
  path: string,
  dateOrder?: DateOrder,
  { asset, isOnlyAsset }: NamedAsset = {},
): Promise<Manifest> {
  const file = openFile(path)
  checkLimit(file.size, 'bytes of manifest')
  const { separator, header, body } = splitTable(await textOf(file))
  const labels = header.cells.map(splitLabel)
  const places = placesOf(header)
  const cellOf = (row: Row, column: Column) => {
    const cell = row.cells[places[column]] ?? ''
    return NOT_KNOWN.test(cell) ? '' : cell
  }
  const notes: string[] = []
  const cellsOf = (column: Column) => body.map((row) => cellOf(row, column))
  const units = cellsOf('unit').filter(Boolean)
  if (units.length > 0 && !areMeasuringUnits(units)) {
    places.unit = -1
    notes.push(
      `The manifest's "unit" column was passed over: it holds no known unit of measurement, but text such as ${quote(units[0])}.`,
    )
  }
  const [first, ...others] = cellsOf('asset')
  if (asset && first && others.every((other) => isSameName(other, first))) {
    places.asset = -1
    if (!isSameName(first, asset))
      notes.push(`The manifest's only asset, ${quote(first)}, was taken for "${asset}".`)
  }
  const isByProgram = isWorkbook(file) || places['millwright measurement'] >= 0
  const markIn = markFinder(cellsOf, isByProgram ? '.' : null, separator === ',')
  const table: Table = {
    folder: dirname(path),
    width: header.cells.length,
    cellOf,
    numberOf: (row, column) =>
      readQuantity(cellOf(row, column), column, {
        unit: labels[places[column]]?.unit,
        markOf: markIn(column),
      }),
  }
  const zone = /^(utc|gmt)$/i.test((labels[places.time] ?? labels[places.date])?.unit ?? '')
    ? 'Z'
    : ''
  const timeOf = (row: Row) => withZone(withDate(cellOf(row, 'time'), cellOf(row, 'date')), zone)
  const times = readTimeColumn(
    body.map((row) => ({ line: row.line, text: timeOf(row) })),
    dateOrder,
  )
  const manifest: Manifest = { rows: [], rejected: [], notes }
  const isLeftOut = (row: Row) =>
    asset && isOnlyAsset && !isSameName(cellOf(row, 'asset') || asset, asset)
  const leftOut = body.filter(isLeftOut).length
  if (leftOut === body.length) {
    throw new UserError(`None of its rows is for "${asset}".`, 'Check its column of assets.')
  }
  if (leftOut > 0) notes.push(`Rows of other assets than "${asset}" were left out: ${leftOut}.`)
  body.forEach((row, index) => {
    if (isLeftOut(row)) return
    try {
      manifest.rows.push(readRow(row, times[index], table))
    } catch (error) {
      if (!(error instanceof UserError)) throw error
      const reason = `Line ${row.line} of the manifest: ${error.message}`
      manifest.rejected.push({ file: cellOf(row, 'file') || `line ${row.line}`, reason })
    }
  })
  return manifest
}

const isSameName = (a: string, b: string) =>
  readName(a)?.toLowerCase() === readName(b)?.toLowerCase()

/** A plant has units too, such as "Building 3". Beside a "B", "A" is one of those. */
function areMeasuringUnits(cells: string[]): boolean {
  return cells.every(parseUnit) || cells.some((cell) => cell !== 'A' && parseUnit(cell))
}

const isWorkbook = ({ head }: File) => head.toString('latin1', 0, 4) === 'PK\x03\x04'

/** Of a workbook, the first sheet that has a column of files. */
async function textOf(file: File): Promise<string> {
  if (!isWorkbook(file)) return [...textBlocks(file)].join('')
  const { readSheets } = await import('./xlsx/sheets.ts')
  const listsFiles = (row: string[]) => row.some((cell) => columnName(cell) === 'file')
  const sheets = readSheets(file)
  const sheet = sheets.find(({ rows }) => rows.slice(0, LINES_ABOVE_HEADER).some(listsFiles))
  return [...sheetText(sheet?.rows ?? [])].join('')
}

/** The header is the row, under any separator, that names `file` and the most other columns. */
function splitTable(text: string): { separator: string; header: Row; body: Row[] } {
  const opening = text.split('\n', LINES_ABOVE_HEADER).join('\n')
  const [best] = SEPARATORS.flatMap((separator) =>
    splitRows(opening, separator).rows.map((header) => {
      const names = header.cells.map(columnName)
      const known = COLUMNS.filter((column) => names.includes(column))
      const isTitle = separator === ' ' && known.length < 2
      return { separator, header, score: known[0] === 'file' && !isTitle ? known.length : 0 }
    }),
  ).sort((a, b) => b.score - a.score)
  if (!best?.score) {
    throw new UserError(
      'The manifest has no column headed "file".',
      `Save it as CSV with a header row of "file" and any of ${COLUMNS.slice(1, -OWN_COLUMNS.length).join(', ')}.`,
    )
  }
  const { rows, brokenLine } = splitRows(text, best.separator)
  if (brokenLine !== null) {
    throw new UserError(`Line ${brokenLine} has a stray quotation mark.`, 'Close or remove it.')
  }
  const body = rows.filter(({ line }) => line > best.header.line)
  if (body.length > 0 && isUnitRow(body[0], best.header))
    best.header = withUnits(best.header, body.shift()!)
  if (body.length === 0) {
    throw new UserError('The manifest lists no files.', 'Add a row for each file.')
  }
  return { ...best, body }
}

/** A row of units, unlike a row of data, names no file and holds no digit. */
function isUnitRow({ cells }: Row, header: Row): boolean {
  return /^(-?|[([].*[)\]])$/.test(cells[placesOf(header).file] ?? '') && !/\d/.test(cells.join())
}

function withUnits({ line, cells }: Row, units: Row): Row {
  const unitOf = (index: number) => units.cells[index]?.replace(/[()[\]]/g, '')
  return {
    line,
    cells: cells.map((cell, at) => (unitOf(at) ? `${columnName(cell)} (${unitOf(at)})` : cell)),
  }
}

/** The rows that hold anything, each with the line on which it starts. */
function splitRows(text: string, delimiter: string): { rows: Row[]; brokenLine: number | null } {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n' })
  let next = 1
  const rows = data.map((fields) => {
    const line = next
    next += fields.join('').split('\n').length
    const cells = fields.map((field) => field.trim().replace(/^"(.*)"$/, '$1'))
    return { line, cells: delimiter === ' ' ? cells.filter(Boolean) : cells }
  })
  const brokenLine = errors.length > 0 ? (rows[errors[0].row ?? 0]?.line ?? 1) : null
  return { rows: rows.filter(({ cells }) => cells.some(Boolean)), brokenLine }
}

const columnName = (label: string) => splitLabel(label).name.toLowerCase()

/** Each column's index, or -1. */
function placesOf({ cells, line }: Row): Record<Column, number> {
  const names = cells.map(columnName)
  const twice = COLUMNS.find((column) => names.indexOf(column) !== names.lastIndexOf(column))
  if (twice) throw new UserError(`Line ${line} has two "${twice}" columns.`, 'Remove one of them.')
  const places = COLUMNS.map((column) => [
    column,
    names.includes(column)
      ? names.indexOf(column)
      : names.findIndex((name) => SYNONYMS[column]?.test(name)),
  ])
  return Object.fromEntries(places) as Record<Column, number>
}

/** A clock time alone takes its day from a `date` column. A workbook gives a date as its midnight. */
function withDate(time: string, date: string): string {
  const day = date.replace(/ 00:00:00$/, '')
  return day && /^\d\d?:/.test(time) ? `${day} ${time}` : time || day
}

function readRow(row: Row, time: TimeCell, table: Table): ManifestRow {
  const cell = (column: Column) => table.cellOf(row, column)
  const number = (column: NumberColumn) => table.numberOf(row, column)
  if (row.cells.slice(table.width).some(Boolean)) {
    throw new UserError(
      'The row has more cells than the header.',
      'Put quotation marks around a value that holds the separator.',
    )
  }
  if (cell('file') === '') throw new UserError('The row names no file.', 'Name one, or remove it.')
  if (time instanceof UserError) throw time
  return {
    file: cell('file'),
    path: resolve(table.folder, cell('file').replaceAll('\\', '/')),
    asset: cell('asset') ? checkName(cell('asset'), 'asset') : null,
    sensor: cell('sensor') ? checkName(cell('sensor'), 'sensor') : null,
    unit: cell('unit') ? checkUnit(cell('unit')) : null,
    time,
    isOnlyDated: cell('time') === '',
    rateHz: number('rate'),
    rpm: number('rpm'),
    load: number('load'),
    level: cell('level') ? parseLevel(cell('level')) : null,
    condition: readName(cell('condition')),
    group: readName(cell('group')),
    capture: cell('millwright measurement') || null,
    kinds: cell('millwright kinds')
      .split(' ')
      .flatMap((word) => WAVEFORM_KINDS.filter((kind) => kind === word)),
  }
}

/** Names that look alike must be alike, or one class would become two. */
function readName(text: string): string | null {
  const name = withoutFormulaGuard(text)
    .normalize('NFC')
    .replace(/[\s\p{Cc}]+/gu, ' ')
  return name.trim() || null
}
