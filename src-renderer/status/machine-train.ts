import type { Component, End, Machine, Placement, Shaft } from '../../src-main/api/constants.ts'

/** A place on a part where sensors sit. Null: the set-up does not say at which end. */
export interface Housing {
  title: string
  end: End | null
  sensors: string[]
}

/** A `shaft` stands for whatever turns there, where the set-up names no component. */
export interface Part {
  kind: Component | 'shaft' | 'coupling' | 'belt'
  housings: Housing[]
}

const ENDS = { drive: 'drive end', 'non-drive': 'free end' }

/** From the first shaft to the last. A shaft that branches off is not drawn. */
function mainLine(shafts: Shaft[], last = shafts.at(-1)!): Shaft[] {
  const before = shafts.find(({ name }) => name === last.drive?.from)
  return before ? [...mainLine(shafts, before), last] : [last]
}

/** The housings of one component on one shaft, from left to right. What gives power has its drive end on the right. */
function housingsOf(
  kind: Part['kind'],
  { name: shaft, drive }: Shaft,
  placed: Placement[],
): Housing[] {
  const ends = ['drive', null, 'non-drive'] as const
  const givesPower = kind === 'motor' || (kind === 'gearbox' && drive?.by === 'gear')
  return (givesPower ? ends.toReversed() : ends).flatMap((end) => {
    const sensors = placed.filter((one) => (one.end ?? null) === end).map(({ sensor }) => sensor)
    const owner = kind === 'gearbox' || kind === 'shaft' ? `${shaft} shaft` : kind
    const title = end ? `${owner}, ${ENDS[end]}` : owner
    return sensors.length > 0 ? { title, end, sensors } : []
  })
}

/**
 * The machine's parts from the motor on, as far as its set-up states them. A sensor whose
 * component is not stated is drawn only where its shaft alone tells. Empty where there is
 * nothing to draw.
 */
export function trainOf({ shafts, placements }: Machine): Part[] {
  if (shafts.length === 1 && !placements.some(({ component }) => component)) return []
  const parts: Part[] = []

  function add(kind: Part['kind'], housings: Housing[]) {
    const last = parts.at(-1)
    if (kind === 'gearbox' && last?.kind === 'gearbox') return last.housings.push(...housings)
    if (last && last.kind !== 'belt' && kind !== 'belt')
      parts.push({ kind: 'coupling', housings: [] })
    parts.push({ kind, housings })
  }

  const line = mainLine(shafts)
  for (const [at, shaft] of line.entries()) {
    const { name, drive } = shaft
    const drivesGears = line[at + 1]?.drive?.by === 'gear'
    const isGeared = drive?.by === 'gear'
    if (drive) add(isGeared ? 'gearbox' : 'belt', [])
    const placed = placements.filter((one) => one.shaft === name)
    if (!placed.some(({ component }) => component)) {
      const kind = isGeared || drivesGears ? 'gearbox' : 'shaft'
      add(kind, housingsOf(kind, shaft, placed))
      continue
    }
    const order: Component[] = drivesGears
      ? ['motor', 'pump', 'fan', 'gearbox']
      : ['motor', 'gearbox', 'pump', 'fan']
    for (const kind of order) {
      const own = placed.filter(({ component }) => component === kind)
      if (own.length > 0) add(kind, housingsOf(kind, shaft, own))
    }
  }
  return parts
}
