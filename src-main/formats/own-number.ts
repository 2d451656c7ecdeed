import { parse } from 'node:path'

/** Record numbers have three digits or more; shorter ones number channels, as in `ch01`. */
const RECORD_NUMBER = /\d{3,}/g

/**
 * A file saved from a workspace can hold strays from another record: `99.mat` with `X098_DE_time`
 * beside `X099_DE_time`. Of names that differ only in that number, this keeps the file's own.
 */
export function withoutStrays<Item extends { name: string }>(items: Item[], path: string): Item[] {
  if (new Set(items.map(({ name }) => name.replace(RECORD_NUMBER, '#'))).size > 1) return items
  const fileNumbers = parse(path).name.match(/\d+/g)?.map(Number) ?? []
  const own = items.filter(({ name }) =>
    name.match(RECORD_NUMBER)?.some((digits) => fileNumbers.includes(Number(digits))),
  )
  return own.length === 1 ? own : items
}
