import type { Api } from '../../api/contract.ts'
import { parseNumber } from '../../formats/number.ts'
import { day, figure, fileName, isoTime, moment } from '../../reports/wording.ts'
import { naming, UserError } from '../../user-error.ts'
import {
  CASE_ENDINGS,
  dueText,
  INDICATOR_NAMES,
  isBand,
  TIME_DOUBTS,
  UNDER_A_THOUSAND,
  type Indicator,
  type Limits,
} from '../../vocabulary.ts'
import type { WorkItem } from '../../workflows/health/work-list.ts'
import type { Define } from '../definer.ts'
import { choiceOption, numberOption, withAsset } from '../options.ts'
import { save } from '../save.ts'
import { levelName, lines, simulatedNote, textTable } from '../text.ts'

type History = Awaited<ReturnType<Api['health']['history']>>

interface LimitOptions {
  sensor?: string
  indicator?: Indicator
  set?: string
}

export function addHealthCommands(define: Define): void {
  define<{ sensor?: string; indicator?: Indicator }>({
    usage: 'trend',
    summary: 'list the measurements in time order, with the verdict as it then stood',
    configure: (command) =>
      withAsset(command)
        .option('--sensor <name>', 'only this sensor, with its main indicators')
        .addOption(choiceOption('--indicator <name>', 'show this of each sensor', INDICATOR_NAMES)),
    async run({ api, assetId, options }) {
      const history = await api.health.history({ assetId: await assetId() })
      const { simulated, units } = history
      const names = options.sensor
        ? [named(Object.keys(units), options.sensor)]
        : Object.keys(units)
      const measurements = history.measurements.map((one) => ({
        ...one,
        time: isoTime(one.time),
        sensors: one.sensors
          .filter(({ name }) => names.includes(name))
          .map((sensor) => ({ ...sensor, time: isoTime(sensor.time) })),
      }))
      const text = lines(trendTable(history, names, options), simulatedNote(simulated))
      return { json: { simulated, units, measurements }, text }
    },
  })

  define<LimitOptions>({
    usage: 'limits',
    summary: 'show each sensor’s indicators with their baselines and limits, or set one’s limits',
    configure: (command) =>
      withAsset(command)
        .option('--sensor <name>', 'only this sensor')
        .addOption(choiceOption('--indicator <name>', 'only this indicator', INDICATOR_NAMES))
        .option('--set <limits>', 'MILD,MODERATE,FAULT, each a number or "none"; or "auto"'),
    async run({ api, assetId: find, options: { sensor, indicator, set } }) {
      const assetId = await find()
      const chosen = async () => {
        const all = await api.health.sensors({ assetId })
        const name =
          sensor &&
          named(
            all.map((one) => one.name),
            sensor,
          )
        return all.filter((one) => !name || one.name === name)
      }
      if (set !== undefined) {
        if (!sensor || !indicator) {
          throw new UserError(
            'Limits belong to one indicator of one sensor.',
            'Give --sensor and --indicator.',
          )
        }
        const [{ id: sensorId, name, indicators }] = await chosen()
        if (!indicators.some((one) => one.indicator === indicator)) {
          const held = indicators.map((one) => one.indicator).join(', ')
          throw new UserError(`"${name}" has no ${indicator}.`, `It has ${held}.`)
        }
        const limits = naming('--set', () => parseLimits(set))
        await api.health.setLimits({ assetId, sensorId, indicator, limits })
      }
      const sensors = (await chosen()).map((one) => ({
        ...one,
        time: isoTime(one.time),
        indicators: one.indicators.filter((own) => !indicator || own.indicator === indicator),
      }))
      const rows = sensors.flatMap(({ name, indicators }) =>
        indicators.map((one) => [
          name,
          one.indicator,
          levelName(one.level),
          ...[one.value, one.baseline, ...one.limits].map((value) =>
            value === null ? null : figure(value),
          ),
          one.edited ? `${one.unit} (your limits)` : one.unit,
        ]),
      )
      const header = [
        'Sensor',
        'Indicator',
        'Level',
        'Value',
        'Baseline',
        'Mild',
        'Moderate',
        'Fault',
        'Unit',
      ]
      return {
        json: { sensors },
        text: rows.length > 0 ? textTable(header, rows) : 'No such readings.',
      }
    },
  })

  define<{ asset?: string; all?: boolean; out?: string; close?: number }>({
    usage: 'cases',
    summary: 'list the open cases, worst first',
    configure: (command) =>
      command
        .option('--asset <name>', 'only this machine’s')
        .option('--all', 'the closed ones too')
        .option('--out <file>', 'write them as a work list, in CSV or xlsx')
        .addOption(
          numberOption('--close <n>', 'close a case as a false alarm, or a failed sensor’s'),
        ),
    async run({ api, assetId: find, options: { asset, all, out, close } }) {
      const request = { assetId: asset ? await find() : undefined, all }
      // Before anything is closed, so that a mistyped name changes nothing.
      const file = out ? { path: out, format: formatOf(out) } : null
      const closed = close === undefined ? null : await api.cases.close({ number: close })
      const cases = await api.health.cases(request)
      if (file) await saveWorkList(api, request, file)
      const text = lines(
        closed &&
          `Closed case ${closed.number}.${closed.kind === 'machine' ? ' Its measurements are labelled normal, which "undo" takes back.' : ''}`,
        cases.length > 0
          ? textTable(CASE_COLUMNS, cases.map(caseRow))
          : `No ${all ? '' : 'open '}cases.`,
        out && `Wrote ${out}.`,
      )
      return { json: { cases: cases.map(caseJson), file: out }, text }
    },
  })
}

function named(names: string[], given: string): string {
  const name = names.find((one) => one.toLowerCase() === given.toLowerCase())
  if (name) return name
  throw new UserError(
    `The asset has no graded sensor named "${given}".`,
    `It has ${names.join(', ') || 'none'}.`,
  )
}

function parseLimits(text: string): Limits | null {
  if (text.toLowerCase() === 'auto') return null
  // With decimal commas, semicolons part them.
  const parts = text.split(text.includes(';') ? ';' : ',').map((part) => part.trim())
  if (parts.length !== 3) {
    throw new UserError(
      `"${text}" is not three limits.`,
      'Give them as in 2.8,4.5,7.1 or none,4.5,7.1.',
    )
  }
  return parts.map((part) =>
    /^(none|-|)$/i.test(part) ? null : parseNumber(part, { most: UNDER_A_THOUSAND }),
  ) as Limits
}

/** Of one sensor all but its bands; of several, each one's first. */
function trendTable(
  { units, measurements }: History,
  names: string[],
  wanted: { indicator?: Indicator },
) {
  if (measurements.length === 0) return 'No measurements.'
  const columns = names.flatMap((name) => {
    const held = INDICATOR_NAMES.filter((one) => one in units[name])
    const shown = wanted.indicator
      ? held.filter((one) => one === wanted.indicator)
      : held.filter((one, at) => (names.length === 1 ? !isBand(one) : at === 0))
    return shown.map((indicator) => ({ name, indicator }))
  })
  const rows = measurements.map(({ time, spaced, file, level, stopped, doubt, sensors }, at) => [
    time === null || spaced ? `${at + 1}` : moment(time),
    doubt
      ? `(${TIME_DOUBTS[doubt]})`
      : `${levelName(level) ?? 'No level'}${stopped ? ' (stopped)' : ''}`,
    ...columns.map(({ name, indicator }) => {
      const value = sensors.find((sensor) => sensor.name === name)?.indicators[indicator]
      return value === undefined ? null : figure(value)
    }),
    file && fileName(file),
  ])
  const titles = columns.map(
    ({ name, indicator }) => `${name} ${indicator} (${units[name][indicator]})`,
  )
  return textTable(['Time', 'Verdict', ...titles, 'File'], rows)
}

const CASE_COLUMNS = ['Case', 'Asset', 'Level', 'Problem', 'Opened', 'By when', 'Status']

const caseRow = (one: WorkItem) => [
  one.number,
  one.simulated ? `${one.asset} (simulated)` : one.asset,
  levelName(one.level),
  one.cause,
  one.openedAt === null ? null : day(one.openedAt),
  one.ending ? null : dueText(one, day),
  one.ending ? CASE_ENDINGS[one.ending] : 'Open',
]

const caseJson = (one: WorkItem) => ({
  ...one,
  since: isoTime(one.since),
  openedAt: isoTime(one.openedAt),
  dueBy: isoTime(one.dueBy),
  closedAt: isoTime(one.closedAt),
})

type Format = 'csv' | 'xlsx'

function formatOf(path: string): Format {
  const format = /\.(csv|xlsx)$/i.exec(path)?.[1].toLowerCase()
  if (format) return format as Format
  throw new UserError(
    `${path} is neither a CSV nor an xlsx file.`,
    'End its name in .csv or .xlsx.',
  )
}

async function saveWorkList(
  api: Api,
  request: { assetId?: number; all?: boolean },
  { path, format }: { path: string; format: Format },
) {
  const { bytes } = await api.downloads.workList({ ...request, format })
  await save(
    path,
    Buffer.from(bytes, 'base64'),
    format === 'csv' ? 'Millwright table' : 'Millwright workbook',
  )
}
