import { damaged } from '../file.ts'
import type { Run } from '../sample-types.ts'
import type { DataIndex } from './metadata.ts'

/** Where a channel's values lie, counted from the start of a chunk. */
export interface Placement extends Run {
  count: number
  /** A DAQmx channel's runs, by the number of the scale that each stands for. */
  scalers?: Map<number, Run>
}

/** A segment's data is a number of chunks that are all laid out alike. */
export interface Layout {
  chunkBytes: number
  /** By path, for the channels that hold real numbers. */
  placements: Map<string, Placement>
}

type Entries = [path: string, index: DataIndex][]

/** Channels that take turns make each row a chunk, so a segment may end after any row. */
export function layOut(entries: Entries, interleaved: boolean, littleEndian: boolean): Layout {
  if (entries.some(([, { daqmx }]) => daqmx)) return layOutDaqmx(entries, littleEndian)
  const byRow = interleaved && entries.length > 1
  if (byRow && entries.some(([, { count }]) => count !== entries[0][1].count)) {
    throw damaged('its interleaved channels differ in length')
  }
  const placements = new Map<string, Placement>()
  let at = 0
  for (const [path, { type, count, size }] of entries) {
    if (type)
      placements.set(path, { at, stride: type.size, type, littleEndian, count: byRow ? 1 : count })
    at += byRow ? size / count : size
  }
  if (!Number.isSafeInteger(at)) throw damaged('a channel has no proper size')
  return { chunkBytes: at, placements }
}

/** A chunk has a buffer of rows for each device, one after another. */
function layOutDaqmx(entries: Entries, littleEndian: boolean): Layout {
  const widths = entries[0][1].daqmx?.widths ?? []
  const rows = widths.map(() => 0)
  for (const [, { daqmx, count }] of entries) {
    if (daqmx?.widths.join() !== widths.join()) throw damaged('its DAQmx channels do not match')
    for (const { buffer } of daqmx.scalers.filter((scaler) => scaler.buffer < rows.length)) {
      rows[buffer] = widths.length === 1 ? 1 : Math.max(rows[buffer], count)
    }
  }
  const starts = [0]
  widths.forEach((width, buffer) => starts.push(starts[buffer] + width * rows[buffer]))
  const placements = new Map<string, Placement>()
  for (const [path, { daqmx, count }] of entries.filter(([, { type }]) => type)) {
    const runs = daqmx!.scalers.map(({ id, type, buffer, offset }): [number, Run] => [
      id,
      { at: starts[buffer] + offset, stride: widths[buffer], type, littleEndian },
    ])
    placements.set(path, {
      ...runs[0][1],
      count: widths.length === 1 ? 1 : count,
      scalers: new Map(runs),
    })
  }
  return { chunkBytes: starts.at(-1)!, placements }
}
