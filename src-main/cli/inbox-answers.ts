import type { Command } from 'commander'
import type { Api } from '../api/contract.ts'
import { checkUnit } from '../formats/units.ts'
import { UserError } from '../user-error.ts'
import { asNamed, DATE_ORDERS, SCALINGS } from '../vocabulary.ts'
import type { InboxAnswer, InboxQuestion, StatedReading } from '../vocabulary.ts'
import { choiceOption, numberOption, readingFrom, repeated, timeOption } from './options.ts'
import type { ReadingOptions } from './options.ts'

export interface AnswerOptions extends ReadingOptions {
  pattern?: string[]
  assign?: string[]
  assignSensor?: string[]
  assignFile?: string[]
  newAsset?: string[]
  newSensor?: string[]
  addNew?: boolean
  ignore?: string[]
  ignoreFile?: string[]
  trust?: 'header' | 'path'
  unit?: string
  date?: number
  undated?: boolean
}

export const withAnswers = (command: Command) =>
  command
    .option('--pattern <pattern>', 'confirm one, such as "{area}/{asset}/{sensor}_*"', repeated)
    .option('--assign <WORD=ASSET>', 'the asset that a name in the files means', repeated)
    .option('--assign-sensor <[ASSET:]WORD=SENSOR>', 'the sensor that a name means', repeated)
    .option('--assign-file <FILE=[ASSET][:SENSOR]>', 'whose one file is', repeated)
    .option('--new-asset <name>', 'add this asset', repeated)
    .option('--new-sensor <name>', 'let any asset gain this sensor', repeated)
    .option('--add-new', 'add every unknown asset and sensor as the files name it')
    .option('--ignore <word>', 'always leave out this unknown asset’s or sensor’s files', repeated)
    .option('--ignore-file <file>', 'leave this file out', repeated)
    .addOption(choiceOption('--trust <which>', 'where the two disagree', ['header', 'path']))
    .option('--unit <unit>', 'of the files that give none')
    .addOption(numberOption('--rate <hz>', 'the sample rate of the files that give none'))
    .option('--channel <SOURCE=NAME:KIND:UNIT>', 'in place of --unit, column by column', repeated)
    .addOption(choiceOption('--scaling <of>', 'of spectra that do not say', Object.keys(SCALINGS)))
    .addOption(choiceOption('--date-order <order>', 'of dates such as 03/04/2024', DATE_ORDERS))
    .addOption(timeOption('--date <time>', 'of the files that have none').conflicts('undated'))
    .option('--undated', 'store such files with no date')

/** One answer may bring up the next question: an asset, then its sensors, then their dates. */
const MOST_ROUNDS = 5

/** What the options state outright, and what they say to the questions that the files raise. */
export async function answersFrom(api: Api, files: { paths: string[] }, options: AnswerOptions) {
  const answers = statedAnswers(options)
  const { rateHz, dateOrder, scaling, channels } = await readingFrom(options)
  const unit = options.unit === undefined ? undefined : checkUnit(options.unit)
  const reading = { rateHz, dateOrder, scaling, channels, unit }
  const { addNew, trust, date, undated } = options
  if ([addNew, trust, date, undated, ...Object.values(reading)].every((one) => !one)) return answers
  const given = new Set<string>()
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const { questions, stated } = await api.inbox.preview({ files, answers })
    const fresh = [...stated, ...questions]
      .flatMap((question) => answerTo(question, options, reading) ?? [])
      .filter((answer) => !given.has(JSON.stringify(answer)))
    if (fresh.length === 0) break
    for (const answer of fresh) given.add(JSON.stringify(answer))
    answers.push(...fresh)
  }
  return answers
}

function answerTo(
  question: InboxQuestion,
  { addNew, trust, date, undated }: AnswerOptions,
  stated: StatedReading,
): InboxAnswer | undefined {
  const { kind, word, files, sources, lacks = [] } = question
  if (trust && sources?.includes(trust)) return { file: { files, trusts: trust } }
  if (kind === 'undated' && (date ?? undated)) return { file: { files, time: date ?? null } }
  if (kind !== 'reading') return addNew ? asNamed(question) : undefined
  const keys = lacks.flatMap((key) => (key === 'unit' ? ([key, 'channels'] as const) : key))
  const given = keys.filter((key) => stated[key]).map((key) => [key, stated[key]])
  if (given.length === 0) return undefined
  return { rule: { kind, word, reading: Object.fromEntries(given) } }
}

function statedAnswers(options: AnswerOptions): InboxAnswer[] {
  const each = (texts: string[] = [], answerOf: (text: string) => InboxAnswer) =>
    texts.map(answerOf)
  return [
    ...each(options.newAsset, (newAsset) => ({ newAsset })),
    ...each(options.newSensor, (newSensor) => ({ newSensor })),
    ...each(options.pattern, (word) => ({ rule: { kind: 'pattern', word } })),
    ...each(options.ignore, (word) => ({ rule: { kind: 'ignore', word } })),
    ...each(options.ignoreFile, (file) => ({ file: { files: [file], isIgnored: true } })),
    ...each(options.assign, (text) => {
      const [word, asset] = sidesOf(text, '--assign "P-101 pump=Feed pump"')
      return { rule: { kind: 'asset', word, asset } }
    }),
    ...each(options.assignSensor, (text) => {
      const [left, sensor] = sidesOf(text, '--assign-sensor "Feed pump:MIH=M1H"')
      const [, asset, word] = /^(?:(.+):)?(.+)$/.exec(left)!
      return { rule: { kind: 'sensor', word, asset, sensor } }
    }),
    ...each(options.assignFile, (text) => {
      const [file, right] = sidesOf(text, '--assign-file "October/a.csv=Feed pump:M1H"')
      const [, asset, sensor] = /^(.*?)(?::([^:]+))?$/.exec(right)!
      return { file: { files: [file.replaceAll('\\', '/')], asset: asset || undefined, sensor } }
    }),
  ]
}

function sidesOf(text: string, example: string): [string, string] {
  const [, left, right] = /^(.+)=(.+)$/.exec(text) ?? []
  if (left) return [left.trim(), right.trim()]
  throw new UserError(`"${text}" is no assignment.`, `Write it like ${example}.`)
}
