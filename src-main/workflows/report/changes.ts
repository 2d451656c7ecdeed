import { plantStandings, type PlantStanding } from '../../history/reports.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { CaseChange, PlantChanges, ReportedCase } from '../../reports/content.ts'
import { day } from '../../reports/wording.ts'
import type { WorkItem } from '../health/work-list.ts'

/** What the next report needs of this one. `cases` are all that there are, open or not. */
export function plantStanding(
  open: ReportedCase[],
  cases: WorkItem[],
  asOf: number,
): PlantStanding {
  return {
    asOf,
    lastNumber: cases.reduce((last, { number }) => Math.max(last, number), 0),
    open: open
      .map(({ number, now }) => ({ number, level: now }))
      .sort((a, b) => a.number - b.number),
  }
}

/** Null where no plant report speaks of an earlier time. */
export function changesSince(
  workspace: Workspace,
  now: PlantStanding,
  open: ReportedCase[],
  cases: WorkItem[],
): PlantChanges | null {
  // Saving a report again, with nothing changed, gives the same report.
  const isRepeated = (one: PlantStanding) =>
    day(one.asOf) === day(now.asOf) &&
    JSON.stringify({ ...one, asOf: 0 }) === JSON.stringify({ ...now, asOf: 0 })
  const last = plantStandings(workspace)
    .filter((one) => one.asOf <= now.asOf && !isRepeated(one))
    .sort((a, b) => a.asOf - b.asOf)
    .at(-1)
  if (!last) return null

  const [before, after] = [last, now].map(
    ({ open }) => new Map(open.map(({ number, level }) => [number, level])),
  )
  const failedRepairs = new Map(open.map((one) => [one.number, one.failedRepairAt]))
  const changes = cases.flatMap((one): CaseChange[] => {
    const [was = null, is = null] = [before.get(one.number), after.get(one.number)]
    const told = (change: CaseChange['change']) => [{ ...one, change, was, is }]
    const failedAt = failedRepairs.get(one.number) ?? null
    if (failedAt !== null && (was === null || failedAt > last.asOf)) return told('failed')
    const isOld = one.number <= last.lastNumber && (one.openedAt ?? 0) <= last.asOf
    if (is !== null && was === null) return told(isOld ? 'back' : 'new')
    if (is !== null) return is === was ? [] : told(is > was! ? 'worse' : 'better')
    if (was !== null) return told('closed')
    // It came and went between the two reports. Late data may date it before the last.
    const closedAt = one.closedAt ?? now.asOf
    const isBetween = (closedAt > last.asOf || one.number > last.lastNumber) && closedAt <= now.asOf
    return isBetween && one.ending && one.ending !== 'withdrawn' ? told('closed') : []
  })
  return { since: last.asOf, cases: changes }
}
