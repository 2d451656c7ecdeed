import type { FileReading } from '../../formats/reading.ts'
import type { OpenedLog } from '../../formats/log/open-log.ts'
import { readLog } from '../../formats/log/read-log.ts'

/** One asset's share of a log. */
export interface LogPart {
  asset: string
  /** What the log's column of assets calls it, or "" where there is none. */
  word: string
  /** The columns to read, or the rows' sensors where a column names them, each with its new name. */
  names: [inFile: string, sensor: string][]
  /** The measuring point that they are all of. */
  sensor?: string
}

/** Reads the file once, and each part as if it were a log of its own, with its own speed and load. */
export function readLogParts(
  opened: OpenedLog,
  parts: LogPart[],
  path: string,
  reading: FileReading,
) {
  const byRow = opened.keys.sensor
  const mentioned = new Set(parts.flatMap(({ names }) => names.map(([name]) => name)))
  const columns = opened.headings.filter(({ name }) => byRow || mentioned.has(name))
  const { series, notes, badRows = [] } = opened.read(columns, reading.dateOrder)
  const byAsset = Map.groupBy(series, ({ asset }) => asset)

  const read = parts.map((part) => {
    const names = new Map(part.names)
    const own = (byAsset.get(part.word) ?? []).filter(({ sensor }) => !byRow || names.has(sensor))
    const view: OpenedLog = {
      ...opened,
      headings: byRow
        ? columns
        : columns.flatMap((one) =>
            names.has(one.name) ? { ...one, name: names.get(one.name)! } : [],
          ),
      read: (wanted) => ({
        notes: [...notes],
        series: own.map((one) => ({
          ...one,
          asset: part.asset,
          sensor: byRow ? names.get(one.sensor)! : '',
          values: wanted.map(
            ({ source }) => one.values[columns.findIndex((c) => c.source === source)],
          ),
        })),
      }),
    }
    const hasValues = view
      .read(view.headings)
      .series.some(({ values }) => values.some((column) => !column.every(Number.isNaN)))
    // A machine that stood still all month is no reason to refuse the others.
    if (!hasValues && parts.length > 1)
      return { logs: [], notes: [`"${part.asset}" has no values.`] }
    return readLog(view, path, { ...reading, sensor: part.sensor })
  })
  return {
    logs: read.flatMap(({ logs }) => logs),
    badRows,
    notes: [...new Set(read.flatMap(({ notes }) => notes))],
  }
}
