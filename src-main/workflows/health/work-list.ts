import type { Asset } from '../../history/assets.ts'
import { listCases } from '../../history/cases.ts'
import type { Workspace } from '../../history/workspace.ts'
import { sensorAction, type Case } from '../../vocabulary.ts'
import { storedSummary, UPDATING } from './stored.ts'

/** The open cases, worst and soonest first, and with `all` the closed ones after them, latest first. */
export function workList(
  workspace: Workspace,
  assets: Asset[],
  { all = false }: { all?: boolean },
) {
  const cases = assets.flatMap(({ id, name: asset, area, simulated }) => {
    const own = listCases(workspace, id).filter(({ status }) => all || status === 'open')
    const { verdict } = own.length > 0 ? storedSummary(workspace, id).summary : UPDATING
    return own.map((one) => {
      const { number, assetId, kind, sensor, fault, cause, level, since, status } = one
      const { openedAt, dueBy, closedAt, ending } = one
      const problem = verdict.sensors.find(({ name }) => name === sensor)?.problem
      const advice = kind === 'sensor' ? sensorAction(problem) : verdict.action
      const action = status === 'closed' ? null : advice
      return {
        number,
        assetId,
        asset,
        area,
        simulated,
        kind,
        sensor,
        fault,
        cause,
        level,
        action,
        status,
        since,
        openedAt,
        dueBy,
        closedAt,
        ending,
      }
    })
  })
  const { open = [], closed = [] } = Object.groupBy(cases, ({ status }) => status)
  const dueOf = ({ dueBy }: Case) => dueBy ?? Number.MAX_VALUE
  open.sort((a, b) => b.level - a.level || dueOf(a) - dueOf(b) || a.number - b.number)
  return [...open, ...closed.sort((a, b) => b.number - a.number)]
}

export type WorkItem = ReturnType<typeof workList>[number]
