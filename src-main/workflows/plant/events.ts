import { getAsset } from '../../history/assets.ts'
import { measurementIds } from '../../history/browse.ts'
import { getEvent, placeOfEvent, storeEvent } from '../../history/events.ts'
import { lastStoredId } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import { moment } from '../../reports/wording.ts'
import { UserError } from '../../user-error.ts'
import type { EventKind, MaintenanceEvent, Timed } from '../../vocabulary.ts'
import type { TimeAxis } from '../time-axis.ts'

/** Two clocks may differ by this much. */
const CLOCK_SLACK_MS = 300_000

export interface EventRequest {
  assetId: number
  /** Changes this event, keeping what is left out. Without it, a new event is of now. */
  eventId?: number
  kind?: EventKind
  time?: number
  note?: string
  /** How many measurements came before it, for those with no clock time. By default all so far. */
  after?: number
}

export function saveEvent(workspace: Workspace, request: EventRequest): void {
  const { assetId, eventId, after } = request
  getAsset(workspace, assetId)
  const old = eventId === undefined ? null : getEvent(workspace, assetId, eventId)
  const { kind = old?.kind, time = old?.time ?? Date.now(), note = old?.note ?? '' } = request
  if (!kind) throw new UserError('The event has no kind.', 'Say what was done (--kind KIND).')
  if (time > Date.now() + CLOCK_SLACK_MS) {
    throw new UserError(`${moment(time)} is in the future.`, 'Record the work once it is done.')
  }
  const afterId =
    after === undefined
      ? (old?.afterId ?? lastStoredId(workspace, assetId))
      : idOfNumber(workspace, assetId, after)
  storeEvent(workspace, assetId, { id: eventId, kind, time: Math.round(time), afterId, note })
}

function idOfNumber(workspace: Workspace, assetId: number, number: number): number {
  const ids = measurementIds(workspace, assetId)
  if (number <= ids.length) return ids[number - 1] ?? 0
  throw new UserError(
    `The asset has no measurement ${number}.`,
    `Give a number from 0 to ${ids.length}.`,
  )
}

/**
 * Each event with its place `x` along the axis of `measurements`. Among measurements without clock
 * times it stands midway between its neighbours.
 */
export function placeEvents(events: MaintenanceEvent[], measurements: Timed[], axis: TimeAxis) {
  const { kind, positions } = axis
  return events.map((event) => {
    if (kind === 'date') return { ...event, x: event.time }
    const place = placeOfEvent(measurements, event)
    const [before, after] = [positions[place - 1], positions[place]]
    return { ...event, x: ((before ?? after) + (after ?? before)) / 2 }
  })
}
