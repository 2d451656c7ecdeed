import type { Content } from 'pdfmake'
import {
  caseStateText,
  checkText,
  degrees,
  dueText,
  scaleTitle,
  SURVEY_SCALES,
} from '../vocabulary.ts'
import type { Case, CaseWork, Indicator, Level, SurveyScale } from '../vocabulary.ts'
import type { Cover, Standing } from './content.ts'
import { renderPdf } from './document.ts'
import { frontNotes, fullNotes, roomThatFits, titleBlock } from './front-page.ts'
import { levelKey } from './quality-section.ts'
import {
  COLOURS,
  facts,
  heading,
  levelCell,
  levelColours,
  levelTitle,
  NONE,
  remark,
} from './style.ts'
import { subheading, table, titledTable, type Cell, type Column } from './style.ts'
import { checksTable, drawing, regionsTable, settingsBlock } from './thermal-section.ts'
import type { ThermalEvidence } from './thermal-section.ts'
import { clipped, counted, day, shortDay } from './wording.ts'

export const SURVEY_TITLE = 'Infrared survey'

interface Exception {
  /** Of the whole machine, whose other sensors may say worse. */
  verdict: Standing['verdict']
  openCase: (Case & CaseWork) | null
  thermogram: ThermalEvidence
  /** The level rests on that picture, and later ones could not clear it. */
  isEarlier: boolean
}

export interface SurveyEntry {
  asset: string
  tag: string | null
  area: string | null
  simulated: boolean
  viewpoint: string
  scale: SurveyScale | null
  time: number | null
  level: Level | null
  maxC: number | null
  evidence: { indicator: Indicator; value: number } | null
  /** Why its latest picture cannot earn Normal. */
  note: string | null
  exception: Exception | null
}

type Raised = SurveyEntry & { exception: Exception }

/** `entries` are worst first. */
export type SurveyReport = Cover & { entries: SurveyEntry[] }

/** What page one holds, from the most to the least: exceptions, and characters of each note. */
const ROOMS = [
  ...[14, 10, 6].map((rows) => ({ rows, notes: 900 })),
  { rows: 4, notes: 300 },
  { rows: 1, notes: 100 },
]

const EXCEPTION_COLUMNS: Column[] = [
  ['No.', 16],
  ['Level', 44],
  ['Asset and viewpoint', 104],
  ['Finding', 98],
  ['Action'],
  ['By when', 68],
]

export async function renderSurveyReport(report: SurveyReport): Promise<Buffer> {
  const { entries } = report
  const warning = entries.some(({ simulated }) => simulated)
    ? 'Includes SIMULATED DATA: an asset marked “simulated” is not a real machine'
    : null
  const frame = { cover: report, title: SURVEY_TITLE, warning }
  const raised = entries.filter((entry): entry is Raised => entry.exception !== null)
  const rows = raised.map((entry, at) => exceptionRow(entry, at, report))
  const headline = `${counted(raised.length, 'exception')} at ${counted(entries.length, 'viewpoint')}`
  const front = (room: (typeof ROOMS)[number]): Content => [
    titleBlock(report, SURVEY_TITLE, headline, null),
    tally(entries),
    rows.length > 0
      ? [subheading('Exceptions, worst first'), table(EXCEPTION_COLUMNS, rows.slice(0, room.rows))]
      : [],
    rows.length > room.rows
      ? { text: `${rows.length - room.rows} more overleaf.`, bold: true, marginTop: 4 }
      : [],
    frontNotes(report, room.notes),
  ]
  const room = await roomThatFits(frame, ROOMS, front)
  return renderPdf(frame, front(room), [
    titledTable(heading('Exceptions, continued'), EXCEPTION_COLUMNS, rows.slice(room.rows)),
    fullNotes(report, room.notes),
    viewpointsSection(entries),
    levelKey(report.actions),
    remark(
      `Limits for electrical parts are after ${SURVEY_SCALES.electrical.differences['over-like'].source}. No conformity is claimed.`,
    ),
    raised.map((entry, at) => ({ stack: exceptionPage(entry, at, report), pageBreak: 'before' })),
  ])
}

function tally(entries: SurveyEntry[]): Content {
  const cells = ([3, 2, 1, 0, null] as const).map((level) => {
    const { length } = entries.filter((entry) => entry.level === level)
    return {
      ...(length > 0 ? levelColours(level) : { fillColor: COLOURS.panel, color: COLOURS.muted }),
      text: `${length} ${levelTitle(level)}`,
      bold: length > 0,
      alignment: 'center' as const,
      margin: [0, 4] as [number, number],
    }
  })
  const unjudged = entries.filter(({ level }) => level === null).length
  return [
    { table: { widths: cells.map(() => '*'), body: [cells] }, layout: 'noBorders' },
    unjudged > 0
      ? remark(
          `${counted(unjudged, 'viewpoint')} with no level: not known to be healthy. The reasons are overleaf.`,
        )
      : [],
  ]
}

const assetName = ({ asset, simulated }: SurveyEntry) => asset + (simulated ? ' (simulated)' : '')

const placeCell = (entry: SurveyEntry): Cell => ({
  text: [{ text: assetName(entry), bold: true }, { text: `\n${entry.viewpoint}` }],
})

const dueOf = ({ verdict }: Exception, { issued }: Cover, spell = day) =>
  dueText(verdict, spell, issued) ??
  (verdict.level
    ? 'No date: count from the day of the picture'
    : verdict.isInDoubt
      ? 'Now'
      : 'No deadline')

function exceptionRow(entry: Raised, at: number, cover: Cover): Cell[] {
  const { level, evidence, exception } = entry
  return [
    String(at + 1),
    levelCell(level),
    placeCell(entry),
    evidence ? checkText(evidence) : NONE,
    exception.verdict.action ?? NONE,
    { text: dueOf(exception, cover, shortDay), bold: true },
  ]
}

const viewpointsSection = (entries: SurveyEntry[]) =>
  titledTable(
    heading('All viewpoints, worst first'),
    [
      ['Level', 44],
      ['Asset and viewpoint', 104],
      ['Pictured', 54],
      ['Scale', 50],
      ['Hottest', 38, 'right'],
      ['Remarks'],
    ],
    entries.map((entry) => [
      levelCell(entry.level),
      placeCell(entry),
      entry.time === null ? 'Undated' : shortDay(entry.time),
      scaleTitle(entry.scale),
      entry.maxC === null ? NONE : degrees(entry.maxC),
      [entry.evidence && `${checkText(entry.evidence)}.`, entry.note].filter(Boolean).join(' '),
    ]),
  )

function exceptionPage(entry: Raised, at: number, cover: Cover): Content[] {
  const { level, area, tag, viewpoint, note, exception } = entry
  const { thermogram, isEarlier } = exception
  const title = [
    { text: `EXCEPTION ${at + 1}`, color: COLOURS.accent, bold: true, fontSize: 9 },
    { text: clipped(assetName(entry), 110), fontSize: 15, bold: true },
    {
      text: [area, tag, `Viewpoint: ${viewpoint}`].filter(Boolean).join('  ·  '),
      color: COLOURS.muted,
      fontSize: 9,
    },
  ]
  const badge = { ...levelCell(level), fontSize: 15, marginTop: 14 }
  return [
    {
      table: { widths: [92, '*'], body: [[badge, { stack: title, marginLeft: 6 }]] },
      layout: 'noBorders',
      marginBottom: 8,
    },
    adviceOf(entry, cover),
    isEarlier
      ? {
          text: `The level rests on this earlier picture, since the latest could not repeat its comparison. ${note ?? ''}`,
          color: COLOURS.warning,
          fontSize: 9,
        }
      : [],
    { stack: [drawing(thermogram)], marginTop: 6 },
    subheading('Temperatures against their limits'),
    checksTable(thermogram),
    regionsTable(thermogram),
    subheading('How it was taken'),
    settingsBlock(thermogram),
  ]
}

function adviceOf({ level, exception }: Raised, cover: Cover): Content {
  const { verdict, openCase } = exception
  const bold = (text: string | null) => text && { text, bold: true, fontSize: 10.5 }
  const order = openCase?.workOrder ? `, work order ${openCase.workOrder}` : ''
  return facts(
    [
      ['Cause', verdict.cause],
      [
        'Whole machine',
        verdict.level !== level && `${levelTitle(verdict.level)}. ${verdict.reasons[0]}`,
      ],
      ['Action', bold(verdict.action) || null],
      ['By when', bold(dueOf(exception, cover)) || null],
      ['Case', openCase && `${openCase.number}: ${caseStateText(openCase)}${order}`],
      ['Diagnosis', openCase?.diagnosis ?? null],
      ['Recommendation', openCase?.recommendation ?? null],
    ],
    84,
  )
}
