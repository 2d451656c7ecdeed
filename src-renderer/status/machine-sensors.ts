import type { Level } from '../../src-main/api/constants.ts'
import type { Asset } from '../api/types.ts'

export interface ShownSensor {
  name: string
  /** Null for a point of the set-up that has never been read. */
  id: number | null
  level: Level | null
  hasFailed: boolean
}

type Known = Pick<Asset, 'sensors'> & { verdict: Pick<Asset['verdict'], 'sensors'> }

/** The named sensors as the verdict has them. A speed or a load has no level, and is left out. */
export const sensorsNamed = (asset: Known, names: string[]): ShownSensor[] =>
  names.flatMap((name) => {
    const read = asset.sensors.find((one) => one.name.toLowerCase() === name.toLowerCase())
    if (read?.kind === 'speed' || read?.kind === 'load') return []
    const judged = asset.verdict.sensors.find(({ id }) => id === read?.id)
    return {
      name: read?.name ?? name,
      id: read?.id ?? null,
      level: judged?.level ?? null,
      hasFailed: Boolean(judged?.problem),
    }
  })

/** Those that are read, and have no place among `placed`. */
export function sensorsBesides(asset: Known, placed: string[]): ShownSensor[] {
  const taken = new Set(placed.map((name) => name.toLowerCase()))
  const names = asset.sensors.map(({ name }) => name)
  return sensorsNamed(
    asset,
    names.filter((name) => !taken.has(name.toLowerCase())),
  )
}

/** One that says nothing comes before the normal ones, so that they cannot speak for it. */
const rankOf = ({ id, level, hasFailed }: ShownSensor) =>
  level || (hasFailed ? 0.7 : id === null ? -1 : (level ?? 0.5))

/** At most `most` of them, in their own order. Those that are left out are the least bad. */
export function worstOf(sensors: ShownSensor[], most: number): ShownSensor[] {
  const kept = sensors.toSorted((a, b) => rankOf(b) - rankOf(a)).slice(0, most)
  return sensors.filter((sensor) => kept.includes(sensor))
}

/** The first words that several names share, such as "motor DE " of "motor DE axial". Each keeps its last. */
export function sharedStart(names: string[]): string {
  const words = names.length > 1 ? (names[0].match(/\S+\s+/g) ?? []) : []
  const starts = words.map((_, at) => words.slice(0, at + 1).join(''))
  return starts.findLast((start) => names.every((name) => name.startsWith(start))) ?? ''
}
