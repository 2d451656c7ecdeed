import type { DateOrder } from '../../vocabulary.ts'
import { YEAR_LAST_DATE } from '../file-time.ts'
import type { Origin } from '../recording.ts'
import { scalingIn, withoutScaling } from '../scaling.ts'
import { factsOf, readProperties } from '../text/properties.ts'
import { believableTime, withCentury } from '../time.ts'
import { parseUnit } from '../units.ts'
import type { RawRecord } from './split-records.ts'

/** A line holds several fields, and nothing but the next one's key ends a value. */
const KEY =
  /(?<![\p{L}/])(equipment|machine|area|(?:meas\.? ?)?point|date ?\/ ?time|date|time|amplitude|rpm|speed|load|window)\s*[:=]/giu
/** "B-JP-01   -M1A  -->  Motor Outboard Axial": the machine's ID, the point's, and its description. */
const POINT = /^(?:(?<tag>.+?) ?-)?(?<point>[^\s-]+) ?-+>|^(?:(?<bareTag>.+) -)(?<bare>\S+)$/
/** 04/09/24 may have its year at either end, so only a stated order reads it. */
const SHORT_FIGURES = /^(\d\d?([-/.])\d\d?\2)(\d\d)(?!\d)/

/** What the lines above a record say. */
export function readHeader({ header, columns, firstLine }: RawRecord, order?: DateOrder) {
  const fields = new Map(header.flatMap(fieldsOf))
  const field = (...keys: string[]) => keys.map((key) => fields.get(key)).find(Boolean)
  const written = field('datetime') ?? `${field('date') ?? ''} ${field('time') ?? ''}`.trim()
  const date = withCentury(order ? written.replace(SHORT_FIGURES, '$120$3') : written)
  const yearLast = YEAR_LAST_DATE.exec(date)?.[0]
  // "Acceleration in G-s", or "PK Velocity in In/Sec".
  const amplitude = `${columns?.amplitudeUnit ?? field('amplitude') ?? ''}`
  const statedUnit = withoutScaling(amplitude).replace(/^[\p{L} ]+? in (?=\p{L})/iu, '') || null
  const speed = /^[\d.,]*\d/.exec(field('rpm') ?? '')?.[0] ?? field('speed')
  const key = field('rpm') ? 'RPM' : 'Speed'
  const { rpm, notes } = factsOf(readProperties(`${key}: ${speed}`, ' '), '.')
  return {
    origin: {
      equipment: field('equipment', 'machine'),
      area: field('area'),
      ...pointOf(field('measpoint', 'point')),
    },
    time: believableTime(date, order),
    statedDate: date || undefined,
    yearLast: yearLast
      ? {
          place: `The record at line ${firstLine}`,
          date: yearLast,
          timeIn: (one: DateOrder) => believableTime(date, one),
        }
      : undefined,
    rpm: rpm || null,
    notes,
    statedUnit,
    unit: statedUnit === null ? null : parseUnit(statedUnit),
    scaling: scalingIn(amplitude) ?? scalingIn(field('amplitude') ?? ''),
    window: field('window') ?? null,
  }
}

function fieldsOf(line: string): [string, string][] {
  const [, ...parts] = line.slice(0, 400).replaceAll('"', '').split(KEY)
  return parts.flatMap((key, at): [string, string][] => {
    if (at % 2 === 1) return []
    // A spreadsheet leaves its separators around a value, and between a date and its time.
    const value = parts[at + 1].replace(/^[\s,;]+|[\s,;]+$/g, '').replace(/[\s;]+/g, ' ')
    return [[key.toLowerCase().replace(/\W/g, ''), value]]
  })
}

function pointOf(text?: string): Origin {
  const { tag, point, bareTag, bare } = POINT.exec(text ?? '')?.groups ?? {}
  return { tag: tag ?? bareTag, point: point ?? bare ?? text }
}
