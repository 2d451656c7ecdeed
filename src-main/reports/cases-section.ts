import type { Content } from 'pdfmake'
import { caseStateText, dueText, outcomeText } from '../vocabulary.ts'
import type { Cover, ReportedCase } from './content.ts'
import {
  COLOURS,
  facts,
  heading,
  levelCell,
  PADDING,
  remark,
  TEXT_WIDTH,
  together,
} from './style.ts'
import { asOf } from './verdict-section.ts'
import { clipped, shortDay } from './wording.ts'

/** One row of them. */
export const MOST_PHOTOGRAPHS = 3
const PHOTOGRAPH_SIZE: [number, number] = [138, 104]
const [LEVEL_WIDTH, NAME_WIDTH] = [44, 78]

/** With more characters a case may run over a page, and so is not kept together. */
const SHORT = 1200
/** A line break takes as much room as this many characters. */
const LINE_LENGTH = 90

export const hasWords = (one: ReportedCase) =>
  Boolean(one.diagnosis ?? one.recommendation ?? one.workOrder)

/** Each case with the engineer's words and photographs. */
export function casesSection(cases: ReportedCase[], cover: Cover): Content {
  if (cases.length === 0) return []
  const isPast = cover.period.to !== null
  return [
    { ...heading('Open cases'), headlineLevel: 1 },
    isPast ? remark('The cases that were open then, with the engineer’s words of today.') : [],
    cases.map((one) => caseBlock(one, cover)),
  ]
}

function caseBlock(one: ReportedCase, cover: Cover): Content {
  const words = Object.entries({
    Diagnosis: one.diagnosis,
    Recommendation: one.recommendation,
    Found: one.outcome && [outcomeText(one), one.outcomeNote].filter(Boolean).join('. '),
  }).map(([name, text]): [string, string | null] => [name, text && text.replace(/\n\s*\n/g, '\n')])
  const length = words.reduce(
    (sum, [, text]) => sum + (text ? text.length + LINE_LENGTH * text.split('\n').length : 0),
    0,
  )
  const indented = (part: Content): Content => ({
    stack: [part],
    marginLeft: LEVEL_WIDTH + PADDING + 4,
  })
  const parts = [indented(facts(words, NAME_WIDTH)), indented(photographRow(one))]
  return length <= SHORT
    ? together(titleRow(one, cover), ...parts)
    : [{ stack: [titleRow(one, cover)], headlineLevel: 1 }, ...parts]
}

function titleRow(one: ReportedCase, cover: Cover): Content {
  const details = [
    one.tag,
    one.area,
    one.criticality && `${one.criticality} criticality`,
    one.openedAt !== null && `opened ${shortDay(one.openedAt)}`,
    dueText(one, shortDay, asOf(cover)),
  ]
  const work = [cover.period.to === null && caseStateText(one), one.workOrder]
  const name = `Case ${one.number} · ${one.asset}${one.simulated ? ' (simulated)' : ''}`
  const middle = [
    { text: [{ text: `${name}: `, bold: true }, { text: clipped(one.cause, 160) }] },
    { text: details.filter(Boolean).join(' · '), fontSize: 7.5, color: COLOURS.muted },
  ]
  const right = { text: work.filter(Boolean).join('\n'), alignment: 'right' as const, bold: true }
  return {
    table: {
      widths: [LEVEL_WIDTH, TEXT_WIDTH - LEVEL_WIDTH - 90 - 3 * PADDING, 90],
      body: [[levelCell(one.now), { stack: middle }, right]],
      dontBreakRows: true,
    },
    layout: { hLineWidth: () => 0, vLineWidth: () => 0, fillColor: () => COLOURS.panel },
    fontSize: 8.5,
    margin: [0, 5, 0, 3],
  }
}

function photographRow({ pictures, photographs }: ReportedCase): Content {
  if (pictures.length === 0) return []
  const columns = pictures.map(({ preview, caption }) => ({
    width: PHOTOGRAPH_SIZE[0],
    stack: [
      { image: `data:image/jpeg;base64,${preview.toString('base64')}`, fit: PHOTOGRAPH_SIZE },
      caption ? remark(caption) : [],
    ],
  }))
  return together(
    { columns, columnGap: 10 },
    photographs > pictures.length
      ? remark(`The latest ${pictures.length} of ${photographs} photographs.`)
      : [],
  )
}
