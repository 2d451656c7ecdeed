import { hash } from 'node:crypto'
import type { Bytes } from '../bytes.ts'
import { damaged } from '../file.ts'
import { checkLimit } from '../limits.ts'
import { layOut, type Layout } from './layout.ts'
import { readMetadata, type DataIndex, type ObjectEntry, type Properties } from './metadata.ts'

const LEAD_IN_BYTES = 28
const [METADATA, NEW_LIST, RAW_DATA, INTERLEAVED, BIG_ENDIAN] = [0x02, 0x04, 0x08, 0x20, 0x40]
/** The size of a last segment whose writer never closed it. It runs to the end of the file. */
const UNFINISHED = 2 ** 64

/** The file, a group or a channel. */
export interface TdmsObject {
  path: string
  properties: Properties
  /** The latest. */
  index?: DataIndex
  /** Whether samples were written under one step or scale, and later ones under another. */
  isInconsistent: boolean
  hasData: boolean
}

export interface Segment {
  at: number
  chunks: number
  layout: Layout
}

/** A segment states only what differs from the one before. */
interface State {
  objects: Map<string, TdmsObject>
  /** The objects of the current segment, in the order of their data, and whether each has any. */
  listed: Map<TdmsObject, boolean>
  /** Segments that are laid out alike share one layout, which keeps a long log small. */
  layouts: Map<string, Layout>
}

export function readSegments(bytes: Bytes): {
  objects: Map<string, TdmsObject>
  segments: Segment[]
} {
  const state: State = { objects: new Map(), listed: new Map(), layouts: new Map() }
  const segments: Segment[] = []
  let previous: { flags: number; metadata: Buffer; layout?: Layout } = {
    flags: 0,
    metadata: Buffer.alloc(0),
  }
  for (let at = 0, count = 1; at < bytes.size; count++) {
    checkLimit(count, 'segments')
    const { flags, dataAt, end, isOpen } = readLeadIn(bytes, at)
    const metadata = bytes.slice(at + LEAD_IN_BYTES, dataAt - at - LEAD_IN_BYTES)
    if (flags !== previous.flags || !metadata.equals(previous.metadata)) {
      if (flags & METADATA) {
        if (flags & NEW_LIST) state.listed.clear()
        for (const entry of readMetadata(metadata, !(flags & BIG_ENDIAN))) apply(entry, state)
      }
      previous = { flags, metadata }
    }
    if (flags & RAW_DATA && end > dataAt) {
      const layout = (previous.layout ??= currentLayout(flags, state))
      const chunks = (end - dataAt) / layout.chunkBytes
      if (isOpen ? !Number.isFinite(chunks) : !Number.isInteger(chunks)) {
        throw damaged(`segment ${count} does not hold the samples that it claims`)
      }
      if (chunks >= 1) segments.push({ at: dataAt, chunks: Math.floor(chunks), layout })
    }
    at = end
  }
  return { objects: state.objects, segments }
}

function readLeadIn(bytes: Bytes, at: number) {
  const view = bytes.viewFrom(at, LEAD_IN_BYTES)
  if (bytes.slice(at, 4).toString('latin1') !== 'TDSm') {
    throw damaged(`something else stands where a segment should, at byte ${at}`)
  }
  const flags = view.getUint32(4, true)
  const [claimed, metadataSize] = [12, 20].map((offset) =>
    Number(view.getBigUint64(offset, !(flags & BIG_ENDIAN))),
  )
  const start = at + LEAD_IN_BYTES
  const isOpen = claimed === UNFINISHED
  const size = isOpen ? bytes.size - start : claimed
  if (start + size > bytes.size || metadataSize > size) {
    throw damaged(
      `a segment claims ${Math.max(size, metadataSize)} bytes but has ${Math.min(size, bytes.size - start)}`,
    )
  }
  checkLimit(metadataSize, 'bytes of description')
  return { flags, dataAt: start + metadataSize, end: start + size, isOpen }
}

function apply({ path, index, properties }: ObjectEntry, { objects, listed }: State): void {
  const object: TdmsObject = objects.get(path) ?? {
    path,
    properties: new Map(),
    isInconsistent: false,
    hasData: false,
  }
  checkLimit(objects.set(path, object).size, 'variables')
  if (typeof index !== 'string') object.index = index
  else if (index === 'as before' && !object.index) throw damaged('a channel has no proper size')
  listed.set(object, index !== 'none')
  for (const [name, value] of properties) {
    const before = object.properties.get(name)
    if (object.hasData && before !== undefined) {
      if (name.startsWith('wf_start_')) continue
      const matters = /^(wf_increment|unit_string|NI_Scale\[)/.test(name)
      object.isInconsistent ||= matters && !Object.is(before, value)
    }
    object.properties.set(name, value)
  }
}

function currentLayout(flags: number, { listed, layouts }: State): Layout {
  const filled = [...listed].flatMap(([object, isFilled]) =>
    isFilled && object.index!.count > 0 ? object : [],
  )
  for (const object of filled) object.hasData = true
  const entries = filled.map(({ path, index }): [string, DataIndex] => [path, index!])
  const spelled = JSON.stringify([flags & (INTERLEAVED | BIG_ENDIAN), entries])
  const key = hash('sha1', spelled)
  if (!layouts.has(key)) {
    layouts.set(key, layOut(entries, Boolean(flags & INTERLEAVED), !(flags & BIG_ENDIAN)))
    checkLimit(layouts.size * entries.length, 'segments')
  }
  return layouts.get(key)!
}
