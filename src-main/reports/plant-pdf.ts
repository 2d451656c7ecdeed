import type { Content } from 'pdfmake'
import { forecastText, type Level } from '../vocabulary.ts'
import type { PlantReport } from './content.ts'
import { renderPdf } from './document.ts'
import { frontNotes, fullNotes, roomThatFits, titleBlock } from './front-page.ts'
import { logSection } from './log-section.ts'
import { levelKey } from './quality-section.ts'
import { COLOURS, heading, levelCell, levelColours, levelTitle, NONE } from './style.ts'
import { subheading, table, TEXT_WIDTH, titledTable, type Cell, type Column } from './style.ts'
import { asOf, byWhen, staleDays } from './verdict-section.ts'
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
  ['Asset', 116],
  ['Cause'],
  ['Action', 104],
  ['By when', 74],
]

export async function renderPlantReport(report: PlantReport): Promise<Buffer> {
  const frame = { cover: report, title: 'Plant health report', warning: warningOf(report.assets) }
  const work = report.assets
    .filter(({ verdict }) => verdict.level)
    .map((asset) => workRow(asset, report))
  const front = ({ assets, notes }: (typeof ROOMS)[number]): Content => [
    titleBlock(report, 'Plant health report', headline(report.assets.length, work.length), null),
    tiles(report.assets),
    doubts(report),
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
    levelKey(report.actions),
    areasSection(report),
    logSection(report.log),
  ])
}

function warningOf(assets: Asset[]): string | null {
  if (assets.every(({ simulated }) => simulated)) return 'SIMULATED DATA: no real machine'
  return assets.some(({ simulated }) => simulated)
    ? 'Includes SIMULATED DATA: an asset marked “simulated” is not a real machine'
    : null
}

const headline = (all: number, unwell: number) =>
  `${unwell || 'None'} of ${counted(all, 'asset')} ${unwell > 1 ? 'need' : 'needs'} work`

function tiles(assets: Asset[]): Content {
  const levels: (Level | null)[] = [3, 2, 1, 0, null]
  const cells = levels.map((level) => {
    const count = assets.filter(({ verdict }) => verdict.level === level).length
    return {
      ...(count > 0 ? levelColours(level) : { fillColor: COLOURS.panel, color: COLOURS.muted }),
      ...{ alignment: 'center' as const, marginTop: 4, marginBottom: 4 },
      stack: [{ text: String(count), fontSize: 20, bold: true }, levelTitle(level)],
    }
  })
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
  const { assets, log } = report
  const counts = {
    'No level, so not known to be healthy': assets.filter(({ verdict }) => verdict.level === null),
    'Last measured over a month before': assets.filter((asset) => staleDays(asset, report)),
    'Due to be measured': assets.filter(({ isDue }) => isDue),
    'Level set by the engineer': assets.filter(({ verdict }) => verdict.overrule),
    'Simulated, and counted above': assets.filter(({ simulated }) => simulated),
    'Active alarms': log.alarms.filter(({ endedAt }) => endedAt === null),
  }
  const told = Object.entries(counts).flatMap(([what, { length }]) =>
    length > 0 ? `${what}: ${length}.` : [],
  )
  return told.length > 0 ? { text: told.join(' '), fontSize: 9, marginTop: 7 } : []
}

function nameCell({ name, simulated }: Asset, below: string | null): Cell {
  const mark = { text: ' (simulated)', color: COLOURS.warning }
  const small = { text: `\n${below}`, fontSize: 7.5, color: COLOURS.muted }
  return {
    text: [{ text: name, bold: true }, ...(simulated ? [mark] : []), ...(below ? [small] : [])],
  }
}

const measuredText = ({ measured, measuredAt }: Asset) =>
  measuredAt === null ? (measured ? 'Undated' : NONE) : shortDay(measuredAt)

function workRow(asset: Asset, report: PlantReport): Cell[] {
  const { level, cause, action, overrule } = asset.verdict
  const why = [cause, overrule && `Level set by the engineer: ${overrule.note}`]
  const when = asset.measuredAt === null ? 'undated' : `measured ${shortDay(asset.measuredAt)}`
  return [
    levelCell(level),
    nameCell(asset, [asset.area && clipped(asset.area, 30), when].filter(Boolean).join(' · ')),
    clipped(why.filter(Boolean).join('. '), 240),
    action!,
    { text: byWhen(asset, report, shortDay), bold: true },
  ]
}

/** The areas come in the order of their worst asset. */
function areasSection(report: PlantReport): Content {
  const areas = Map.groupBy(report.assets, ({ area }) => area)
  const columns: Column[] = [['Level', 44], ['Asset', 136], ['Measured', 56], ['Cause and remarks']]
  return [...areas].map(([area, assets]) =>
    titledTable(
      heading(area === null ? (areas.size > 1 ? 'In no area' : 'All assets') : `Area: ${area}`),
      columns,
      assets.map((asset) => [
        levelCell(asset.verdict.level),
        nameCell(asset, null),
        measuredText(asset),
        remarksOn(asset, report),
      ]),
    ),
  )
}

function remarksOn(asset: Asset, report: PlantReport): Cell {
  if (!asset.measured && report.period.to !== null) return 'No dated measurement by then.'
  const { verdict, outlook } = asset
  const days = staleDays(asset, report)
  const remarks = [
    verdict.cause && `${verdict.cause}.`,
    (verdict.level === null || verdict.overrule) && verdict.reasons[0],
    days !== null && `Not measured for ${days} days.`,
    asset.isDue && 'Due to be measured.',
    outlook && `Forecast: ${forecastText(outlook, shortDay, asOf(report))}.`,
    verdict.disagreement,
    ...verdict.cautions,
  ]
  return clipped(remarks.filter(Boolean).join(' '), 1200)
}
