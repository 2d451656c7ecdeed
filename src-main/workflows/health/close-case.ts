import { raisedOf, watchedOf } from '../../health/asset-state.ts'
import { signText } from '../../health/explanation/reasons.ts'
import { isAbsolute } from '../../health/grade.ts'
import { endCase, getCase } from '../../history/cases.ts'
import { readVerdicts } from '../../history/health/verdicts.ts'
import { markChanged } from '../../history/health/summaries.ts'
import { rowsBetween } from '../../history/health/timeline.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import { correctLabels } from '../label/label.ts'
import { openGrader } from './premises.ts'
import { stateAt } from './replay.ts'

/**
 * Closes a failed sensor's case, or the machine's as a false alarm. That labels its raised
 * measurements normal, so their state joins the baseline. It is refused while an absolute limit is exceeded.
 */
export function closeCase(workspace: Workspace, number: number): void {
  workspace.transaction(() => {
    const { assetId, kind, status, from } = getCase(workspace, number)
    if (status === 'closed') {
      throw new UserError(`Case ${number} is already closed.`, 'Nothing more is needed.')
    }
    if (kind === 'machine') refuseOverLimit(workspace, assetId, number)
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

/** The labels would not close the case, and would only hide how far the machine has risen. */
function refuseOverLimit(workspace: Workspace, assetId: number, number: number): void {
  const grader = openGrader(workspace, assetId)
  for (const one of raisedOf(watchedOf(stateAt(workspace, grader), grader.premises))) {
    const sign = one.state.signs.find((sign) => sign.level > 0 && isAbsolute(sign))
    if (!sign) continue
    throw new UserError(
      `Case ${number} stays open, since a limit is exceeded. ${signText(sign, one)}`,
      'If that limit does not suit the machine, give the sensor its own, and then close the case.',
    )
  }
}
