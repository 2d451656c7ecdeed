import type { AssetState } from '../../health/asset-state.ts'
import { clockTimeOf } from '../../health/reading.ts'
import { machineNotice, type Notice, type Verdict } from '../../health/verdict.ts'
import {
  activeAlarms,
  alarmsOfCase,
  amendAlarm,
  endAlarm,
  raiseAlarm,
} from '../../history/alarms.ts'
import type { StoredCase } from '../../history/cases.ts'
import type { Workspace } from '../../history/workspace.ts'
import { FAULT_TITLES, sensorAction, type Alarm, type CaseEnding } from '../../vocabulary.ts'
import type { Grader } from './premises.ts'

const ALARM_ENDINGS: Record<CaseEnding, Alarm['ending']> = {
  recovered: 'cleared',
  repaired: 'cleared',
  'false-alarm': 'closed',
  closed: 'closed',
  withdrawn: 'withdrawn',
}

/** One alarm for each open case, raised anew when that worsens. */
export function followAlarms(
  workspace: Workspace,
  { asset, premises }: Grader,
  state: AssetState,
  { cases, verdict }: { cases: StoredCase[]; verdict: Verdict },
): void {
  const time = (state.last && clockTimeOf(state.last)) ?? Date.now()
  const open = cases.filter(({ status }) => status === 'open')
  const subjectOf = ({ kind, sensor }: StoredCase) => (kind === 'sensor' ? sensor! : '')
  const end = ({ id }: Alarm, ending: Alarm['ending']) => endAlarm(workspace, id, time, ending)

  for (const alarm of activeAlarms(workspace, asset.id)) {
    // Grading again may have merged its case into another.
    const own = open.find((one) => subjectOf(one) === alarm.subject)
    const { ending, awaitsCheck, closedAt } =
      cases.find(({ number }) => number === alarm.caseNumber) ?? {}
    const level = verdict.sensors.find(({ name }) => name === alarm.subject)?.level
    if (premises.alarmLimits.off.includes(alarm.kind)) end(alarm, 'closed')
    else if (own?.kind === 'machine' && alarm.severity > own.level) end(alarm, 'withdrawn')
    else if (own) amendAlarm(workspace, { ...alarm, caseNumber: own.number })
    // No reading has cleared it, so it ends when the engineer's closing does.
    else if (awaitsCheck || (ending && ALARM_ENDINGS[ending] === 'closed'))
      endAlarm(workspace, alarm.id, closedAt ?? time, 'closed')
    else if (ending) end(alarm, ALARM_ENDINGS[ending])
    else if (alarm.subject ? level !== undefined : verdict.level === 0) end(alarm, 'cleared')
  }

  for (const one of open) {
    const notice = one.kind === 'machine' ? machineNotice(state, premises) : sensorNotice(one)
    if (!notice) continue
    // One that the engineer has closed stays so, until things get worse or a repair fails.
    const repair = premises.events.find(({ id }) => id === one.repairId)
    const told = alarmsOfCase(workspace, one.number).filter(
      ({ ending, acknowledged, raisedAt }) =>
        !ending || (ending === 'closed' && acknowledged && raisedAt >= (repair?.time ?? 0)),
    )
    const active = told.filter(({ ending }) => !ending)
    if (told.some(({ severity }) => severity >= notice.severity)) {
      const unnamed = active.find(
        ({ message }) => one.fault && !message.includes(FAULT_TITLES[one.fault]),
      )
      if (unnamed) amendAlarm(workspace, { ...unnamed, message: notice.message })
      continue
    }
    for (const alarm of active) end(alarm, 'worsened')
    raiseAlarm(workspace, {
      ...notice,
      assetId: asset.id,
      caseNumber: one.number,
      subject: subjectOf(one),
      measurementId: state.last!.id,
      raisedAt: time,
    })
  }

  function sensorNotice({ sensorId, cause }: StoredCase): Notice | null {
    const { problem } = state.sensors[sensorId!]
    if (!problem?.held.confirmed || premises.alarmLimits.off.includes('sensor')) return null
    return { kind: 'sensor', severity: 1, message: `${cause}. ${sensorAction(problem.kind)}` }
  }
}
