import { activeAlarms, endAlarm, raiseAlarm } from '../../history/alarms.ts'
import { latestExamination, saveExamination, type Streaks } from '../../history/monitoring.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Alarm, AlarmLimits, Examination, Level } from '../../vocabulary.ts'

/** What one measurement says of one alarm. */
export interface Check extends Pick<Alarm, 'kind' | 'subject' | 'message'> {
  /** 0 within the limit. */
  severity: Level
  /** So far within it, and so well measured, that it counts towards clearing. */
  calm: boolean
}

type Streak = NonNullable<Streaks[string]>

const NO_STREAK: Streak = { worse: [], calm: 0 }

/**
 * Each measurement that is worse than the alarm in force, if any, counts up, and each other one
 * counts down, so a fault that flickers is still caught. Clearing takes an unbroken calm.
 */
export function stepAlarm(
  streak: Streak = NO_STREAK,
  { severity, calm }: Pick<Check, 'severity' | 'calm'>,
  inForce: Level,
  persistence: number,
): { streak: Streak; outcome: Level | null } {
  const stillWorse = streak.worse.filter((one) => one > inForce)
  const worse =
    severity > inForce ? [...stillWorse, severity].slice(-persistence) : stillWorse.slice(1)
  const next = { worse, calm: calm && inForce > 0 ? streak.calm + 1 : 0 }
  if (next.calm >= persistence) return { streak: NO_STREAK, outcome: 0 }
  // The message is this measurement's, so it must be the severity that all of them reach.
  const raises =
    severity > inForce && worse.length >= persistence && severity === Math.min(...worse)
  return raises ? { streak: NO_STREAK, outcome: severity } : { streak: next, outcome: null }
}

/** Stores an examination, and gives the alarms that it raised or ended. */
export function applyChecks(
  workspace: Workspace,
  assetId: number,
  examination: Examination,
  checks: Check[],
  { persistence, off }: Pick<AlarmLimits, 'persistence' | 'off'>,
): Alarm[] {
  const { time, measurementId } = examination
  return workspace.transaction(() => {
    const { streaks } = latestExamination(workspace, assetId)
    const active = activeAlarms(workspace, assetId)
    const changed = active
      .filter(({ kind }) => off.includes(kind))
      .map(({ id }) => endAlarm(workspace, id, time, 'closed'))
    for (const check of checks) {
      const { kind, subject, message } = check
      const key = `${kind} ${subject}`
      const alarm = active.find((one) => one.kind === kind && one.subject === subject)
      const { streak, outcome } = stepAlarm(streaks[key], check, alarm?.severity ?? 0, persistence)
      streaks[key] = streak
      if (outcome === null) continue
      if (alarm) changed.push(endAlarm(workspace, alarm.id, time, outcome ? 'worsened' : 'cleared'))
      if (outcome === 0) continue
      const raised = { assetId, kind, subject, message, measurementId, raisedAt: time }
      changed.push(raiseAlarm(workspace, { ...raised, severity: outcome }))
    }
    saveExamination(workspace, assetId, examination, streaks)
    return changed
  })
}
