import { createRequire } from 'node:module'
import pdfmake, { type Content } from 'pdfmake'
import type { TFontDictionary } from 'pdfmake/interfaces'
import type { HealthReport } from './content.ts'
import { evidenceSection } from './evidence-section.ts'
import { qualitySection } from './quality-section.ts'
import { COLOURS, MARGIN } from './style.ts'
import { verdictSection } from './verdict-section.ts'
import { day } from './wording.ts'

const fonts = createRequire(import.meta.url)('pdfmake/fonts/Roboto.js') as TFontDictionary
pdfmake.setFonts(fonts)
pdfmake.setUrlAccessPolicy(() => false)
pdfmake.setLocalAccessPolicy((path) => Object.values(fonts.Roboto).includes(path))

const SIMULATED = 'SIMULATED DATA: not a real machine'

/** The same history gives the same bytes on any one day, whichever door asks. */
export function renderReport(report: HealthReport): Promise<Buffer> {
  const { name, simulated } = report.asset
  const footer = (page: number, pages: number): Content => ({
    columns: [
      { text: `Millwright health report · ${name}${simulated ? ` · ${SIMULATED}` : ''}` },
      { text: `Page ${page} of ${pages}`, alignment: 'right', width: 60 },
    ],
    fontSize: 7.5,
    color: COLOURS.muted,
    margin: [MARGIN, 12, MARGIN, 0],
  })
  return pdfmake
    .createPdf({
      info: {
        title: `Health report: ${name}`,
        creator: 'Millwright',
        creationDate: new Date(new Date(report.issued).setHours(0, 0, 0, 0)),
      },
      pageSize: 'A4',
      pageMargins: MARGIN,
      defaultStyle: { fontSize: 10, color: COLOURS.text, lineHeight: 1.1 },
      footer,
      content: [
        title(report),
        verdictSection(report),
        evidenceSection(report),
        qualitySection(report),
      ],
    })
    .getBuffer()
}

function title({ asset, issued }: HealthReport): Content {
  return [
    {
      columns: [
        { text: 'MACHINE HEALTH REPORT', color: COLOURS.accent, bold: true },
        { text: `Issued ${day(issued)}`, alignment: 'right', color: COLOURS.muted },
      ],
      fontSize: 9,
    },
    { text: asset.name, fontSize: 20, bold: true, marginTop: 4 },
    asset.simulated ? { text: SIMULATED, bold: true, color: COLOURS.accent } : [],
  ]
}
