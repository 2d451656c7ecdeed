import pdfmake, { type Content } from 'pdfmake'
import type { TDocumentDefinitions } from 'pdfmake/interfaces'
import type { Cover } from './content.ts'
import { PAPERS } from './options.ts'
import { COLOURS, TEXT_WIDTH } from './style.ts'
import { typeset } from './typeset.ts'
import { clipped, day } from './wording.ts'

const [TOP, BOTTOM] = [44, 46]

/** A title needs this many points below it, for a table's header and its first row. */
const ROOM_UNDER_TITLE = 110

/** So that a line with Chinese in it is no taller than another. */
const EVEN_LINES = { lineHeight: 1.3, lineHeightMode: 'css' }

export interface Frame {
  cover: Cover
  title: string
  /** Printed at the top of every page. */
  warning: string | null
}

function define({ cover, title, warning }: Frame, content: Content): TDocumentDefinitions {
  const [width, height] = PAPERS[cover.paper]
  const side = (width - TEXT_WIDTH) / 2
  const footer = (page: number, pages: number): Content => ({
    columns: [
      `${clipped(title, 52)} · issued ${day(cover.issued)} · Millwright`,
      { text: `Page ${page} of ${pages}`, alignment: 'right', width: 60 },
    ],
    fontSize: 7.5,
    color: COLOURS.muted,
    margin: [side, 14, side, 0],
  })
  const header: Content = {
    text: warning ?? '',
    fontSize: 8.5,
    bold: true,
    color: COLOURS.warning,
    alignment: 'center',
    marginTop: 22,
  }
  return {
    info: {
      title,
      creator: 'Millwright',
      creationDate: new Date(new Date(cover.issued).setHours(0, 0, 0, 0)),
    },
    language: 'en-GB',
    pageSize: { width, height },
    pageMargins: [side, TOP, side, BOTTOM],
    defaultStyle: { fontSize: 9.5, color: COLOURS.text, ...EVEN_LINES },
    header: () => typeset(header),
    footer: (page, pages) => typeset(footer(page, pages)),
    content: typeset(content),
    pageBreakBefore: ({ headlineLevel, startPosition }) =>
      headlineLevel === 1 && startPosition.top > height - BOTTOM - ROOM_UNDER_TITLE,
  }
}

export async function fitsOnePage(frame: Frame, content: Content): Promise<boolean> {
  let pages = 0
  const footer = (_page: number, count: number) => {
    pages = count
    return []
  }
  await pdfmake.createPdf({ ...define(frame, content), footer }).getStream()
  return pages === 1
}

/** The same history gives the same bytes on any one day, whichever door asks. */
export const renderPdf = (frame: Frame, front: Content, rest: Content): Promise<Buffer> =>
  pdfmake.createPdf(define(frame, [front, { stack: [rest], pageBreak: 'before' }])).getBuffer()
