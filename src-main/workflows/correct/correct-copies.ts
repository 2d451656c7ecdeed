import { selectReadings, type Correction } from '../../history/corrections/stored-readings.ts'
import { getAsset } from '../../history/assets.ts'
import type { Workspace } from '../../history/workspace.ts'
import { onUserError } from '../../user-error.ts'
import { correctAsset } from './correct-import.ts'
import type { Entry } from '../import/import-store.ts'
import { correctionsOf } from '../import/stored-copy.ts'

/** Makes what is stored of these files agree with them, and says so. A failure is theirs. */
export function correctCopies(workspace: Workspace, differing: Entry[]): string[] {
  const whole = differing.filter(({ failure }) => !failure)
  const byAsset = Map.groupBy(whole, ({ copies }) => copies![0].assetId)
  return [...byAsset].flatMap(([assetId, entries]) =>
    onUserError(
      () => {
        const sentences = correctAsset(workspace, assetId, () => {
          const corrections = renewed(workspace, entries.flatMap(correctionsOf))
          return { corrections, storedAt: 0 }
        })
        return `${getAsset(workspace, assetId).name}: ${sentences.join(' ')}`
      },
      (error) => {
        for (const entry of entries) entry.failure = error
        return []
      },
    ),
  )
}

/** Readings that were stored meanwhile may have moved these to other measurements. */
function renewed(workspace: Workspace, corrections: Correction[]): Correction[] {
  const once = new Map(corrections.map((one) => [`${one.reading.table} ${one.reading.id}`, one]))
  return [...once.values()].flatMap(({ reading: { table, id }, ...changes }) =>
    selectReadings(workspace, 'r.id = @id', { id }, [table]).map((reading) => ({
      ...changes,
      reading,
    })),
  )
}
