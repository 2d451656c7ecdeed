import type { Content } from 'pdfmake'
import type { HealthReport } from './content.ts'
import { renderPdf } from './document.ts'
import { sourcesSection, spectraSection, valuesSection } from './evidence-section.ts'
import { frontNotes, fullNotes, roomThatFits, titleBlock } from './front-page.ts'
import { logSection } from './log-section.ts'
import { plotBlock } from './plots.ts'
import { levelKey, qualitySection } from './quality-section.ts'
import { heading, section } from './style.ts'
import { thermalSection } from './thermal-section.ts'
import { areFactsCut, verdictBlock, verdictFacts } from './verdict-section.ts'

/** What page one holds, from the most to the least: a trend or the sources, and the characters of each fact and of each note. */
const ROOMS = [
  { evidence: true, facts: 1500, notes: 1500 },
  { evidence: false, facts: 1500, notes: 3000 },
  { evidence: false, facts: 1500, notes: 1200 },
  { evidence: false, facts: 1500, notes: 600 },
  { evidence: false, facts: 500, notes: 300 },
  { evidence: false, facts: 250, notes: 150 },
  { evidence: false, facts: 60, notes: 60 },
]

export async function renderReport(report: HealthReport): Promise<Buffer> {
  const frame = {
    cover: report,
    title: `Health report: ${report.name}`,
    warning: report.simulated ? 'SIMULATED DATA: not a real machine' : null,
  }
  const trends = report.trends.map((plot) => plotBlock(plot))
  const sources = sourcesSection(report)
  const front = (room: (typeof ROOMS)[number]): Content => [
    titleBlock(report, 'Machine health report', report.name, report.area),
    verdictBlock(report),
    verdictFacts(report, room.facts),
    frontNotes(report, room.notes),
    room.evidence ? (trends[0] ?? sources) : [],
  ]
  const room = await roomThatFits(frame, ROOMS, front)
  return renderPdf(frame, front(room), [
    areFactsCut(report, room.facts) ? [heading('The verdict in full'), verdictFacts(report)] : [],
    fullNotes(report, room.notes),
    room.evidence && trends.length === 0 ? [] : sources,
    levelKey(report.actions),
    section('Trends', trends.slice(Number(room.evidence))),
    valuesSection(report),
    spectraSection(report),
    report.thermograms.map(thermalSection),
    logSection(report.log),
    qualitySection(report),
  ])
}
