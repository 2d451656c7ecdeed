import { UserError } from '../user-error.ts'
import { isAfter, type MaintenanceEvent, type Timed } from '../vocabulary.ts'
import type { Workspace } from './workspace.ts'

const COLUMNS = 'id, kind, time, after_id AS afterId, note'

/** Oldest first. */
export const listEvents = (workspace: Workspace, assetId: number) =>
  workspace
    .sql<MaintenanceEvent>(
      `SELECT ${COLUMNS} FROM maintenance_events WHERE asset_id = ? ORDER BY time, id`,
    )
    .all(assetId)

export const listRepairs = (workspace: Workspace, assetId: number) =>
  listEvents(workspace, assetId).filter(({ kind }) => kind === 'repair')

export function getEvent(workspace: Workspace, assetId: number, id: number): MaintenanceEvent {
  const event = listEvents(workspace, assetId).find((one) => one.id === id)
  if (event) return event
  throw new UserError(`This asset has no maintenance event ${id}.`, 'Choose one from its list.')
}

/** Without an `id` it is a new one. */
export function storeEvent(
  workspace: Workspace,
  assetId: number,
  { id, ...event }: Omit<MaintenanceEvent, 'id'> & { id?: number },
): void {
  workspace
    .sql('REPLACE INTO maintenance_events VALUES (?, ?, @kind, @time, @afterId, @note)')
    .run(id ?? null, assetId, event)
}

export function deleteEvent(workspace: Workspace, id: number): void {
  workspace.sql('DELETE FROM maintenance_events WHERE id = ?').run(id)
}

/** How many of `measurements`, which are in time order, came before the event. */
export const placeOfEvent = (measurements: Timed[], event: { time: number; afterId: number }) =>
  measurements.findLastIndex((one) => !isAfter(one, event)) + 1
