import { keptRecord, measurementIds, titleOf } from '../../history/browse.ts'
import type { Workspace } from '../../history/workspace.ts'
import { spread } from '../../signal/statistics.ts'
import { storedSummary } from '../health/stored.ts'
import { sensorTable } from '../health/views.ts'

/** On each side of the chosen measurement: as many as a list can be read through. */
const NEIGHBOURS = 100

/** `number` counts from 1, in time order. */
export const numberedTitle = (workspace: Workspace, ids: number[], at: number) => ({
  ...titleOf(workspace, ids[at]),
  number: at + 1,
})

/** The chosen measurement, or else the latest, among its neighbours; null in an empty asset. */
export function browse(workspace: Workspace, request: { assetId: number; number: number | null }) {
  const ids = measurementIds(workspace, request.assetId)
  if (ids.length === 0) return null
  const at = Math.min(request.number ?? Infinity, ids.length) - 1
  const from = Math.max(0, at - NEIGHBOURS)
  const nearby = ids
    .slice(from, at + NEIGHBOURS + 1)
    .map((_, offset) => numberedTitle(workspace, ids, from + offset))
  return { count: ids.length, first: titleOf(workspace, ids[0]), chosen: nearby[at - from], nearby }
}

/**
 * The record that the engine holds the sensor's latest against. Where there is none, it is the
 * earliest usable record, and `knownGood` is false.
 */
export function baselineOf(workspace: Workspace, request: { assetId: number; sensor: string }) {
  const { assetId, sensor } = request
  const ids = measurementIds(workspace, assetId)
  function isUsable(id: number) {
    const record = keptRecord(workspace, id, sensor)
    return record && !record.flaw && titleOf(workspace, id).rpm !== 0
  }
  const table = sensorTable(workspace, assetId, storedSummary(workspace, assetId).summary)
  const known = table.find(({ name }) => name === sensor)?.baselineId
  const knownGood = Boolean(known && isUsable(known))
  const id = knownGood ? known! : spread(ids, 1000).find(isUsable)
  return id === undefined ? null : { ...numberedTitle(workspace, ids, ids.indexOf(id)), knownGood }
}
