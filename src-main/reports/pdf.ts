import type { Content } from 'pdfmake'
import { casesSection, hasWords } from './cases-section.ts'
import type { HealthReport } from './content.ts'
import { renderPdf } from './document.ts'
import { sourcesSection, spectraSection } from './evidence-section.ts'
import { frontNotes, fullNotes, roomThatFits, titleBlock } from './front-page.ts'
import { logSection } from './log-section.ts'
import { plotBlock } from './plots.ts'
import { levelKey, qualitySection } from './quality-section.ts'
import { sensorsSection } from './sensors-section.ts'
import { heading, section } from './style.ts'
import { thermalSection } from './thermal-section.ts'
import { areFactsCut, leadingCase, verdictBlock, verdictFacts } from './verdict-section.ts'

/** What page one holds, from the most to the least: trends, and the characters of each fact and of each note. */
const ROOMS = [
  { trends: 2, facts: 1500, notes: 1500 },
  { trends: 1, facts: 1500, notes: 1500 },
  { trends: 0, facts: 1500, notes: 3000 },
  { trends: 0, facts: 1500, notes: 1200 },
  { trends: 0, facts: 1500, notes: 600 },
  { trends: 0, facts: 500, notes: 300 },
  { trends: 0, facts: 250, notes: 150 },
  { trends: 0, facts: 60, notes: 60 },
]

export async function renderReport(report: HealthReport): Promise<Buffer> {
  const frame = {
    cover: report,
    title: `Health report: ${report.name}`,
    warning: report.simulated ? 'SIMULATED DATA: not a real machine' : null,
  }
  const trends = report.trends.map((plot) => ({ ...plot, block: plotBlock(plot) }))
  /** A flat velocity must not stand alone beside a bearing's fault. */
  function frontTrends(count: number) {
    const chosen = trends.toSorted((a, b) => +b.isDeciding - +a.isDeciding).slice(0, count)
    return trends.filter((trend) => chosen.includes(trend))
  }
  const front = (room: (typeof ROOMS)[number]): Content => [
    titleBlock(report, 'Machine health report', report.name, report.area),
    verdictBlock(report),
    verdictFacts(report, room.facts),
    frontNotes(report, room.notes),
    frontTrends(room.trends).map(({ block }) => block),
  ]
  const room = await roomThatFits(frame, ROOMS, front)
  const later = trends.filter((trend) => !frontTrends(room.trends).includes(trend))
  // Page one has the leading case's words.
  const untold = report.cases.filter(
    (one) => one.pictures.length > 0 || (one !== leadingCase(report) && hasWords(one)),
  )
  return renderPdf(frame, front(room), [
    areFactsCut(report, room.facts) ? [heading('The verdict in full'), verdictFacts(report)] : [],
    fullNotes(report, room.notes),
    casesSection(untold, report),
    sensorsSection(report),
    sourcesSection(report),
    levelKey(report.actions),
    section(
      'Trends',
      later.map(({ block }) => block),
    ),
    spectraSection(report),
    report.thermograms.map(thermalSection),
    logSection(report.log),
    qualitySection(report),
  ])
}
