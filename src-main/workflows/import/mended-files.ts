import { basename, dirname, normalize, sep } from 'node:path'
import { filesOfImport, listRejected, moveToPlace } from '../../history/rejected-files.ts'
import { noteRejected, settleRejected, type RejectedFile } from '../../history/rejected-files.ts'
import type { Workspace } from '../../history/workspace.ts'
import { fileOf } from '../../vocabulary.ts'
import type { Entry } from './import-store.ts'

interface Finished {
  assetId: number
  importId: number
  /** The asset's, in the import's order. */
  entries: Entry[]
  intervalSeconds?: number
}

/**
 * Files without a clock time are known only by their order, so an import keeps the places of those
 * that it rejects, for when they come again. A name alone would not do: "april" is not before "march".
 */
export function keepPlaces(workspace: Workspace, finished: Finished): void {
  workspace.transaction(() => {
    placeMended(workspace, finished)
    notePlaces(workspace, finished)
  })
}

const isNew = ({ stored }: Entry) => stored.length > 0 && stored.every((one) => !one.duplicate)

/** A file that is dropped into a browser is known only by the end of its path. */
function isSameFile({ rows: [row] }: Entry, rejected: RejectedFile): boolean {
  const [a, b] = [row.file, rejected.file].map((file) => sep + normalize(file))
  return row.path === rejected.path || a.endsWith(b) || b.endsWith(a)
}

function placeMended(workspace: Workspace, { assetId, importId, entries }: Finished): void {
  const places = listRejected(workspace, assetId)
  const fresh = entries.filter(isNew)
  const byFolder = Map.groupBy(fresh, ({ rows }) => dirname(rows[0].path))
  const byName = Map.groupBy(fresh, nameOf)
  const storedNames = new Map<number, Set<string>>()
  const placed = new Set<Entry>()
  for (const place of places) {
    const entry = byName.get(basename(place.path))?.find((one) => isSameFile(one, place))
    if (!entry) continue
    settleRejected(workspace, place.id, importId)
    // New data under the names of files that were stored is the next series, and mends nothing.
    const siblings = byFolder.get(dirname(entry.rows[0].path))!
    const names =
      storedNames.get(place.importId) ??
      new Set(filesOfImport(workspace, place.importId).map((name) => basename(fileOf(name))))
    storedNames.set(place.importId, names)
    const isNextSeries = siblings.some((one) => names.has(nameOf(one)))
    const hasClockTime = !entry.isSpaced && entry.stored[0].time !== null
    if (isNextSeries || hasClockTime || placed.has(entry)) continue
    placed.add(entry)
    const ids = entry.stored.map(({ id }) => id)
    if (!moveToPlace(workspace, ids, place)) continue
    entry.isAmongDated = false
    entry.notes?.push('A file that was rejected before takes its place in that earlier import.')
  }
}

const nameOf = ({ rows }: Entry) => basename(rows[0].path)

function notePlaces(workspace: Workspace, { importId, entries, intervalSeconds = 0 }: Finished) {
  const stored = entries.filter((entry) => entry.stored.length > 0)
  if (stored.length === 0) return
  for (const { failure, rows, slot } of entries) {
    if (!failure) continue
    const neighbour = stored.findLast((entry) => entry.slot < slot) ?? stored[0]
    const steps = slot - neighbour.slot
    // An interval counts from one file's start to the next's.
    const { id: neighbourId } = neighbour.stored.at(steps > 0 && !intervalSeconds ? -1 : 0)!
    const [{ file, path }] = rows
    const stepMs = 1000 * intervalSeconds
    noteRejected(workspace, { importId, file, path, neighbourId, steps, stepMs })
  }
}
