import type { Workspace } from '../../history/workspace.ts'
import type { Cover, HealthReport, Plot } from '../../reports/content.ts'
import { MOST_LINES } from '../../reports/plots.ts'
import { counted, shortDay, unitName } from '../../reports/wording.ts'
import { plotPoints } from '../../signal/plot-points.ts'
import { EVENT_KINDS, LEVELS, type Indicator, type Level } from '../../vocabulary.ts'
import type { Summary } from '../health/summary.ts'
import { indicatorTrend, type IndicatorTrend, type SensorRow } from '../health/views.ts'

/** Each keeps its lowest and highest point, and is about a millimetre wide on paper. */
const BUCKETS = 140

/** An event further past the last reading, as a share of the axis, is marked at its edge. */
const MOST_OVERHANG = 0.25

/** So many raised sensors get plots of their own. The rest share theirs. */
const MOST_SINGLED_OUT = 3

interface Subject {
  assetId: number
  summary: Summary
  /** Worst first. */
  sensors: SensorRow[]
  period: Cover['period']
}

/**
 * The worst sensor's come first, its velocity before what set the level or the forecast. Then come
 * the other sensors that need watching, and last the main indicator of the rest.
 */
export function trendsOf(workspace: Workspace, subject: Subject): HealthReport['trends'] {
  const { assetId, summary, period } = subject
  const span = { from: period.from ?? undefined, to: period.to ?? undefined }
  const read = ({ id: sensorId }: SensorRow, indicator: Indicator) =>
    indicatorTrend(workspace, { assetId, sensorId, indicator, ...span })

  const sensors = subject.sensors.filter(({ indicators }) => indicators.length > 0)
  const isForecast = ({ name }: SensorRow) => name === summary.forecast?.sensor
  const singled = sensors.filter(
    (sensor, at) => at === 0 || isForecast(sensor) || (at < MOST_SINGLED_OUT && sensor.level),
  )
  const own = singled.flatMap((sensor, at) => {
    const [main] = sensor.indicators
    const isLead = summary.trend?.sensorId === sensor.id
    const deciding = isLead ? summary.trend!.indicator : worstIndicator(sensor)
    const forecast = isForecast(sensor) ? [summary.forecast!.indicator] : []
    return [...new Set([main.indicator, deciding, ...forecast])].flatMap((indicator) => {
      const trend = read(sensor, indicator)
      const isDeciding = at === 0 && indicator === deciding
      return trend.points.length > 1 ? { ...singlePlot(trend), isDeciding } : []
    })
  })
  const rest = sensors
    .filter((sensor) => !singled.includes(sensor))
    .map((sensor) => read(sensor, sensor.indicators[0].indicator))
    .filter(({ points }) => points.length > 1)
  const alike = Map.groupBy(rest, ({ title, unit, axis }) => `${title} ${unit} ${axis.title}`)
  const shared = [...alike.values()].flatMap((trends) => [
    ...Map.groupBy(trends, (_, at) => Math.floor(at / MOST_LINES)).values(),
  ])
  return [
    ...own,
    ...shared.map((trends) => ({
      ...(trends.length > 1 ? sharedPlot(trends) : singlePlot(trends[0])),
      isDeciding: false,
    })),
  ]
}

/** The first of those at the highest level, so a named one before a band. */
const worstIndicator = ({ indicators }: SensorRow) =>
  indicators.reduce((worst, one) => ((one.level ?? 0) > (worst.level ?? 0) ? one : worst)).indicator

type Point = IndicatorTrend['points'][number]

function thinned({ points }: IndicatorTrend): Point[] {
  const values = points.map(({ value }) => value)
  return plotPoints(values, BUCKETS).map((at) => points[at])
}

const lineOf = (points: Point[], read: (point: Point) => number | null) =>
  points.flatMap((point): [number, number][] => {
    const value = read(point)
    return value === null ? [] : [[point.x, value]]
  })

function singlePlot(trend: IndicatorTrend): Plot {
  const points = thinned(trend)
  const baseline = lineOf(points, (point) => point.baseline)
  const limits = [1, 2, 3].flatMap((level) => {
    const line = lineOf(points, (point) => point.limits[level - 1])
    return line.length > 0 ? { name: LEVELS[level].name, level: level as Level, points: line } : []
  })
  const readings =
    trend.count > 2 * BUCKETS
      ? `The highs and lows of ${counted(trend.count, 'reading')}`
      : counted(points.length, 'reading')
  return {
    ...frameOf([trend]),
    title: `${trend.title} at ${trend.sensor}`,
    lines: [
      { name: 'Measured', points: lineOf(points, (point) => point.value) },
      ...(baseline.length > 0 ? [{ name: 'Baseline', points: baseline, faint: true }] : []),
    ],
    limits,
    caption: `${readings} of the running machine${limits.length > 0 ? ', with the limits that held for each' : ''}.`,
  }
}

const sharedPlot = (trends: IndicatorTrend[]): Plot => ({
  ...frameOf(trends),
  title: `${trends[0].title} at other sensors`,
  lines: trends.map((trend) => ({
    name: trend.sensor,
    points: lineOf(thinned(trend), (point) => point.value),
  })),
  limits: [],
  caption: 'Each sensor has limits of its own, which are in the table of sensors.',
})

/** The axes and the maintenance events of trends in one unit. */
function frameOf(trends: IndicatorTrend[]): Pick<Plot, 'x' | 'y' | 'marks'> {
  const [{ axis, events, title, unit }] = trends
  const first = Math.min(...trends.map(({ points }) => points[0].x))
  const last = Math.max(...trends.map(({ points }) => points.at(-1)!.x))
  const days = axis.kind === 'date' && [...new Set([first, last].map(shortDay))].join(' to ')
  // Where two are too close for both names, the repair keeps its own.
  const byWeight = events.toSorted((a, b) => +(b.kind === 'repair') - +(a.kind === 'repair'))
  const marks = byWeight
    .filter(({ x }) => x >= first)
    .map(({ kind, x }) =>
      x <= last + MOST_OVERHANG * (last - first)
        ? { label: EVENT_KINDS[kind], x }
        : { label: `${EVENT_KINDS[kind]}, later`, x: last + 0.04 * (last - first) },
    )
  return {
    x: {
      kind: axis.kind,
      title: days ? `${axis.title}: ${days}` : axis.title,
      range: [first, Math.max(last, ...marks.map(({ x }) => x))],
    },
    y: { title: `${title} (${unitName(unit)})` },
    marks,
  }
}
