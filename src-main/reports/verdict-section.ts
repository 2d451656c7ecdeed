import type { Content } from 'pdfmake'
import { LEVEL_COLOURS, LEVELS, MACHINE_CLASSES } from '../vocabulary.ts'
import type { HealthReport } from './content.ts'
import { COLOURS } from './style.ts'
import { day, figure, moment, percent } from './wording.ts'

const DAY_MS = 86_400_000

/** After this long, a verdict describes the past. */
const STALE_DAYS = 30

/** What a planner needs: how bad it is, what to do, and by when. */
export function verdictSection(report: HealthReport): Content {
  const { level, action } = report.verdict
  const badge = {
    fillColor: level === null ? COLOURS.muted : LEVEL_COLOURS[level],
    color: level === 1 ? COLOURS.text : 'white',
    alignment: 'center' as const,
    margin: [0, 10, 0, 10] as [number, number, number, number],
    stack: [
      { text: level === null ? 'No level' : LEVELS[level].name, fontSize: 22, bold: true },
      { text: level === null ? 'not graded' : `level ${level} on a scale of 0 to 3`, fontSize: 9 },
    ],
  }
  const advice = {
    fillColor: COLOURS.panel,
    margin: [12, 13, 8, 10] as [number, number, number, number],
    stack: [
      { text: action ?? 'Nothing can be concluded yet.', fontSize: 13, bold: true },
      { text: deadline(report), marginTop: 4 },
    ],
  }
  return [
    {
      table: { widths: [125, '*'], body: [[badge, advice]] },
      layout: 'noBorders',
      margin: [0, 8, 0, 8],
    },
    { table: { widths: [125, '*'], body: facts(report) }, layout: 'noBorders', fontSize: 9 },
  ]
}

function deadline({ verdict: { level }, measuredAt, issued }: HealthReport): string {
  if (level === null) return 'Do not take this report to mean that the machine is healthy.'
  const days = LEVELS[level].withinDays
  if (days === null) return 'By when: no deadline.'
  if (days === 0) return 'By when: now.'
  if (measuredAt === null) return `By when: within ${days} days of the latest measurement.`
  const due = measuredAt + days * DAY_MS
  return `By when: ${day(due)}${due < issued ? ', which has passed' : ''}.`
}

function facts(report: HealthReport) {
  const { verdict, measuredAt, issued, file, rpm, measurements } = report
  const ageDays = Math.floor((issued - (measuredAt ?? issued)) / DAY_MS)
  const cautions = [
    ...verdict.cautions,
    ...(ageDays > STALE_DAYS ? [`The latest measurement is ${ageDays} days old.`] : []),
  ]
  const confidence =
    verdict.confidence === null ? [] : [`The model’s confidence is ${percent(verdict.confidence)}.`]
  const latest = [
    measuredAt === null ? 'Date not recorded' : moment(measuredAt),
    rpm !== null && `${Math.round(rpm)} rpm`,
    `${measurements} measurement${measurements === 1 ? '' : 's'} in all`,
  ]
  const rows: [string, string | null][] = [
    ['Condition', verdict.condition],
    ['Why', [...verdict.reasons, ...confidence].join('\n')],
    ['Take care', cautions.join('\n')],
    ['Latest measurement', latest.filter(Boolean).join(' · ')],
    ['File', report.asset.simulated ? null : file],
    ['Vibration severity', severity(report)],
  ]
  return rows
    .filter(([, text]) => text)
    .map(([name, text]) => [
      { text: name, color: COLOURS.muted },
      { text: text!, bold: name === 'Take care' },
    ])
}

function severity({ severity, asset: { machineClass } }: HealthReport): string {
  if (!machineClass) return 'No ISO zone: the machine’s size class is not set.'
  if (!severity) return 'No ISO zone: it needs a long enough, unflawed record in a known unit.'
  const { edition, limits } = MACHINE_CLASSES[machineClass]
  return `Zone ${severity.zone}, ${figure(severity.velocityMmPerS)} mm/s RMS. Zones B, C and D begin above ${limits.join(', ')} mm/s (after ${edition}).`
}
