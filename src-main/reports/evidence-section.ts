import type { Content } from 'pdfmake'
import { findingTitle, VERDICT_SOURCES } from '../vocabulary.ts'
import type { HealthReport } from './content.ts'
import { plotBlock } from './plots.ts'
import { heading, levelCell, remark, section } from './style.ts'
import { subheading, titledTable, together } from './style.ts'
import { clipped } from './wording.ts'

/** Those that have something to say. */
export const sourcesSection = ({ sources }: HealthReport): Content =>
  titledTable(
    heading('What each source says'),
    [['Source', 110], ['Level', 52], ['Reading']],
    sources.flatMap(({ source, level, text }) =>
      level === null ? [] : [[VERDICT_SOURCES[source], levelCell(level), clipped(text, 600)]],
    ),
  )

export function spectraSection({ findings, spectra, limits }: HealthReport): Content {
  const found = findings.map((finding) => {
    const { evidence, spectrum } = finding
    const title = findingTitle(finding)
    const summary = { text: evidence.summary, fontSize: 9, marginBottom: 3 }
    return spectrum
      ? plotBlock({ ...spectrum, title }, summary)
      : together(subheading(title), summary)
  })
  return section(findings.length > 0 ? 'Findings and spectra' : 'Spectra', [
    ...found,
    ...spectra.map((plot) => plotBlock(plot)),
    ...limits.map(remark),
  ])
}
