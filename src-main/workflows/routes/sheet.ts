import { knownPoints } from '../../history/routes/routes.ts'
import { lastSoundGrade } from '../../history/routes/walk-readings.ts'
import { toCsv } from '../../reports/csv.ts'
import { toXlsx } from '../../reports/xlsx.ts'
import { pointKey } from '../../vocabulary.ts'
import type { TaskContext } from '../jobs/job.ts'
import { mainValue } from './comparison.ts'
import { routeStatus } from './status.ts'

const COLUMNS = [
  'order',
  'area',
  'asset',
  'tag',
  'simulated',
  'sensor',
  'direction',
  'state',
  'due',
  'last read',
  'last value',
  'unit',
  'reading',
  'note',
] as const

/** A route in walking order, with room for each reading and a note. The bytes are in base 64. */
export async function routeSheet(
  { workspace }: TaskContext,
  { routeId, format, dueOnly }: { routeId: number; format: 'csv' | 'xlsx'; dueOnly?: boolean },
) {
  const { points, machines, simulated } = routeStatus(workspace, routeId)
  const machineOf = new Map(machines.map((machine) => [machine.id, machine]))
  const known = new Map(knownPoints(workspace).map((point) => [pointKey(point), point]))
  const dateOf = (time: number | null) => (time === null ? null : new Date(time))
  const rows = points
    .map((point, at): Record<(typeof COLUMNS)[number], unknown> => {
      const { name, area, tag } = machineOf.get(point.assetId)!
      const { direction = null, unit } = known.get(pointKey(point)) ?? {}
      const grade = lastSoundGrade(workspace, point)
      const last = grade && mainValue(grade.indicators, unit ?? 'unknown')
      return {
        order: at + 1,
        area,
        asset: name,
        tag,
        simulated,
        sensor: point.sensor,
        direction,
        state: point.state,
        due: dateOf(point.dueAt),
        'last read': dateOf(point.readAt),
        'last value': last && Number(last.value.toPrecision(3)),
        unit: last?.unit ?? null,
        reading: null,
        note: point.skipped && `Skipped last time: ${point.skipped}`,
      }
    })
    .filter(({ state }) => !dueOnly || state !== 'done')
  const bytes =
    format === 'csv'
      ? Buffer.from(toCsv(rows, [...COLUMNS]))
      : await toXlsx('Route', rows, [...COLUMNS])
  return { rows: rows.length, bytes: bytes.toString('base64') }
}
