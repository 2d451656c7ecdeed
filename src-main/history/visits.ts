import { PAIRING_SECONDS, VISIT_MS, type Level } from '../vocabulary.ts'
import { deleteMeasurements } from './delete-measurements.ts'
import {
  fillInFacts,
  insertMeasurement,
  keepOwnFacts,
  READING_TABLES,
  takeFactsFromReadings,
  type MeasurementFacts,
} from './readings.ts'
import { hasOwnLabel, markUnseen } from './unseen-readings.ts'
import { formVisits, type Part, type Slot } from './visit-rule.ts'
import type { Workspace } from './workspace.ts'

export interface VisitTerms {
  /** Those that its import is about to give it. It joins no measurement that has others. */
  labels?: { level?: Level | null; condition?: string | null }
  /** In place of `PAIRING_SECONDS`. */
  pairWithinSeconds?: number
}

type Arrival = MeasurementFacts & VisitTerms & Pick<Part, 'slots' | 'holds'>

interface Neighbour {
  id: number
  time: number
  group: string | null
  laterPiece: number
  complete: number
}

/** So many measurements on each side may be formed anew, so that the work is bounded. */
const NEIGHBOURS = 4

/** The labels that go with a reading wherever it is moved. */
const GIVEN = "origin IN ('import', 'engineer')"

/**
 * Finds or makes the measurement for new readings, and moves stored ones that they displace or are
 * nearer to. The caller then inserts them.
 */
export function placeInVisit(workspace: Workspace, assetId: number, arrival: Arrival) {
  const { time, spaced, complete, pairWithinSeconds = PAIRING_SECONDS } = arrival
  const alone = () => ({ id: insertMeasurement(workspace, assetId, arrival), others: [] })
  if (time === null || spaced || complete) return alone()
  const withinMs = 1000 * pairWithinSeconds
  const neighbours = neighboursOf(workspace, assetId, time, withinMs, arrival.holds)
  if (neighbours.size === 0) return alone()

  const stored = storedParts(workspace, neighbours)
  const { level = null, condition = null } = arrival.labels ?? {}
  const marks = marksOf(arrival, arrival.holds, [
    ['level import', level],
    ['condition import', condition],
  ])
  const { slots, holds } = arrival
  const arriving: Part = { owner: null, isNew: true, time, slots, holds, complete: false, marks }
  const visits = formVisits([...stored, arriving], withinMs)
  const { hosts, emptied } = rearrange(workspace, assetId, visits, neighbours)
  if (emptied.length > 0) deleteMeasurements(workspace, assetId, emptied)
  const visit = visits.find((parts) => parts.includes(arriving))!
  if (visit.length === 1) return alone()
  const id = hosts.get(visit)!
  keepOwnFacts(workspace, id)
  return { id, others: visit.filter((part) => part !== arriving) }
}

/**
 * Forms the visits around a measurement anew, after its time has changed, if `mayJoin` holds for
 * any neighbour. Gives the measurements that this emptied, for the caller to delete.
 */
export function rejoinVisit(
  workspace: Workspace,
  assetId: number,
  id: number,
  mayJoin: (neighbourId: number) => boolean,
): number[] {
  const time = workspace
    .sql<number | null>('SELECT time FROM measurements WHERE id = ? AND NOT spaced')
    .pluck()
    .get(id)
  if (!time) return []
  const withinMs = 1000 * PAIRING_SECONDS
  const neighbours = neighboursOf(workspace, assetId, time, withinMs, 'others')
  if (![...neighbours.keys()].some(mayJoin)) return []
  const parts = storedParts(workspace, neighbours).map((part) => ({
    ...part,
    isNew: part.owner === id,
  }))
  const { emptied } = rearrange(workspace, assetId, formVisits(parts, withinMs), neighbours)
  // Until then they must be nobody's neighbours.
  for (const gone of emptied)
    workspace.sql('UPDATE measurements SET time = NULL WHERE id = ?').run(gone)
  return emptied
}

function neighboursOf(
  workspace: Workspace,
  assetId: number,
  time: number,
  pairWithinMs: number,
  holds: Part['holds'],
): Map<number, Neighbour> {
  const select = `SELECT id, time, group_name AS "group", later_piece AS laterPiece, complete
    FROM measurements WHERE asset_id = @assetId AND NOT spaced AND (@isFrame OR NOT complete)`
  // A reading that is displaced may in turn join what lies a visit's length beyond it.
  const reach = Math.max(2 * VISIT_MS, VISIT_MS + pairWithinMs)
  const rows = workspace
    .sql<Neighbour>(
      `SELECT * FROM (${select} AND time BETWEEN @time - @reach AND @time
         ORDER BY time DESC LIMIT ${NEIGHBOURS})
       UNION ALL SELECT * FROM (${select} AND time > @time AND time <= @time + @reach
         ORDER BY time LIMIT ${NEIGHBOURS})
       UNION ALL ${select} AND time BETWEEN @time - ${VISIT_MS} AND @time AND until >= @time
       ORDER BY id`,
    )
    .all({ assetId, time, reach, isFrame: Number(holds === 'frames') })
  return new Map(rows.map((row) => [row.id, row]))
}

type SlotRow = Slot & { owner: number; time: number | null; source: string }

function storedParts(workspace: Workspace, neighbours: Map<number, Neighbour>): Part[] {
  const ids = JSON.stringify([...neighbours.keys()])
  const selects = READING_TABLES.map(
    (table) => `SELECT measurement_id AS owner, time, sensor_id AS sensorId, '${table}' AS source,
      ${table === 'overall_values' ? 'indicator' : 'NULL'} AS indicator
      FROM json_each(@ids) j CROSS JOIN ${table} ON measurement_id = j.value`,
  )
  const slots = workspace.sql<SlotRow>(selects.join(' UNION ALL ')).all({ ids })
  const labels = workspace
    .sql<{ owner: number; name: string; value: unknown }>(
      `SELECT measurement_id AS owner, field || ' ' || origin AS name, l.value
       FROM json_each(?) j CROSS JOIN labels l ON measurement_id = j.value WHERE ${GIVEN}`,
    )
    .all(ids)

  return [...neighbours.values()].flatMap((neighbour) => {
    const own = slots.filter(({ owner }) => owner === neighbour.id)
    const given = labels.filter(({ owner }) => owner === neighbour.id)
    // What joined an excluded measurement would never be judged.
    const complete =
      Boolean(neighbour.complete) || given.some(({ name }) => name.startsWith('excluded'))
    const byTime = Map.groupBy(own, ({ time }) => time ?? neighbour.time)
    const parts = [...byTime].map(([time, slots]): Part => {
      const holds = holdsOf(slots.map(({ source }) => source))
      // A frame that has been paired is only a guest: the group and labels are not its own.
      const isGuest = holds === 'frames' && byTime.size > 1
      const stated = given.map(({ name, value }): [string, unknown] => [name, value])
      const marks = isGuest ? new Map() : marksOf(neighbour, holds, stated)
      return { owner: neighbour.id, time, slots, holds, complete, marks }
    })
    return parts.sort((a, b) => a.time - b.time)
  })
}

const holdsOf = (tables: string[]): Part['holds'] =>
  tables.includes('waveforms')
    ? 'waveforms'
    : tables.every((table) => table === 'frames')
      ? 'frames'
      : 'others'

function marksOf(
  { group, laterPiece }: { group: string | null; laterPiece?: boolean | number },
  holds: Part['holds'],
  labels: [string, unknown][],
) {
  const piece = holds === 'frames' ? null : Boolean(laterPiece)
  const marks: [string, unknown][] = [['group', group], ['piece', piece], ...labels]
  return new Map(marks.filter(([, value]) => value !== null))
}

/** Moves stored parts to their visits, and gives each visit's measurement and those left empty. */
function rearrange(
  workspace: Workspace,
  assetId: number,
  visits: Part[][],
  neighbours: Map<number, Neighbour>,
) {
  const hosts = new Map<Part[], number>()
  const visitOf = new Map(visits.flatMap((visit) => visit.map((part) => [part, visit])))
  const partsOf = Map.groupBy(visitOf.keys(), ({ owner }) => owner)
  // Each measurement stays with its earliest reading, frames aside. Of two, the older stays.
  for (const id of neighbours.keys()) {
    const parts = partsOf.get(id)?.sort((a, b) => a.time - b.time)
    if (!parts) continue
    const visit = visitOf.get(parts.find(({ holds }) => holds !== 'frames') ?? parts[0])!
    if (!hosts.has(visit)) hosts.set(visit, id)
  }

  // Each first gets a measurement of its own, since its place may be another's that is yet to move.
  const moves = [...visitOf].flatMap(([part, visit]) => {
    if (part.owner === null || part.owner === hosts.get(visit)) return []
    const own = insertMeasurement(workspace, assetId, factsOf(part))
    keepOwnFacts(workspace, part.owner)
    moveReadings(workspace, part.time, part.owner, own)
    return { part, owner: part.owner, visit, own }
  })
  for (const { part, owner, visit, own } of moves) {
    const host = hosts.get(visit) ?? own
    hosts.set(visit, host)
    const isLabelled = part.marks.size > 0 && hasOwnLabel(workspace, owner)
    if (host !== own && isLabelled !== hasOwnLabel(workspace, host))
      markUnseen(workspace, isLabelled ? host : own)
    if (part.marks.size > 0) copyLabels(workspace, owner, host)
    if (host === own) continue
    keepOwnFacts(workspace, host)
    moveReadings(workspace, part.time, own, host)
    fillInFacts(workspace, host, factsOf(part))
    workspace.sql('DELETE FROM measurements WHERE id = ?').run(own)
  }

  const losers = new Set(moves.map(({ owner }) => owner))
  for (const [visit, id] of hosts) {
    if (losers.delete(id)) takeFactsFromReadings(workspace, id, 'loss')
    else if (moves.some((move) => move.visit === visit))
      takeFactsFromReadings(workspace, id, 'gain')
  }
  return { hosts, emptied: [...losers] }
}

const factsOf = ({ time, marks }: Part): MeasurementFacts => ({
  time,
  spaced: false,
  file: null,
  rpm: null,
  load: null,
  driveHz: null,
  group: (marks.get('group') as string | undefined) ?? null,
  laterPiece: marks.get('piece') === true,
})

function moveReadings(workspace: Workspace, time: number, from: number, to: number): void {
  for (const table of READING_TABLES) {
    workspace
      .sql(`UPDATE ${table} SET measurement_id = ? WHERE measurement_id = ? AND time = ?`)
      .run(to, from, time)
  }
}

/** With their history, so that undoing a change of labels or an import reaches the copies. */
export function copyLabels(workspace: Workspace, from: number, to: number): void {
  const copied = { labels: 'value', label_history: 'change_id, old_value, new_value' }
  for (const [table, columns] of Object.entries(copied)) {
    workspace
      .sql(
        `INSERT OR IGNORE INTO ${table} (measurement_id, field, origin, ${columns})
         SELECT ?, field, origin, ${columns} FROM ${table} WHERE measurement_id = ? AND ${GIVEN}`,
      )
      .run(to, from)
  }
}
