import { plantSettings } from '../../history/plant-settings.ts'
import { readLogo } from '../../history/reports.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Cover } from '../../reports/content.ts'
import { daysBetween, type ReportOptions } from '../../reports/options.ts'
import { day } from '../../reports/wording.ts'
import { UserError } from '../../user-error.ts'
import { actionFor, LEVELS } from '../../vocabulary.ts'

export function coverOf(workspace: Workspace, options: ReportOptions): Cover {
  const { paper, comments, recommendations } = options
  const issued = Date.now()
  const { from, to } = daysBetween(options)
  if (from !== null && from > Math.min(issued, to ?? issued)) {
    throw new UserError(
      `The period begins on ${day(from)}, which is ${from > issued ? 'in the future' : 'after its end'}.`,
      'Choose an earlier first day.',
    )
  }
  const settings = plantSettings(workspace)
  return {
    issued,
    paper,
    comments,
    recommendations,
    period: { from, to: to !== null && to < issued ? to : null },
    logo: readLogo(workspace),
    actions: LEVELS.map(({ level }) => actionFor(level, settings)),
  }
}
