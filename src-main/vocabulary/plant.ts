import { LEVELS, type Level } from './levels.ts'

export const DAY_MS = 86_400_000

/** Only a repair starts a new baseline. */
export const EVENT_KINDS = {
  repair: 'Repair',
  lubrication: 'Lubrication',
  adjustment: 'Adjustment',
  inspection: 'Inspection',
  other: 'Other work',
} as const
export type EventKind = keyof typeof EVENT_KINDS

export interface MaintenanceEvent {
  id: number
  kind: EventKind
  time: number
  /** Measurements with no clock time came before the event up to this id. */
  afterId: number
  note: string
}

export interface PlantSettings {
  /** Days from when the level is reached until the work is due. */
  mildDays: number
  moderateDays: number
  /** For a normal machine that has no interval of its own. */
  measureEveryDays: number
}

export const USUAL_PLANT_SETTINGS: PlantSettings = {
  mildDays: LEVELS[1].withinDays,
  moderateDays: LEVELS[2].withinDays,
  measureEveryDays: 30,
}

export const daysAllowed = (level: Level, { mildDays, moderateDays }: PlantSettings) =>
  [null, mildDays, moderateDays, 0][level]

/** The level's action, with the plant's own deadline. */
export function actionFor(level: Level, settings: PlantSettings): string {
  const days = daysAllowed(level, settings)
  return LEVELS[level].action.replace(/\d+ days/, days === 1 ? '1 day' : `${days} days`)
}

/** What can speak in a verdict. */
export const VERDICT_SOURCES = {
  label: 'Label',
  model: 'Model',
  rise: 'Rise over the baseline',
  zone: 'ISO zone',
  finding: 'Findings',
  temperature: 'Temperature rise',
} as const
export type VerdictSource = keyof typeof VERDICT_SOURCES

/** When the next level is expected, as a range. */
export interface Outlook {
  level: Level
  /** Counted from the latest measurement of the running machine. */
  earliestMs: number
  latestMs: number
  /** That measurement's clock time. Null where only the spacing is known, so there are no dates. */
  from: number | null
  /** What it rests on, as a sentence. */
  basis: string
}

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
    return `${name} between ${day(from + earliestMs)} and ${day(from + latestMs)}`
  }
  return `${name} ${roughSpan(earliestMs)} to ${roughSpan(latestMs)} after the last measurement`
}

/** Such as "By 14 March 2027". Null where nothing is due, or where no date is known. */
export function dueText(
  { level, since, dueBy }: { level: Level | null; since: number | null; dueBy: number | null },
  day: SpellDay,
  now = Date.now(),
): string | null {
  if (level === 3) return since === null ? 'Now' : `Now: at fault since ${day(since)}`
  if (dueBy === null) return null
  return dueBy < now ? `Overdue since ${day(dueBy)}` : `By ${day(dueBy)}`
}
