import { keptRecord, measurementIds, titleOf } from '../../history/browse.ts'
import { knownGoodPeriod } from '../../history/known-good.ts'
import type { Workspace } from '../../history/workspace.ts'

/** On each side of the chosen measurement: as many as a list can be read through. */
const NEIGHBOURS = 100

/** Enough of the known-good period to find a typical record in. */
const BASELINE_CANDIDATES = 25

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

/** Up to `count` of `places`, evenly spread and with both ends. */
export function spread(places: number[], count: number): number[] {
  if (places.length <= count) return places
  const step = (places.length - 1) / (count - 1)
  return Array.from({ length: count }, (_, at) => places[Math.round(at * step)])
}

/**
 * A typical record of the known-good period that the levels were found from. Where there is none,
 * it is the earliest usable record, and `knownGood` is false.
 */
export function baselineOf(workspace: Workspace, request: { assetId: number; sensor: string }) {
  const ids = measurementIds(workspace, request.assetId)
  const usable = (at: number) => {
    const record = keptRecord(workspace, ids[at], request.sensor)
    const running = record && !record.flaw && titleOf(workspace, ids[at]).rpm !== 0
    return running ? [{ at, rms: record.rms }] : []
  }
  const period = knownGoodPeriod(workspace, request.assetId)
  const ends = period ? [period.fromId, period.toId].map((id) => ids.indexOf(id)) : [-1]
  const places = [...ids.keys()]
  const known = ends.includes(-1) ? [] : places.slice(Math.min(...ends), Math.max(...ends) + 1)
  const byRms = spread(known, BASELINE_CANDIDATES)
    .flatMap(usable)
    .sort((a, b) => a.rms - b.rms)
  const at =
    byRms[byRms.length >> 1]?.at ?? spread(places, 1000).find((place) => usable(place).length > 0)
  if (at === undefined) return null
  return { ...numberedTitle(workspace, ids, at), knownGood: byRms.length > 0 }
}
