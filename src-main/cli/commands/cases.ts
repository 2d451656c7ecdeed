import { Option, type Command } from 'commander'
import type { Api } from '../../api/contract.ts'
import { counted, day, isoTime, moment } from '../../reports/wording.ts'
import { naming, UserError } from '../../user-error.ts'
import {
  CASE_OUTCOMES,
  CASE_PROGRESS,
  caseStateText,
  dueText,
  outcomeText,
  type CaseOutcome,
  type CaseProgress,
} from '../../vocabulary.ts'
import type { WorkItem } from '../../workflows/health/work-list.ts'
import type { Define, Output } from '../definer.ts'
import { choiceOption, numberOption, timeOption } from '../options.ts'
import { saveTable, tableFormatOf } from '../save.ts'
import { levelName, lines, textTable } from '../text.ts'
import { addPhotographsCommand } from './photographs.ts'

interface Options {
  asset?: string
  all?: boolean
  out?: string
  workOrders?: string
  case?: number
  progress?: CaseProgress
  diagnosis?: string
  recommendation?: string
  workOrder?: string
  close?: number
  outcome?: CaseOutcome
  found?: string
  note?: string
  repaired?: boolean
  repairedAt?: number
  reopen?: number
}

const ACTIONS = ['case', 'close', 'reopen', 'workOrders']
const alone = (option: Option) =>
  option.conflicts(ACTIONS.filter((name) => name !== option.attributeName()))

const configure = (command: Command) =>
  command
    .option('--asset <name>', 'only this machine’s')
    .option('--all', 'the closed ones too')
    .option('--out <file>', 'write them as a work list, in CSV or xlsx')
    .addOption(
      alone(new Option('--work-orders <file>', 'read work order numbers back from a table')),
    )
    .addOption(alone(numberOption('--case <n>', 'show this case, or change it with the next four')))
    .addOption(choiceOption('--progress <step>', 'its working status', Object.keys(CASE_PROGRESS)))
    .option('--diagnosis <text>', 'your own; "" removes it')
    .option('--recommendation <text>', 'your own')
    .option('--work-order <number>', 'its number in the maintenance system')
    .addOption(
      alone(
        numberOption(
          '--close <n>',
          'close a case: by default with its recorded outcome, or as a false alarm',
        ),
      ),
    )
    .addOption(choiceOption('--outcome <kind>', 'what was found', Object.keys(CASE_OUTCOMES)))
    .option('--found <fault>', 'the fault that was there, such as misalignment')
    .option('--note <text>', 'on what was found')
    .option('--repaired', 'record a repair; without one a raised machine’s case stays open')
    .addOption(
      timeOption('--repaired-at <time>', 'when it was finished').implies({ repaired: true }),
    )
    .addOption(
      alone(numberOption('--reopen <n>', 'take a closing back, with its labels and repair')),
    )

export function addCaseCommands(define: Define): void {
  define<Options>({
    usage: 'cases',
    summary: 'list the open cases, worst first; write on one, close it, or exchange the work list',
    configure,
    async run({ api, assetId: find, options }) {
      const { asset, all, out } = options
      const assetId = asset ? await find() : undefined
      // Before anything is changed, so that a mistyped name changes nothing.
      const format = out ? tableFormatOf(out) : null
      const done = await act(api, options, assetId)
      const every = await api.health.cases({ assetId, all: true })
      const cases = every.filter(({ status }) => all || status === 'open')
      const inDoubt = await api.cases.doubts({ assetId })
      const doubts = inDoubt.map(
        (one) => `In doubt: ${assetText(one)}. ${one.problem} ${one.action}`,
      )
      if (format)
        await saveTable(out!, (await api.downloads.workList({ assetId, all, format })).bytes)
      const text = lines(
        done?.text,
        ...(options.case === undefined
          ? [listText(cases, all), ...doubts, ...unfinished(every)]
          : []),
        out && `Wrote ${out}.`,
      )
      return {
        ...done,
        json: { cases: cases.map(caseJson), inDoubt, file: out, ...done?.json },
        text,
      }
    },
  })
  addPhotographsCommand(define)
}

/** Does what the options ask for besides listing. */
async function act(
  api: Api,
  options: Options,
  assetId: number | undefined,
): Promise<Output | null> {
  const { progress, diagnosis, recommendation, workOrder } = options
  const { outcome, found, note, repaired, repairedAt } = options
  const edit = { progress, diagnosis, recommendation, workOrder }
  const closing = { outcome, found, note, repaired, repairedAt }
  const isGiven = (group: object) => Object.values(group).some((value) => value !== undefined)
  if (isGiven(edit) && options.case === undefined)
    throw new UserError('No case was named to change.', 'Give --case N, and close it afterwards.')
  if (isGiven(closing) && options.close === undefined)
    throw new UserError('No case was named to close.', 'Give --close N.')
  if (options.workOrders !== undefined) return readWorkOrders(api, options.workOrders)

  const number = options.case ?? options.close ?? options.reopen
  if (number === undefined) return null
  const known = await api.cases.get({ number })
  if (assetId && known.assetId !== assetId)
    throw new UserError(`Case ${number} is of "${known.asset}".`, 'Check its number.')
  if (options.close !== undefined) {
    const closed = await api.cases.close({ ...closing, number })
    return { json: { case: caseJson(closed) }, text: closedText(closed) }
  }
  if (options.reopen !== undefined) {
    const one = await api.cases.reopen({ number })
    const text = `Took back the closing of case ${number}. It is now: ${caseStateText(one)}.`
    return { json: { case: caseJson(one) }, text }
  }
  if (isGiven(edit)) await api.cases.edit({ ...edit, number, reviewed: progress !== 'new' })
  const { log, ...one } = await api.cases.get({ number })
  const entries = log.map(({ time, text }) => ({ time: isoTime(time), text }))
  return {
    json: { case: { ...caseJson(one), log: entries } },
    text: lines(caseText(one), ...log.map(({ time, text }) => `  ${moment(time)}  ${text}`)),
  }
}

async function readWorkOrders(api: Api, path: string): Promise<Output> {
  const result = await naming(path, () => api.cases.readWorkOrders({ path }))
  const { updated, unchanged, notes } = result
  const rejected = result.rejected.map(({ line, reason }) => ({
    file: path,
    line,
    reason: `Line ${line}: ${reason}`,
  }))
  const text = lines(
    `Updated ${counted(updated.length, 'case')}. ${counted(unchanged, 'row')} changed nothing.`,
    ...updated.flatMap(({ number, replaced }) =>
      replaced ? `Case ${number} no longer has work order ${replaced}.` : [],
    ),
    ...updated.flatMap(({ number, note }) =>
      note ? `Added to the history of case ${number}: ${note}` : [],
    ),
    ...notes,
  )
  return { json: { updated, unchanged, notes, rejected }, text, rejected }
}

function closedText(one: WorkItem & { labelled: number }): string {
  const { number, kind, status, outcome, labelled } = one
  const label = outcome === 'false-alarm' ? 'normal' : `"${one.found}"`
  const isUnrepaired = outcome !== null && !one.cameBack
  const why = isUnrepaired
    ? 'until the machine is repaired (--repaired) or reads normal'
    : 'since its latest readings are still raised'
  return [
    status === 'closed' ? `Closed case ${number}.` : `Case ${number} stays open ${why}.`,
    kind === 'machine' &&
      outcome &&
      `Labelled ${counted(labelled, 'measurement')} ${label}, which "undo" or --reopen takes back.`,
    one.awaitsCheck && 'The machine keeps its level until a good reading follows the repair.',
  ]
    .filter(Boolean)
    .join(' ')
}

const assetText = ({ asset, simulated }: Pick<WorkItem, 'asset' | 'simulated'>) =>
  simulated ? `${asset} (simulated)` : asset

function listText(cases: WorkItem[], all = false): string {
  if (cases.length === 0) return `No ${all ? '' : 'open '}cases.`
  const header = ['Case', 'Asset', 'Level', 'Problem', 'Criticality', 'Opened', 'By when']
  const rows = cases.map((one) => [
    one.number,
    assetText(one),
    levelName(one.level),
    one.cause,
    one.criticality,
    one.openedAt === null ? null : day(one.openedAt),
    one.ending ? null : dueText(one, day),
    one.workOrder,
    one.status === 'open' && one.progress === 'new' && !one.cameBack ? 'Open' : caseStateText(one),
  ])
  return textTable([...header, 'Work order', 'Status'], rows)
}

/** The closed cases that still ask something of the engineer. */
function unfinished(cases: WorkItem[]): string[] {
  const groups = {
    'Repaired, and to be measured again': cases.filter(({ awaitsCheck }) => awaitsCheck),
    'Ended, and awaiting an outcome (--close N --outcome KIND)': cases.filter(
      ({ awaitsOutcome }) => awaitsOutcome,
    ),
  }
  return Object.entries(groups)
    .filter(([, group]) => group.length > 0)
    .map(([title, group]) => `${title}: case ${group.map(({ number }) => number).join(', ')}.`)
}

function caseText(one: WorkItem): string {
  const facts = {
    Tag: one.tag,
    Criticality: one.criticality,
    Status: caseStateText(one),
    Action: one.action,
    'By when': one.ending ? null : dueText(one, day),
    Diagnosis: one.diagnosis,
    Recommendation: one.recommendation,
    'Work order': one.workOrder,
    Photographs: one.photographs,
    Outcome: outcomeText(one),
    Note: one.outcomeNote,
  }
  return lines(
    `Case ${one.number}, ${assetText(one)}: ${levelName(one.level)}. ${one.cause}.`,
    ...Object.entries(facts).map(([name, text]) => (text ? `${name}: ${text}` : null)),
  )
}

const caseJson = (one: WorkItem) => ({
  ...one,
  since: isoTime(one.since),
  openedAt: isoTime(one.openedAt),
  dueBy: isoTime(one.dueBy),
  closedAt: isoTime(one.closedAt),
})
