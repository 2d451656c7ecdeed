import { endCase, getCase } from '../../history/cases.ts'
import { readVerdicts } from '../../history/health/grades.ts'
import { markChanged } from '../../history/health/summaries.ts'
import { rowsBetween } from '../../history/health/timeline.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import { correctLabels } from '../label/label.ts'

/**
 * Closes a failed sensor's case, or the machine's as a false alarm. That labels its raised
 * measurements normal, so their state joins the baseline. An absolute limit opens it again.
 */
export function closeCase(workspace: Workspace, number: number): void {
  workspace.transaction(() => {
    const { assetId, kind, status, from } = getCase(workspace, number)
    if (status === 'closed') {
      throw new UserError(`Case ${number} is already closed.`, 'Nothing more is needed.')
    }
    endCase(workspace, number, kind === 'sensor' ? 'closed' : 'false-alarm')
    markChanged(workspace, assetId)
    if (kind === 'sensor') return

    const ids = rowsBetween(workspace, assetId, from, Infinity).map(([id]) => id)
    const running = [...readVerdicts(workspace, assetId, ids)].filter(
      ([, { operation, doubt }]) => operation === 'running' && !doubt,
    )
    const chosen = running.filter(([, { grade }], at) => grade || at === running.length - 1)
    const correction = { field: 'level', value: 0 } as const
    correctLabels(
      workspace,
      assetId,
      chosen.map(([id]) => id),
      correction,
    )
  })
}
