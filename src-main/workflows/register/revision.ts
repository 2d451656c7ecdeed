import { createHash } from 'node:crypto'
import { outdatedAssets } from '../../history/health/summaries.ts'
import { countMeasurements } from '../../history/measurements.ts'
import { UserError } from '../../user-error.ts'
import { gradeAsset } from '../health/grade-asset.ts'
import type { TaskContext } from '../jobs/job.ts'
import type { FieldChange } from './entry.ts'

/** What an import, an edit of many or a copy does to the register. */
export interface Revision {
  /** Those that change. */
  assets: { asset: string; isNew: boolean; simulated: boolean; changes: FieldChange[] }[]
  unchanged: number
  /** `line` is of a file's row. */
  rejected: { line: number | null; asset: string | null; reason: string }[]
  notes: string[]
}

/** A revision that has been checked, with nothing of it stored yet. */
export interface Plan extends Revision {
  steps: (() => unknown)[]
}

export interface Confirmation {
  dryRun?: boolean
  /** The `digest` of the preview that the user saw. */
  previewed?: string
}

/** Gathers notes, so that what holds for 500 assets is said once. */
export function noteTaker() {
  const assets = new Map<string, Set<string>>()
  return {
    add: (note: string, asset: string) =>
      void assets.set(note, (assets.get(note) ?? new Set<string>()).add(asset)),
    all: () =>
      [...assets].map(([note, names]) => {
        const [first] = names
        return `${first}${names.size > 1 ? ` and ${names.size - 1} more` : ''}: ${note}`
      }),
  }
}

/** All of the plan is stored or none, and never anything but what was previewed. */
export function carryOut(
  context: TaskContext,
  { dryRun, previewed }: Confirmation,
  plan: () => Plan,
) {
  function work() {
    const { steps, ...revision } = plan()
    const digest = createHash('sha256').update(JSON.stringify(revision.assets)).digest('hex')
    if (previewed && previewed !== digest) {
      throw new UserError(
        'The file or the assets have changed since the preview, so nothing was stored.',
        'Look at the preview again.',
      )
    }
    if (!dryRun && steps.length > 0) store(context, steps)
    const created = revision.assets.filter(({ isNew }) => isNew).length
    return {
      stored: !dryRun,
      created,
      updated: revision.assets.length - created,
      ...revision,
      digest,
    }
  }
  return dryRun ? work() : context.workspace.transaction(work)
}

function store({ workspace, progress }: TaskContext, steps: Plan['steps']): void {
  steps.forEach((step, at) => {
    progress({ stage: 'Storing the assets', share: at / steps.length })
    step()
  })
  // Later each would take transactions of its own, which for a new plant is ten times the work.
  for (const assetId of outdatedAssets(workspace)) {
    if (countMeasurements(workspace, assetId).count === 0) gradeAsset(workspace, assetId)
  }
}

export type RevisionOutcome = ReturnType<typeof carryOut>
