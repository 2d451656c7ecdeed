import { extname } from 'node:path'
import { timeInText } from '../../formats/file-time.ts'
import type { FileAnswer, InboxRule, StatedReading } from '../../vocabulary.ts'
import { statedText } from '../../vocabulary.ts'
import type { PlannedFile } from '../import/plan.ts'
import { SHAPES, type Words } from './pattern.ts'
import { ask, type Query } from './place.ts'
import type { ScannedRecord } from './scan.ts'

type Lack = ScannedRecord['lacks'][number]

const LACKS: Record<Lack, string> = {
  unit: 'the unit',
  rateHz: 'the sample rate',
  scaling: 'whether the amplitudes are RMS or peak',
  dateOrder: 'whether the day or the month comes first',
}
const MOST_NAMED = 3
const anyOf = new Intl.ListFormat('en-GB', { type: 'disjunction' })

export function readingQuery(scope: string, lacks: Lack[]): Query {
  const what = anyOf.format(lacks.map((one) => LACKS[one]))
  return { ...ask('reading', `The ${scope} do not state ${what}.`, scope), lacks }
}

export function statedOf(rules: InboxRule[], scope: string): StatedReading {
  const isIts = ({ word }: InboxRule) => word.toLowerCase() === scope.toLowerCase()
  return rules.filter((rule) => rule.kind === 'reading').find(isIts)?.reading ?? {}
}

/** What is stated of some files holds only for their like, so another instrument's are asked about. */
function describeFiles(path: string, { channels }: ScannedRecord, pattern?: string): string {
  const bare = channels.filter(({ kind }) => kind === null)
  const names = (bare.length > 0 ? bare : channels).map(
    ({ name }) => `"${name.replace(/\d{2,}/g, '#')}"`,
  )
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : ''
  return [
    extname(path).slice(1).toUpperCase(),
    'files',
    names.length > 0 && `with ${names.slice(0, MOST_NAMED).join(', ')}${more}`,
    pattern && `that fit ${pattern}`,
  ]
    .filter(Boolean)
    .join(' ')
}

const UNDATED = ask('undated', 'Neither the file nor its name gives a day with its year.')

/** The file's row with its unit, rate and time, and the questions where one of them is missing. */
export function howToRead(
  listed: PlannedFile,
  record: ScannedRecord,
  rules: InboxRule[],
  path: { pattern: string; words: Words } | undefined,
  answer: Partial<FileAnswer>,
) {
  const scope = describeFiles(listed.path, record, path?.pattern)
  const stated = statedOf(rules, scope)
  const hasTime =
    record.kind === 'log' ||
    record.lacks.includes('dateOrder') ||
    (listed.time ?? record.time) !== null
  const { day, clock } = (!hasTime && SHAPES.date.exec(path?.words.date ?? '')?.groups) || {}
  const needsOrder = Boolean(day) && timeInText(day, clock) === 'order'
  const { row, open, given } = fillIn(listed, record, { scope, stated, needsOrder })
  const queries = open ? [open] : []
  const inPath = day ? timeInText(day, clock, stated.dateOrder) : null
  if (hasTime || inPath === 'order') return { row, queries, given }
  const time = inPath ?? answer.time
  if (time === undefined) queries.push(UNDATED)
  return { row: { ...row, time: time ?? null, isOnlyDated: true }, queries, given }
}

interface Stating {
  scope: string
  stated: StatedReading
  /** The date in its path could be read either way. */
  needsOrder: boolean
}

/**
 * Fills in only what the file and its manifest lack. `open` asks for what is still missing, and
 * `given` says what was filled in.
 */
function fillIn(listed: PlannedFile, record: ScannedRecord, stating: Stating) {
  const { scope, stated, needsOrder } = stating
  const columns = unnamedColumns(record)
  const inManifest = {
    unit: listed.unit && !columns,
    rateHz: listed.rateHz,
    scaling: false,
    dateOrder: record.kind !== 'log' && listed.time,
  }
  const all = new Set<Lack>([...record.lacks, ...(needsOrder ? (['dateOrder'] as const) : [])])
  const lacks = [...all].filter((what) => !inManifest[what])
  const take = <What extends Lack>(what: What) => (lacks.includes(what) ? stated[what] : undefined)
  const channels = lacks.includes('unit') ? stated.channels : undefined
  const reading = { channels, scaling: take('scaling'), dateOrder: take('dateOrder') }
  const used = {
    ...reading,
    rateHz: take('rateHz'),
    unit: channels || columns ? undefined : take('unit'),
  }
  const missing = lacks.filter((what) => !(used[what] ?? (what === 'unit' && channels)))
  const filled = lacks.filter((what) => !missing.includes(what))
  const row: PlannedFile = {
    ...listed,
    record: record.record,
    unit: used.unit ?? listed.unit,
    rateHz: used.rateHz ?? listed.rateHz,
    reading,
  }
  const queryOn = (some: Lack[]): Query => ({
    ...readingQuery(scope, some),
    unnamedColumns: columns,
  })
  const reason = `The ${scope} are read as stated: ${statedText(used)}.`
  return {
    row,
    open: missing.length > 0 ? queryOn(missing) : undefined,
    given: filled.length > 0 ? { ...queryOn(filled), reason } : undefined,
  }
}

function unnamedColumns({ channels }: ScannedRecord): number[] | undefined {
  const areUnnamed = channels.every(({ name, source }) => name === `column ${source}`)
  return areUnnamed && channels.length > 1 ? channels.map(({ source }) => source) : undefined
}
