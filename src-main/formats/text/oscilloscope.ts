import { isNumber } from '../number.ts'
import { secondsIn } from '../units.ts'
import { filledWidth, splitCells, type Separator } from './cells.ts'
import type { Label } from './labels.ts'
import { readProperties, type Property } from './properties.ts'

/** What stands above or beside an oscilloscope's samples, where that is no ordinary header. */
export interface ScopeHeader {
  /** One a column. A column of settings has neither name nor unit. */
  labels: Label[]
  linesAbove: number
  properties: Property[]
  /** How many columns at the left hold settings. */
  columnsBeside: number
}

/** The settings stand within these lines. */
const SETTING_LINES = 40
const TITLE_LINES = 10
const SETTING_COLUMNS = 3
const NO_LABEL: Label = { name: '', unit: null }

export function findScopeHeader(lines: string[], separator: Separator): ScopeHeader | null {
  const rows = lines
    .slice(0, SETTING_LINES)
    .map((line) => splitCells(line, separator))
    .map((cells) => cells.slice(0, filledWidth(cells)))
  // A spreadsheet or a person may have put lines above the header.
  for (let skipped = 0; skipped < TITLE_LINES; skipped++) {
    const rest = rows.slice(skipped)
    const header = withAxis(rest) ?? withIncrement(rest) ?? withStepInHeader(rest)
    if (!header) continue
    const above = lines.slice(0, skipped).flatMap((line) => readProperties(line, separator))
    const properties = [...above, ...header.properties]
    return { ...header, linesAbove: skipped + header.linesAbove, properties, columnsBeside: 0 }
  }
  return withSettings(rows)
}

const stepOf = (seconds: string): Property[] => [{ key: 'step', value: `${seconds} s` }]

/** Keysight: "x-axis,1,2" over "second,Volt,Volt". Its first rows may be times without samples. */
function withAxis(rows: string[][]) {
  const [names = [], units = []] = rows
  if (names[0] !== 'x-axis' || !secondsIn(units[0] ?? '')) return null
  const labels = names.map((name, at) => ({
    name: name.replace(/^\d$/, 'CH$&'),
    unit: units[at] ?? null,
  }))
  const first = rows.findIndex((cells, line) => line >= 2 && cells.length > 1)
  return { labels, linesAbove: Math.max(2, first), properties: [] }
}

/** Rigol: "X,CH1,Start,Increment" over "Sequence,Volt,-1e0,5e-4". Its first column counts. */
function withIncrement([names = [], units = []]: string[][]) {
  if (names.slice(-2).join() !== 'Start,Increment' || units.length !== names.length) return null
  const labels = names.slice(0, -2).map((name, at): Label => ({ name, unit: units[at] }))
  if (units[0] === 'Sequence') labels[0] = { name: 'Sample', unit: null }
  return { labels, linesAbove: 2, properties: stepOf(units.at(-1)!) }
}

/** Later Rigols: "Time(s),CH1V", or "CH1V,t0 =-1e0,tInc = 5e-4". */
function withStepInHeader([cells = []]: string[][]) {
  const step = /^tInc ?= ?(\S+?)s?$/.exec(cells.at(-1) ?? '')?.[1]
  const names = step ? cells.slice(0, -2) : cells
  const labels = names.flatMap((text): Label | [] => {
    const [, name, unit] = /^(CH\d|Time)\(?(m?V|A|s)\)?$/.exec(text) ?? []
    return name ? { name, unit } : []
  })
  if (!labels.some(({ name }) => name !== 'Time') || labels.length < names.length) return null
  return { labels, linesAbove: 1, properties: step ? stepOf(step) : [] }
}

/** Tektronix and Siglent: lines such as "Vertical Units,V", above the samples or to their left. */
function withSettings(rows: string[][]) {
  const rowOf = (key: RegExp) => rows.find(([first = '']) => key.test(first))
  const lengthRow = rowOf(/^Record Length$/i)
  if (!lengthRow || !rowOf(/^Sample Interval$/i)) return null
  const isBeside = lengthRow.length > SETTING_COLUMNS && !isNumber(lengthRow[SETTING_COLUMNS - 1])
  const columnsBeside = isBeside && rows.at(-1)![0] === '' ? SETTING_COLUMNS : 0
  /** One for each channel. Siglent writes "CH1:V CH2:V". */
  const setting = (key: RegExp) =>
    (rowOf(key) ?? [])
      .slice(1, columnsBeside ? 2 : undefined)
      .flatMap((cell) => cell.split(/ +(?=\w+:)/))
      .map((cell) => cell.replace(/^\w+: */, ''))
      .filter((cell) => cell && !key.test(cell))
  const isSamples = (cells: string[]) => cells.slice(columnsBeside).filter(isNumber).length > 1
  const linesAbove = rows.findIndex((cells) => isSamples(cells) && isNumber(cells[columnsBeside]))
  const width = rows.at(-1)!.length - columnsBeside
  if (linesAbove < 0 || (columnsBeside > 0 && width !== 2)) return null
  const [axis = '', ...above] = rows[linesAbove - 1]?.slice(columnsBeside) ?? []
  const timeUnit = [axis, ...setting(/^Horizontal Units$/i), 's'].find(secondsIn)!
  const [sources, units] = [setting(/^Source$/i), setting(/^Vertical Units$/i)]
  // A spectrum or a histogram has another axis.
  if (setting(/^Horizontal Units$/i).some((unit) => !secondsIn(unit))) return null
  const isNamedAbove = /^time$/i.test(axis)
  if (!isNamedAbove && !secondsIn(axis) && columnsBeside === 0) return null
  const channels = Array.from({ length: Math.max(1, width - 1) }, (_, at) => ({
    name: (isNamedAbove ? above : sources)[at] ?? '',
    unit: units[at] ?? (isNamedAbove ? null : (above[at] ?? null)),
  }))
  const settings = Array<Label>(columnsBeside).fill(NO_LABEL)
  return {
    labels: [...settings, { name: 'Time', unit: timeUnit }, ...channels],
    linesAbove,
    properties: [],
    columnsBeside,
  }
}
