import type { Indicator } from './health.ts'
import { LEVELS, type Level } from './levels.ts'

export const DAY_MS = 86_400_000

/** An area and those that it lies in, outermost first: "Mill / Line 2" is Line 2 in the Mill. */
export const areaPath = (area: string | null) =>
  (area ?? '').split('/').flatMap((part) => part.trim() || [])

/** The area that the simulated plant lies in. */
export const SIMULATED_PLANT = 'Simulated plant'

export const isOfSimulatedPlant = (asset: { simulated: boolean; area: string | null }) =>
  asset.simulated && areaPath(asset.area)[0] === SIMULATED_PLANT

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

export interface Timed {
  id: number
  time: number | null
  spaced: boolean | number
}

/** By the clock where the measurement has a clock time, and otherwise by the order of storing. */
export const isAfter = ({ id, time, spaced }: Timed, event: { time: number; afterId: number }) =>
  time === null || spaced ? id > event.afterId : time >= event.time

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

export const daysText = (days: number) => (days === 1 ? '1 day' : `${Number(days.toFixed(2))} days`)

/** The level's action, with the plant's own deadline. */
export function actionFor(level: Level, settings: PlantSettings): string {
  return LEVELS[level].action.replace(/\d+ days/, () => daysText(daysAllowed(level, settings)!))
}

/** What can speak in a verdict. */
export const VERDICT_SOURCES = {
  label: 'Label',
  model: 'Model',
  rise: 'Rise over the baseline',
  twins: 'Its twins',
  zone: 'ISO zone',
  impacts: 'Limits on impacts',
  limit: 'Your limits',
  finding: 'Findings',
  temperature: 'Temperature',
} as const
export type VerdictSource = keyof typeof VERDICT_SOURCES

/** When the next level is expected, as a range. */
export interface Outlook {
  level: Level
  /** What is nearest to that level's limit. */
  sensor: string
  indicator: Indicator
  /** Counted from the latest measurement of the running machine. */
  earliestMs: number
  latestMs: number
  /** That measurement's clock time. Null where only the spacing is known, so there are no dates. */
  from: number | null
  /** What it rests on, as a sentence. */
  basis: string
}
