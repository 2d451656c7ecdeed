import { FAULT_TITLES, type Fault } from './faults.ts'
import { LEVELS, type Level } from './levels.ts'
import { DAY_MS, daysText, type Outlook } from './plant.ts'

const SPAN_UNITS = [
  { name: 'days', ms: DAY_MS },
  { name: 'h', ms: 3_600_000 },
  { name: 'min', ms: 60_000 },
]

/** To the nearest whole unit, such as "12 days". */
export function roughSpan(ms: number): string {
  const unit = SPAN_UNITS.find((one) => ms >= 2 * one.ms) ?? SPAN_UNITS.at(-1)!
  return `${Math.round(ms / unit.ms)} ${unit.name}`
}

type SpellDay = (time: number) => string

/** As dates, unless they are unknown or the range is too near for days to tell it. */
export function forecastText(outlook: Outlook, day: SpellDay, now = Date.now()): string {
  const { level, earliestMs, latestMs, from } = outlook
  const { name } = LEVELS[level]
  if (from !== null && from + latestMs < now)
    return `${name} was expected by ${day(from + latestMs)}`
  if (from !== null && latestMs >= 2 * DAY_MS) {
    if (from + earliestMs < now) return `${name} by ${day(from + latestMs)}, and possibly already`
    return `${name} between ${day(from + earliestMs)} and ${day(from + latestMs)}`
  }
  if (earliestMs < 60_000) {
    return `${name} within ${roughSpan(Math.max(latestMs, 60_000))} of the last measurement`
  }
  return `${name} ${roughSpan(earliestMs)} to ${roughSpan(latestMs)} after the last measurement`
}

export const TO_BE_MEASURED = 'Repaired, to be measured'

export interface Deadline {
  level: Level | null
  since: number | null
  dueBy: number | null
  awaitsCheck?: boolean
}

/** Such as "By 14 March 2027". Null where nothing is due, or where no date is known. */
export function dueText(
  { level, since, dueBy, awaitsCheck }: Deadline,
  day: SpellDay,
  now = Date.now(),
): string | null {
  if (awaitsCheck) return TO_BE_MEASURED
  if (level === 3) return since === null ? 'Now' : `Now: at fault since ${day(since)}`
  if (dueBy === null) return null
  return dueBy < now ? `Overdue since ${day(dueBy)}` : `By ${day(dueBy)}`
}

/** For a share of things counted. Only none reads 0%, and only all 100%. */
export const wholePercent = (share: number) =>
  `${share % 1 === 0 ? 100 * share : Math.min(99, Math.max(1, Math.round(100 * share)))}%`

export const findingTitle = ({ fault, sensor }: { fault: Fault; sensor: string }) =>
  `${FAULT_TITLES[fault]} at ${sensor}`

export function ageText(
  asset: { measurements: number; lastMeasured: number | null },
  now = Date.now(),
) {
  if (asset.lastMeasured === null) return asset.measurements > 0 ? 'Undated' : 'Never'
  const age = now - asset.lastMeasured
  return age < 120_000 ? 'Just now' : `${roughSpan(age)} ago`
}

interface Searchable {
  name: string
  tag: string | null
  area: string | null
  verdict: { level: Level | null; cause: string | null }
}

const plain = (text: string) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()

/** Whether each word of `search` is in the text, whatever its case and accents. */
export function holdsWords(text: string, search: string): boolean {
  const held = plain(text)
  return plain(search)
    .split(/\s+/)
    .every((word) => held.includes(word))
}

export function matchesSearch({ name, tag, area, verdict }: Searchable, search: string): boolean {
  const level = verdict.level === null ? null : LEVELS[verdict.level].name
  return holdsWords([name, tag, area, level, verdict.cause].join(' '), search)
}

export const everyText = (days: number) => (days === 1 ? 'Every day' : `Every ${daysText(days)}`)
