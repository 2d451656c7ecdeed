import type { Content } from 'pdfmake'
import { DAY_MS, dueText, findingTitle, forecastText, SENSOR_PROBLEMS } from '../vocabulary.ts'
import { ALARM_KINDS, type Alarm } from '../vocabulary.ts'
import type { Cover, HealthReport, Standing } from './content.ts'
import { COLOURS, facts, levelColours, levelTitle, TEXT_WIDTH } from './style.ts'
import { clipped, counted, day, figure, moment, percent } from './wording.ts'

/** After this long, a verdict describes the past. */
const STALE_DAYS = 30
const BADGE_WIDTH = 112
const MOST_FILES = 4

/** The facts that are printed so as not to be missed. */
const WARNINGS = ['Failed sensors', 'Source', 'Take care']

export const asOf = ({ period, issued }: Cover) => period.to ?? issued

/** The machine's own case, or on a machine that shows nothing, a failed sensor's. */
export const leadingCase = ({ verdict, cases }: Standing) =>
  cases.find(({ kind }) => kind === (verdict.level ? 'machine' : 'sensor'))

export function byWhen(standing: Standing, cover: Cover, spell = day): string {
  const { verdict, sourceTrouble } = standing
  if (verdict.isInDoubt) return 'Now'
  const sensorCase = !verdict.level && leadingCase(standing)
  if (sensorCase) return dueText(sensorCase, spell, asOf(cover)) ?? 'No date'
  if (!verdict.level && sourceTrouble) return 'No date'
  if (verdict.level === null) return 'Not known'
  if (verdict.level === 0) return 'No deadline'
  return dueText(verdict, spell, asOf(cover)) ?? 'No date: count from the day of the measurement'
}

/** In whole days, where that is too long for the verdict to be taken for the present state. */
export function staleDays(measuredAt: number | null, cover: Cover): number | null {
  const days = Math.round((asOf(cover) - (measuredAt ?? Infinity)) / DAY_MS)
  return days > STALE_DAYS ? days : null
}

const caseText = ({ number, openedAt }: Standing['cases'][number]) =>
  `No. ${number}${openedAt === null ? '' : `, opened ${day(openedAt)}`}`

/** Each with its case, where it has one. */
export const failedSensors = ({ verdict, cases }: Standing): string[] =>
  verdict.sensors.flatMap(({ name, problem }) => {
    const own = cases.find(({ kind, sensor }) => kind === 'sensor' && sensor === name)
    return problem
      ? `“${name}” ${SENSOR_PROBLEMS[problem]}${own ? ` (case ${own.number})` : ''}.`
      : []
  })

export const actionOf = ({ verdict }: Standing): string =>
  verdict.action ?? 'Nothing can be concluded yet. Do not take the machine to be healthy.'

/** What a planner needs: how bad it is, what is wrong, and what to do by when. */
export function verdictBlock(report: HealthReport): Content {
  const { level, sensor, cause, overrule } = report.verdict
  const scale = level === null ? 'not graded' : `level ${level} on a scale of 0 to 3`
  const provisos = [
    overrule && 'set by the engineer',
    failedSensors(report).length > 0 ? 'with a failed sensor' : null,
    report.sourceTrouble && 'but no readings arrive',
  ]
  const badge = {
    ...levelColours(level),
    alignment: 'center' as const,
    verticalAlignment: 'middle' as const,
    stack: [
      { text: levelTitle(level), fontSize: 22, bold: true },
      { text: scale, fontSize: 8.5 },
      ...provisos
        .filter((text) => text !== null)
        .map((text) => ({ text, fontSize: 8.5, bold: true })),
    ],
  }
  const openCase = leadingCase(report)
  const unnamed = level === 0 ? 'Nothing found' : 'Not known'
  const rows = Object.entries({
    Cause: cause ? clipped(cause, 160) : unnamed,
    ...(sensor && { 'Worst at': clipped(sensor, 80) }),
    Action: actionOf(report),
    'By when': byWhen(report, report),
    ...(openCase && { Case: caseText(openCase) }),
  }).map(([name, text]) => ({
    columns: [
      { text: name, width: 52, color: COLOURS.muted, fontSize: 9, marginTop: 2.5 },
      { text, fontSize: 12, bold: true },
    ],
    marginBottom: 5,
  }))
  const advice = { fillColor: COLOURS.panel, marginLeft: 8, marginTop: 9, marginBottom: 3 }
  return {
    table: {
      widths: [BADGE_WIDTH, TEXT_WIDTH - BADGE_WIDTH - 16],
      body: [[badge, { ...advice, stack: rows }]],
    },
    layout: { hLineWidth: () => 0, vLineWidth: () => 0 },
    marginBottom: 10,
  }
}

/** What the verdict rests on. With `most`, each entry is cut to so many characters. */
export function verdictFacts(report: HealthReport, most = Infinity): Content {
  const cut = (lines: string[]) => {
    const text = lines.join('\n')
    return text.length > most ? `${clipped(text, most)} (More overleaf.)` : text
  }
  return facts(
    factsOf(report).map(([name, lines]) => [
      name,
      lines.length > 0 && {
        text: cut(lines),
        ...(WARNINGS.includes(name) && { bold: true, color: COLOURS.warning }),
      },
    ]),
  )
}

export const areFactsCut = (report: HealthReport, most: number) =>
  factsOf(report).some(([, lines]) => lines.join('\n').length > most)

function factsOf(report: HealthReport): [string, string[]][] {
  const { verdict, findings, outlook, latest, simulated, openAlarms } = report
  const found = findings.map(
    (one) => `${findingTitle(one)} (${percent(Number(one.confidence.toFixed(2)))} confidence)`,
  )
  const advice = findings.map(({ action }) => action)
  const own = leadingCase(report)
  // One paragraph each, so that cutting them by characters makes page one fit.
  const said = (text?: string | null) => (text ? [text.replace(/\s*\n\s*/g, ' ')] : [])
  return [
    ['Failed sensors', failedSensors(report)],
    ['Source', report.sourceTrouble ? [report.sourceTrouble] : []],
    ['Diagnosis', said(own?.diagnosis)],
    ['Recommended', said(own?.recommendation)],
    ['Work order', said(own?.workOrder)],
    ['Measured', latest ? [measuredText(report, latest)] : []],
    ['File', latest?.files.length && !simulated ? [filesText(latest.files)] : []],
    ['Findings', found],
    ['Also advised', [...new Set(advice.filter((one) => !verdict.action?.includes(one)))]],
    ['Why', [...verdict.reasons, ...(verdict.disagreement ? [verdict.disagreement] : [])]],
    ['Take care', [...periodCautions(report), ...verdict.cautions]],
    ['Forecast', outlook ? [`${forecastText(outlook, day, asOf(report))}. ${outlook.basis}`] : []],
    ['Open alarms', openAlarms.map(alarmText)],
  ]
}

/** Its own words are of the moment when it was raised, so they belong in the log. */
function alarmText({ kind, subject, severity, raisedAt, endedAt, acknowledged }: Alarm): string {
  const what = kind === 'sensor' ? `${ALARM_KINDS.sensor} at “${subject}”` : levelTitle(severity)
  const state = endedAt === null ? 'still active' : `cleared ${day(endedAt)}`
  return `${what}: raised ${day(raisedAt)}, ${state}, ${acknowledged ? '' : 'not '}acknowledged.`
}

function filesText(files: string[]): string {
  return files.length > MOST_FILES ? `${files[0]} and ${files.length - 1} more` : files.join(', ')
}

function measuredText(
  { counts, verdict, lastMeasured }: HealthReport,
  { time, rpm, load }: NonNullable<HealthReport['latest']>,
): string {
  return [
    time === null ? 'Date not recorded' : moment(time),
    rpm !== null && `${Math.round(rpm)} rpm`,
    load !== null && `load ${figure(load)}`,
    verdict.stopped &&
      lastMeasured !== null &&
      lastMeasured !== time &&
      `last measured ${day(lastMeasured)}, stopped`,
    `${counted(counts.measurements, 'measurement')} in the period`,
  ]
    .filter(Boolean)
    .join(' · ')
}

function periodCautions(report: HealthReport): string[] {
  const { latest, period, counts } = report
  const measuredAt = latest?.time ?? null
  const days = staleDays(measuredAt, report)
  const when = period.to === null ? 'is' : 'was then'
  return [
    measuredAt !== null &&
      measuredAt < (period.from ?? -Infinity) &&
      `The verdict rests on a measurement from before the period, on ${day(measuredAt)}.`,
    days !== null && `The measurement that this rests on ${when} ${days} days old.`,
    counts.undated > 0 &&
      `The period leaves out ${counted(counts.undated, 'measurement')} with no date.`,
  ].filter((caution) => caution !== false)
}
