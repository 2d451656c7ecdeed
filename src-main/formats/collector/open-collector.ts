import { statSync } from 'node:fs'
import { naming, UserError } from '../../user-error.ts'
import type { DateOrder } from '../../vocabulary.ts'
import { combine } from '../combine.ts'
import { damaged, type File } from '../file.ts'
import { quote } from '../number.ts'
import type { Opened, OpenedFile } from '../recording.ts'
import type { OpenedSpectra } from '../spectrum.ts'
import { checkLastNumber } from '../text/lost-rows.ts'
import { evenStep, hertzOfAxis } from '../text/open-spectra.ts'
import { provenDateOrder } from '../time.ts'
import { secondsIn } from '../units.ts'
import { readHeader } from './header.ts'
import { splitIntoRecords, type RawRecord } from './split-records.ts'
import { unfold } from './unfold.ts'

const FORMAT = 'Route collector export'

type Described = RawRecord & { facts: ReturnType<typeof readHeader> }

/** Each record with what its header says. As in a log, one date can prove the order of the rest. */
export function describeRecords(file: File, stated?: DateOrder) {
  const { lines, records } = splitIntoRecords(file, statSync(file.path).mtimeMs)
  const order = () =>
    stated ?? provenDateOrder(records.map((one) => readHeader(one).yearLast?.date ?? ''))
  function describe(at: number): Described {
    const facts = readHeader(records[at], stated)
    const time = facts.time ?? (facts.yearLast && order() && facts.yearLast.timeIn(order()!))
    return { ...records[at], facts: { ...facts, time: time ?? null } }
  }
  return { lines, count: records.length, describe }
}

/** One record, counted from 1. Without a number, the file's waveforms stand side by side. */
export async function openCollector(
  file: File,
  record: number | undefined,
  dateOrder?: DateOrder,
): Promise<Opened> {
  const { lines, count, describe } = describeRecords(file, dateOrder)
  function open(at: number): Opened {
    if (at >= count) throw damaged(`it no longer has a record ${at + 1}`)
    if (at === count - 1) checkLastNumber(file, 'record')
    return openRecord(lines, describe(at))
  }
  if (record !== undefined || count === 1) return open((record ?? 1) - 1)
  const textOf = ({ header, pages }: RawRecord) =>
    [...header, ...pages.flatMap(({ rows }) => rows.map((row) => lines[row]))].join()
  const places = Array.from({ length: count }, (_, at) => at)
  const distinct = [...Map.groupBy(places, (at) => textOf(describe(at))).values()]
  return sideBySide(distinct.map(([at]) => naming(`Record ${at + 1}`, () => open(at))))
}

async function sideBySide(records: Opened[]): Promise<Opened> {
  if (records.length === 1) return records[0]
  const parts = records.flatMap((one) => ('recording' in one ? one.recording : []))
  const shown = parts.length === 0 ? 'only the first is' : 'its waveforms are'
  const notes = [
    `The file holds ${records.length} different records, and ${shown} shown. An import stores each by itself.`,
  ]
  if ('spectra' in records[0] && parts.length === 0) {
    return { spectra: { ...records[0].spectra, notes } }
  }
  const agreed = <Value>(valueOf: (part: OpenedFile) => Value) =>
    new Set(parts.map(valueOf)).size === 1 ? valueOf(parts[0]) : null
  const isOneMachine = agreed(({ origin }) => origin?.tag ?? origin?.equipment ?? '') !== null
  const members = parts.map((part) => {
    const [{ origin, statedDate }, [heading]] = [part, part.headings]
    const words = [isOneMachine ? null : origin?.equipment, heading.name, statedDate]
    return { part, heading: { ...heading, name: words.filter(Boolean).join(' ') } }
  })
  const latest = Math.max(...parts.map(({ time }) => time ?? 0)) || null
  const facts = { format: FORMAT, time: latest, rpm: agreed(({ rpm }) => rpm) }
  return { recording: { ...(await combine(facts, members)), notes } }
}

function openRecord(lines: string[], record: Described): Opened {
  const { columns, firstLine } = record
  if (!columns) throw damaged(`the record at line ${firstLine} has no columns`)
  const { unit, statedUnit, scaling, window, ...facts } = record.facts
  const name = facts.origin.point ?? 'Amplitude'
  const heading = { name, source: 1, unit, statedUnit, rateHz: null }

  if (columns.axis === 'frequency') {
    const hertz = hertzOfAxis(columns.axisUnit, columns.axisUnit)
    const read: OpenedSpectra['read'] = () => {
      const { ticks, amplitudes } = unfold(lines, record)
      return { firstHz: hertz * ticks[0], stepHz: hertz * evenStep(ticks), lines: [amplitudes] }
    }
    return {
      spectra: { ...facts, format: FORMAT, window, headings: [{ ...heading, scaling }], read },
    }
  }

  const secondsPerTick = secondsIn(columns.axisUnit)
  if (!secondsPerTick) {
    throw new UserError(
      `The column ${quote(columns.axisUnit)} is in no unit of time.`,
      'Export the waveform against seconds or milliseconds, with a heading such as "Time (mS)".',
    )
  }
  function* read(wanted: unknown[]) {
    const { ticks, amplitudes, placeOf } = unfold(lines, record)
    yield { samples: wanted.map(() => amplitudes), timeline: { ticks, secondsPerTick, placeOf } }
  }
  return { recording: { ...facts, format: FORMAT, headings: [heading], read } }
}
