import type { Content } from 'pdfmake'
import { forecastText, TALLIES } from '../vocabulary.ts'
import { casesSection } from './cases-section.ts'
import type { PlantReport, ReportedCase } from './content.ts'
import { renderPdf } from './document.ts'
import { frontNotes, fullNotes, roomThatFits, titleBlock } from './front-page.ts'
import { logSection } from './log-section.ts'
import { changesSection, progressFacts, routesSection } from './progress-section.ts'
import { levelKey } from './quality-section.ts'
import { COLOURS, heading, levelCell, levelColours, NONE } from './style.ts'
import { subheading, table, TEXT_WIDTH, titledTable, type Cell, type Column } from './style.ts'
import { actionOf, asOf, byWhen, failedSensors, leadingCase, staleDays } from './verdict-section.ts'
import { clipped, counted, shortDay } from './wording.ts'

type Asset = PlantReport['assets'][number]

/** What page one holds, from the most to the least: assets, and characters of each note. */
const ROOMS = [
  ...[18, 16, 14, 12, 10, 8].map((assets) => ({ assets, notes: 900 })),
  ...[8, 6, 4].map((assets) => ({ assets, notes: 300 })),
  { assets: 1, notes: 100 },
]

const WORK_COLUMNS: Column[] = [
  ['Level', 44],
  ['Asset', 96],
  ['Cause'],
  ['Action', 150],
  ['By when', 64],
]

export async function renderPlantReport(report: PlantReport): Promise<Buffer> {
  const frame = { cover: report, title: 'Plant health report', warning: warningOf(report.assets) }
  const work = report.assets.filter(needsWork).map((asset) => workRow(asset, report))
  const front = ({ assets, notes }: (typeof ROOMS)[number]): Content => [
    titleBlock(report, 'Plant health report', headline(report.assets.length, work.length), null),
    tiles(report.assets),
    doubts(report),
    progressFacts(report),
    work.length > 0
      ? [subheading('Work to do, worst first'), table(WORK_COLUMNS, work.slice(0, assets))]
      : [],
    work.length > assets
      ? { text: `${work.length - assets} more overleaf.`, bold: true, marginTop: 4 }
      : [],
    frontNotes(report, notes),
  ]
  const room = await roomThatFits(frame, ROOMS, front)
  return renderPdf(frame, front(room), [
    titledTable(heading('Work to do, continued'), WORK_COLUMNS, work.slice(room.assets)),
    fullNotes(report, room.notes),
    changesSection(report),
    casesSection(report.cases, report),
    routesSection(report),
    levelKey(report.actions),
    assetsSection(report),
    logSection(report.log),
  ])
}

/** A doubt, a failed sensor or a silent source is work too, whatever the level. */
const needsWork = (asset: Asset) =>
  asset.verdict.level || asset.verdict.isInDoubt || blindSpots(asset).length > 0

const blindSpots = (asset: Asset) => [
  ...failedSensors(asset),
  ...(asset.sourceTrouble ? [asset.sourceTrouble] : []),
]

function warningOf(assets: Asset[]): string | null {
  if (assets.every(({ simulated }) => simulated)) return 'SIMULATED DATA: no real machine'
  return assets.some(({ simulated }) => simulated)
    ? 'Includes SIMULATED DATA: an asset marked “simulated” is not a real machine'
    : null
}

const headline = (all: number, unwell: number) =>
  `${unwell || 'None'} of ${counted(all, 'asset')} ${unwell > 1 ? 'need' : 'needs'} work`

export const countsOf = (assets: Asset[]) =>
  TALLIES.map(({ name, level, holds }) => ({ name, level, count: assets.filter(holds).length }))

function tiles(assets: Asset[]): Content {
  const levels = countsOf(assets).filter(({ level }) => level !== undefined)
  const cells = levels.map(({ name, level, count }) => ({
    ...(count > 0 ? levelColours(level!) : { fillColor: COLOURS.panel, color: COLOURS.muted }),
    alignment: 'center' as const,
    marginTop: 4,
    marginBottom: 4,
    stack: [{ text: String(count), fontSize: 20, bold: true }, name],
  }))
  return {
    table: { widths: levels.map(() => (TEXT_WIDTH - 16) / levels.length - 8), body: [cells] },
    layout: {
      hLineWidth: () => 0,
      vLineWidth: (line) => (line % levels.length === 0 ? 0 : 4),
      vLineColor: 'white',
    },
  }
}

/** What the counts alone would hide. */
function doubts(report: PlantReport): Content {
  const { assets } = report
  const others = Object.entries({
    'No level, so not known to be healthy': ({ verdict }: Asset) => verdict.level === null,
    'Last measured over a month before': (asset: Asset) => staleDays(asset.lastMeasured, report),
    'Level set by the engineer': ({ verdict }: Asset) => verdict.overrule,
    'Simulated, and counted above': ({ simulated }: Asset) => simulated,
  }).map(([name, holds]) => ({ name, count: assets.filter(holds).length }))
  const told = [...countsOf(assets).filter(({ level }) => level === undefined), ...others]
    .filter(({ count }) => count > 0)
    .map(({ name, count }) => `${name}: ${counted(count, 'asset')}.`)
  return told.length > 0 ? { text: told.join(' '), fontSize: 9, marginTop: 7 } : []
}

function nameCell({ name, simulated }: Asset, below: string | null): Cell {
  const mark = { text: ' (simulated)', color: COLOURS.warning }
  const small = { text: `\n${below}`, fontSize: 7.5, color: COLOURS.muted }
  return {
    text: [{ text: name, bold: true }, ...(simulated ? [mark] : []), ...(below ? [small] : [])],
  }
}

function measuredText({ measured, lastMeasured, verdict }: Asset): string {
  const when = lastMeasured === null ? (measured ? 'Undated' : NONE) : shortDay(lastMeasured)
  return verdict.stopped ? `${when}, stopped` : when
}

const forecastOf = ({ outlook }: Asset, report: PlantReport) =>
  outlook && `Forecast: ${forecastText(outlook, shortDay, asOf(report))}.`

/** The engineer's words lead, unless they were written before the case last changed. */
function actionCell(action: string, one: ReportedCase | undefined): Cell {
  if (!one?.recommendation) return action
  const words = clipped(one.recommendation, 200)
  const [first, second] = one.reviewed
    ? [`Engineer: ${words}`, action]
    : [action, `Engineer, before it changed: ${words}`]
  return { text: [{ text: first }, { text: `\n${second}`, fontSize: 7.5, color: COLOURS.muted }] }
}

function workRow(asset: Asset, report: PlantReport): Cell[] {
  const { level, cause, overrule, isInDoubt, reasons } = asset.verdict
  const own = asset.cases.find(({ kind }) => kind === 'machine')
  const failedAt = own?.failedRepairAt ?? null
  // The order of a repair that failed is done with, until work is ordered again.
  const isOrdered = failedAt === null || own!.progress === 'ordered'
  const order = own?.workOrder && isOrdered ? `, order ${clipped(own.workOrder, 30)}` : ''
  const why = [
    failedAt !== null && `The repair of ${shortDay(failedAt)} has not cured it.`,
    level && cause && `${cause}${own ? ` (case ${own.number}${order})` : ''}.`,
    isInDoubt && reasons[0],
    overrule && `Level set by the engineer: ${overrule.note}`,
    ...blindSpots(asset),
    forecastOf(asset, report),
  ]
  const when = asset.lastMeasured === null ? 'undated' : `measured ${measuredText(asset)}`
  return [
    levelCell(level),
    nameCell(asset, [asset.area && clipped(asset.area, 30), when].filter(Boolean).join(' · ')),
    clipped(why.filter(Boolean).join(' '), 240),
    actionCell(actionOf(asset), leadingCase(asset)),
    { text: byWhen(asset, report, shortDay), bold: true },
  ]
}

const assetsSection = (report: PlantReport): Content =>
  titledTable(
    heading('All assets, worst first'),
    [['Level', 44], ['Asset', 120], ['Measured', 56], ['Alarms', 34], ['Cause and remarks']],
    report.assets.map((asset) => [
      levelCell(asset.verdict.level),
      nameCell(asset, asset.area),
      measuredText(asset),
      asset.alarms.open > 0 ? `${asset.alarms.open} open` : NONE,
      remarksOn(asset, report),
    ]),
  )

function remarksOn(asset: Asset, report: PlantReport): Cell {
  if (!asset.measured && report.period.to !== null) return 'No dated measurement by then.'
  const { verdict } = asset
  const days = staleDays(asset.lastMeasured, report)
  const remarks = [
    verdict.level && verdict.cause && `${verdict.cause}.`,
    ...blindSpots(asset),
    (verdict.level === null || verdict.overrule) && verdict.reasons[0],
    days !== null && `Not measured for ${days} days.`,
    asset.round.due && 'Due to be measured.',
    forecastOf(asset, report),
    verdict.disagreement,
    ...verdict.cautions,
  ]
  return clipped(remarks.filter(Boolean).join(' '), 1200)
}
