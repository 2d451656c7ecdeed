import {
  DAY_MS,
  daysAllowed,
  type AlarmKind,
  type AlarmLimits,
  type Fault,
  type Level,
  type PlantSettings,
} from '../vocabulary.ts'
import type { AssetState } from './asset-state.ts'
import type { Sign } from './grade.ts'
import { clockTimeOf, type Visit } from './reading.ts'

/** What is wrong now, with the machine or with one sensor. */
export interface Trouble {
  /** The sensor that has failed. Null for the machine. */
  failedSensorId: number | null
  level: Level
  sensorId: number | null
  fault: Fault | null
  cause: string
}

/** A case, as the readings alone tell it. */
export interface Episode extends Trouble {
  /** Places in time order. */
  from: number
  until: number | null
  /** Clock times: of the first sign, of the worst level so far, and of the end. */
  openedAt: number | null
  since: number | null
  closedAt: number | null
  ending: 'recovered' | 'repaired' | null
  /** With which it last opened, came back or got worse. */
  measurementId: number
}

/** A reading that hovers about a limit must not open a new case each time, with a later date. */
const RELAPSE_MS = 7 * DAY_MS

/** Opens, worsens and ends the episodes, so that those open are the present `troubles`. */
export function followCases(
  episodes: { open: Episode[]; ended: Episode[] },
  troubles: Trouble[],
  visit: Visit,
  isRepaired: boolean,
): void {
  if (troubles.length === 0 && episodes.open.length === 0) return
  const time = clockTimeOf(visit)
  const isOf = (trouble: Trouble) => (one: Trouble) => one.failedSensorId === trouble.failedSensorId
  for (const episode of episodes.open.filter((one) => !troubles.some(isOf(one)))) {
    const ending = isRepaired ? 'repaired' : 'recovered'
    episodes.ended.push({ ...episode, until: visit.place, closedAt: time, ending })
  }
  episodes.open = troubles.map((trouble) => {
    const known =
      episodes.open.find(isOf(trouble)) ?? relapsed(episodes.ended, isOf(trouble), visit)
    const reached = { ...trouble, since: time, measurementId: visit.id }
    if (!known) {
      return {
        ...reached,
        from: visit.place,
        until: null,
        openedAt: time,
        closedAt: null,
        ending: null,
      }
    }
    // A name that it has once been given stays.
    const named = known.fault && !trouble.fault ? { fault: known.fault, cause: known.cause } : {}
    if (trouble.level > known.level) return { ...known, ...reached, ...named }
    return trouble.level === known.level ? { ...known, ...trouble, ...named } : known
  })
}

function relapsed(ended: Episode[], isOwn: (one: Episode) => boolean, visit: Visit) {
  const at = ended.findLastIndex(isOwn)
  const last = ended[at]
  if (last?.ending !== 'recovered' || visit.place - last.until! > RELAPSE_MS) return undefined
  ended.splice(at, 1)
  return { ...last, until: null, closedAt: null, ending: null, measurementId: visit.id }
}

/** Whether all that keeps the machine raised was read before its last repair. */
export function awaitsRepairCheck({ sensors, lastRunning }: AssetState): boolean {
  const raised = Object.values(sensors).filter(({ held }) => held.level > 0)
  return raised.length > 0
    ? raised.every((state) => state.awaitsRepairCheck)
    : !lastRunning?.isAfterRepair
}

/** Counted from when the level was reached. Getting worse never puts it off. */
export function dueDateOf(
  { level, openedAt, since }: { level: Level; openedAt: number | null; since: number | null },
  settings: PlantSettings,
): number | null {
  if (level === 0 || since === null) return null
  const fromOpening = (openedAt ?? since) + settings.mildDays * DAY_MS
  return Math.min(fromOpening, since + daysAllowed(level, settings)! * DAY_MS)
}

/** The kind of alarm that a sign raises under the asset's alarm options, if any. */
export function alarmKindOf(sign: Sign, limits: AlarmLimits): AlarmKind | null {
  const isBadEnough = sign.level >= limits.level
  const kinds: [AlarmKind, boolean][] =
    sign.source === 'zone'
      ? [['zone', limits.zone !== 'D' || sign.level === 3]]
      : sign.source === 'temperature'
        ? [['temperature', true]]
        : [['level', isBadEnough]]
  if (sign.source === 'rise') {
    const isVelocity = sign.indicator === 'velocity'
    kinds.push(['velocity', isVelocity && limits.velocityMmPerS !== null])
    kinds.push(['change', isBadEnough || limits.change !== null])
  }
  return kinds.find(([kind, applies]) => applies && !limits.off.includes(kind))?.[0] ?? null
}
