import type { Content } from 'pdfmake'
import type { Cover } from './content.ts'
import { fitsOnePage, type Frame } from './document.ts'
import { COLOURS, heading, subheading, TEXT_WIDTH } from './style.ts'
import { clipped, day, periodText } from './wording.ts'

const LOGO_SIZE: [number, number] = [140, 48]

/** The first of `rooms` with which the page fits. The last must fit whatever the texts are. */
export async function roomThatFits<Room>(
  frame: Frame,
  rooms: Room[],
  page: (room: Room) => Content,
): Promise<Room> {
  for (const room of rooms.slice(0, -1)) if (await fitsOnePage(frame, page(room))) return room
  return rooms.at(-1)!
}

export function titleBlock(cover: Cover, kind: string, name: string, area: string | null): Content {
  const { logo, period, issued } = cover
  const details = [area, `Period: ${periodText(period)}`, `Issued ${day(issued)}`]
  const words: Content = [
    { text: kind.toUpperCase(), color: COLOURS.accent, bold: true, fontSize: 9 },
    { text: name, fontSize: name.length > 40 ? 14 : 21, bold: true, margin: [0, 3, 0, 2] },
    { text: details.filter(Boolean).join('  ·  '), color: COLOURS.muted, fontSize: 9 },
  ]
  const picture = logo && {
    stack: [{ image: pngAddress(logo), fit: LOGO_SIZE, alignment: 'right' as const }],
    width: LOGO_SIZE[0],
  }
  const rule = { x1: 0, y1: 0, x2: TEXT_WIDTH, y2: 0, lineWidth: 1.2, lineColor: COLOURS.accent }
  return [
    { columns: [{ stack: words }, ...(picture ? [picture] : [])], columnGap: 14 },
    { canvas: [{ type: 'line', ...rule }], margin: [0, 7, 0, 8] },
    period.to === null ? [] : pastNotice(period.to),
  ]
}

export const pngAddress = (png: Buffer) => `data:image/png;base64,${png.toString('base64')}`

const pastNotice = (end: number): Content => ({
  text: [
    { text: `This report speaks as of ${day(end)}, and not of today. `, bold: true },
    { text: 'It judges the measurements up to then, by today’s set-up, labels and models.' },
  ],
  fontSize: 9,
  color: COLOURS.warning,
  marginBottom: 8,
})

const notesOf = ({ recommendations, comments }: Cover) =>
  Object.entries({
    'Engineer’s recommendations': recommendations,
    'Engineer’s comments': comments,
  })
    // Empty lines enough would fill a page.
    .map(([title, text]) => [title, text.trim().replace(/\n\s*\n/g, '\n\n')])
    .filter(([, text]) => text)

/** Each is cut to so many characters, and then runs on as one paragraph. */
export const frontNotes = (cover: Cover, most: number): Content =>
  notesOf(cover).map(([title, text]) => [
    subheading(title),
    isCut(text, most)
      ? { text: [{ text: clipped(text, most) }, { text: ' In full overleaf.', bold: true }] }
      : { text },
  ])

/** What page one had no room for. */
export const fullNotes = (cover: Cover, most: number): Content =>
  notesOf(cover)
    .filter(([, text]) => isCut(text, most))
    .map(([title, text]) => [
      { ...heading(title), headlineLevel: 1 },
      // Laying out one text takes a time that grows with the square of its length.
      text.split('\n').map((line) => ({ text: line })),
    ])

/** A line break takes as much room as this many characters. */
const LINE_LENGTH = 60

const isCut = (text: string, most: number) =>
  text.length + LINE_LENGTH * (text.split('\n').length - 1) > most
