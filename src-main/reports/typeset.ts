import type { Content } from 'pdfmake'
import { fontRuns } from './fonts.ts'

/** A longer word may break anywhere, or it would push its table off the page. */
const LONG_WORD = /(\S{24,})/

/** The keys under which pdfmake nests content. */
const NESTING = ['stack', 'columns', 'ul', 'table', 'body']

/** A copy of the content in which each character has a font that holds it. */
export const typeset = (content: Content) => copyOf(content) as Content

function copyOf(node: unknown, isKeptTogether = false): unknown {
  if (typeof node === 'string') return { text: inlinesOf(node) }
  if (Array.isArray(node)) return node.map((one) => copyOf(one, isKeptTogether))
  isKeptTogether ||= Boolean((node as { unbreakable?: boolean }).unbreakable)
  const entries = Object.entries(node as object).map(([key, value]) => {
    if (key === 'text') return [key, typeof value === 'string' ? inlinesOf(value) : flat(value)]
    // A title would break the page inside its block, which then moves on and leaves a blank page.
    if (key === 'headlineLevel' && isKeptTogether) return [key, undefined]
    // pdfmake writes into what it is given.
    if (key === 'widths' || key === 'canvas') return [key, structuredClone(value)]
    return [key, NESTING.includes(key) ? copyOf(value, isKeptTogether) : value]
  })
  return Object.fromEntries(entries)
}

/** pdfmake drops the style of a piece of text that holds further pieces. */
const flat = (pieces: { text: string }[]) =>
  pieces.flatMap((piece) => inlinesOf(piece.text).map((inline) => ({ ...piece, ...inline })))

function inlinesOf(text: string) {
  const inlines = fontRuns(text).flatMap((run): object[] =>
    run.font === 'Chinese'
      ? [run]
      : run.text
          .split(LONG_WORD)
          .map((part, at) => ({ text: part, wordBreak: at % 2 ? 'break-all' : 'normal' }))
          .filter((part) => part.text),
  )
  return inlines.length > 0 ? inlines : [{ text: ' ' }]
}
