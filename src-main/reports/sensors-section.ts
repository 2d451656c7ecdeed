import type { Content } from 'pdfmake'
import {
  indicatorFacts,
  inShownOrder,
  isBand,
  LEVEL_COLOURS,
  SENSOR_PROBLEMS,
} from '../vocabulary.ts'
import type { HealthReport, SensorReadings } from './content.ts'
import { COLOURS, figureColumns, heading, levelCell, levelTitle } from './style.ts'
import { NONE, PADDING, remark, table, type Cell, type Column } from './style.ts'
import { clipped, figure, shortDay } from './wording.ts'

type Grade = SensorReadings['indicators'][number]

interface IndicatorColumn {
  title: string
  gradeOf(sensor: SensorReadings): Grade | undefined
}

/** So many fit across the page. More go into a table below. */
const MOST_COLUMNS = 5
const WIDTHS = { sensor: 84, level: 40, indicators: 360, widest: 88 }
const SMALL = 6.5
/** Pale enough for small print to be read on it. */
const TINT = 0.22

/** Sensors against indicators: a table for each kind of sensor. */
export function sensorsSection({ sensors, zones }: HealthReport): Content {
  if (sensors.length === 0) return []
  const tables = [...Map.groupBy(sensors, ({ kind }) => kind).values()].flatMap((alike) => {
    const columns = columnsOf(alike)
    const parts = Math.max(1, Math.ceil(columns.length / MOST_COLUMNS))
    const each = Math.ceil(columns.length / parts)
    return Array.from({ length: parts }, (_, part) =>
      sensorTable(alike, columns.slice(part * each, (part + 1) * each), part === 0),
    )
  })
  const grades = sensors.flatMap(({ indicators }) => indicators)
  const notes = [
    grades.length > 0 &&
      'Under each value are its baseline at that speed and load, once there is one, and the limits above which it is mild, moderate and at fault.',
    grades.some(({ unit }) => unit === 'unknown') && 'A bare number is in an unknown unit.',
    grades.some(({ edited }) => edited) && 'Limits with * are the engineer’s.',
    grades.some(({ level }) => level) &&
      'A value’s level is that of one reading. A sensor’s level also rests on its earlier readings and its findings.',
    grades.some(({ indicator }) => indicator === 'velocity') &&
      (zones
        ? `ISO zones B, C and D begin above ${zones.limits.join(', ')} mm/s (after ${zones.edition}; no conformity is claimed).`
        : 'There is no ISO zone, since the machine’s class is not set.'),
  ]
  return [
    { ...heading('Sensors and indicators'), headlineLevel: 1 },
    remark(notes.filter(Boolean).join(' ')),
    tables,
  ]
}

function columnsOf(sensors: SensorReadings[]): IndicatorColumn[] {
  const held = sensors.flatMap(({ indicators }) => indicators.map(({ indicator }) => indicator))
  const columns: IndicatorColumn[] = inShownOrder(held)
    .filter((name) => !isBand(name))
    .map((name) => ({
      title: indicatorFacts(name).title,
      gradeOf: ({ indicators }) => indicators.find(({ indicator }) => indicator === name),
    }))
  columns.push({ title: 'Most risen band', gradeOf: mostRisenBand })
  return columns.filter(({ gradeOf }) => sensors.some(gradeOf))
}

/** There are too many bands to print them all. */
function mostRisenBand({ indicators }: SensorReadings): Grade | undefined {
  const riseOf = ({ value, baseline }: Grade) => value / baseline!
  return indicators
    .filter(({ indicator, baseline }) => isBand(indicator) && baseline)
    .sort((a, b) => (b.level ?? 0) - (a.level ?? 0) || riseOf(b) - riseOf(a))[0]
}

/** Only a kind's first table gives each sensor's level, date and problem. */
function sensorTable(sensors: SensorReadings[], columns: IndicatorColumn[], isFirst: boolean) {
  const titles = columns.map(({ title }) => title)
  const rows = sensors.map((sensor): Cell[] => [
    isFirst ? nameCell(sensor) : { text: clipped(sensor.name, 120), bold: true },
    isFirst ? sensorLevelCell(sensor) : '',
    ...columns.map(({ gradeOf }) => gradeCell(gradeOf(sensor))),
    '',
  ])
  const header: Column[] = [
    ['Sensor', WIDTHS.sensor],
    [isFirst ? 'Level' : '', WIDTHS.level],
    ...figureColumns(titles, Math.min(WIDTHS.widest, WIDTHS.indicators / titles.length) - PADDING),
    [''],
  ]
  return { stack: [table(header, rows)], marginTop: 8, headlineLevel: 1 }
}

const sensorLevelCell = ({ level, problem }: SensorReadings): Cell =>
  problem && !level ? { ...levelCell(null), text: 'Failed' } : levelCell(level)

function nameCell({ name, time, problem }: SensorReadings): Cell {
  const when = time === null ? 'Undated' : shortDay(time)
  const warning = problem && { text: `\nIt ${SENSOR_PROBLEMS[problem]}`, color: COLOURS.warning }
  return {
    text: [
      { text: clipped(name, 120), bold: true },
      { text: `\n${when}`, fontSize: SMALL, color: COLOURS.muted },
      ...(warning ? [{ ...warning, fontSize: 7 }] : []),
    ],
  }
}

function gradeCell(grade: Grade | undefined): Cell {
  if (!grade) return NONE
  const { indicator, value, unit, baseline, limits, level, edited } = grade
  const spelled = limits.map((limit) => (limit === null ? NONE : figure(limit))).join('/')
  const below = [
    isBand(indicator) && indicatorFacts(indicator).title,
    baseline !== null && `baseline ${figure(baseline)}`,
    limits.some((limit) => limit !== null) && `${spelled}${edited ? '*' : ''}`,
  ].filter(Boolean)
  const shown = unit === 'unknown' ? figure(value) : `${figure(value)} ${unit}`
  return {
    ...(level && { fillColor: LEVEL_COLOURS[level], fillOpacity: TINT }),
    text: [
      { text: level ? `${shown}\n${levelTitle(level)}` : shown, bold: Boolean(level) },
      ...below.map((line) => ({ text: `\n${line}`, fontSize: SMALL, color: COLOURS.muted })),
    ],
  }
}
