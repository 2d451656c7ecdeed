import type { Api } from '../../api/contract.ts'
import { figure, fileName, isoTime, moment } from '../../reports/wording.ts'
import { naming, UserError } from '../../user-error.ts'
import { inShownOrder, isBand, TIME_DOUBTS, type Indicator } from '../../vocabulary.ts'
import type { Define } from '../definer.ts'
import { indicatorName, indicatorNamed, parseLimits } from '../indicators.ts'
import { withAsset } from '../options.ts'
import { levelName, lines, simulatedNote, textTable } from '../text.ts'

type History = Awaited<ReturnType<Api['health']['history']>>

interface LimitOptions {
  sensor?: string
  indicator?: string
  set?: string
}

export function addHealthCommands(define: Define): void {
  define<{ sensor?: string; indicator?: string }>({
    usage: 'trend',
    summary: 'list the measurements in time order, with the verdict as it then stood',
    configure: (command) =>
      withAsset(command)
        .option('--sensor <name>', 'only this sensor, with its main indicators')
        .option(
          '--indicator <name>',
          'show this of each sensor, such as velocity or a band’s name',
        ),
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
      const held = names.flatMap((name) => Object.keys(units[name]) as Indicator[])
      const indicator = options.indicator ? indicatorNamed(options.indicator, held) : undefined
      const text = lines(trendTable(history, names, { indicator }), simulatedNote(simulated))
      return { json: { simulated, units, measurements }, text }
    },
  })

  define<LimitOptions>({
    usage: 'limits',
    summary: 'show each sensor’s indicators with their baselines and limits, or set one’s limits',
    configure: (command) =>
      withAsset(command)
        .option('--sensor <name>', 'only this sensor')
        .option('--indicator <name>', 'only this indicator, such as velocity or a band’s name')
        .option('--set <limits>', 'MILD,MODERATE,FAULT, each a number or "none"; or "auto"'),
    async run({ api, assetId: find, options }) {
      const { sensor, set } = options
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
      const read = (await chosen()).flatMap((one) => one.indicators.map((own) => own.indicator))
      const indicator = options.indicator && indicatorNamed(options.indicator, read)
      if (set !== undefined) {
        if (!sensor || !indicator) {
          throw new UserError(
            'Limits belong to one indicator of one sensor.',
            'Give --sensor and --indicator.',
          )
        }
        const [{ id: sensorId, name, indicators }] = await chosen()
        if (!indicators.some((one) => one.indicator === indicator)) {
          const held = indicators.map((one) => indicatorName(one.indicator)).join(', ')
          throw new UserError(`"${name}" has no ${indicatorName(indicator)}.`, `It has ${held}.`)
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
          indicatorName(one.indicator),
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

/** Of one sensor all but its bands; of several, each one's first. */
function trendTable(
  { units, measurements }: History,
  names: string[],
  wanted: { indicator?: Indicator },
) {
  if (measurements.length === 0) return 'No measurements.'
  const columns = names.flatMap((name) => {
    const held = inShownOrder(Object.keys(units[name]) as Indicator[])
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
    ({ name, indicator }) => `${name} ${indicatorName(indicator)} (${units[name][indicator]})`,
  )
  return textTable(['Time', 'Verdict', ...titles, 'File'], rows)
}
