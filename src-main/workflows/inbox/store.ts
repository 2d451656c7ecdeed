import { importsWith } from '../../history/imports.ts'
import { noteFile } from '../../history/inbox.ts'
import { importPlanned } from '../import/import.ts'
import type { Planned } from '../import/plan.ts'
import type { TaskContext } from '../jobs/job.ts'
import { markViewpoints } from '../thermal-survey/store.ts'
import { createCutFileCheck } from './cut-files.ts'

interface SortedFiles {
  source: string
  base: string
  planned: Planned[]
  /** What to know each file again by. */
  parts: { file: string; digest: string; part: string; asset: string }[]
  /** The pictures are a survey's, and not those of a fixed camera. */
  isHandHeld: boolean
}

export async function storeSorted(
  context: TaskContext,
  { source, base, planned, parts, isHandHeld }: SortedFiles,
) {
  const { workspace } = context
  const summary = await importPlanned(
    context,
    { source, base, reading: {}, settings: {} },
    {
      planned,
      rejected: [],
      skipped: [],
      notes: [],
      checkNotOdd: createCutFileCheck(workspace, planned),
    },
    (importIds) => isHandHeld && markViewpoints(workspace, importIds),
  )
  const [importId] = summary.importIds
  const made = importId === undefined ? [] : importsWith(workspace, importId)
  const importOf = new Map(made.map(({ asset, id }) => [asset, id]))
  const rejected = new Set(summary.rejected.map(({ file }) => file))
  workspace.transaction(() => {
    for (const { file, digest, part, asset } of parts) {
      const id = importOf.get(asset)
      if (id !== undefined && !rejected.has(file)) noteFile(workspace, digest, part, id)
    }
  })
  return summary
}
