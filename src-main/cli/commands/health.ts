import type { Api } from '../../api/contract.ts'
import { parseNumber } from '../../formats/number.ts'
import { figure, fileName, isoTime, moment } from '../../reports/wording.ts'
import { naming, UserError } from '../../user-error.ts'
import {
  INDICATOR_NAMES,
  isBand,
  TIME_DOUBTS,
  UNDER_A_THOUSAND,
  type Indicator,
  type Limits,
} from '../../vocabulary.ts'
import type { Define } from '../definer.ts'
import { choiceOption, withAsset } from '../options.ts'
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
