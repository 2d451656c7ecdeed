import { worstSign } from '../../health/asset-state.ts'
import { signText } from '../../health/explanation/reasons.ts'
import { levelOfSensor } from '../../health/sensor-state.ts'
import { placeOfMeasurement } from '../../history/health/timeline.ts'
import type { Workspace } from '../../history/workspace.ts'
import { takeDoubtText, type TakeDoubt } from '../../vocabulary.ts'
import { openGrader } from '../health/premises.ts'
import { resume, step, visitsAfter } from '../health/replay.ts'

export type Judgement = NonNullable<ReturnType<typeof judgeReading>>

/**
 * What the engine makes of one stored reading, and why it should be taken again. It stores nothing,
 * so within a rehearsal it opens no case. Null where the engine passes the reading over.
 */
export function judgeReading(
  workspace: Workspace,
  assetId: number,
  { measurementId, sensorId }: { measurementId: number; sensorId: number },
) {
  const grader = openGrader(workspace, assetId)
  const progress = resume(workspace, grader, placeOfMeasurement(workspace, measurementId)! - 1)
  for (const { visit } of visitsAfter(workspace, grader, progress)) {
    const earlier = progress.state.sensors[sensorId]
    const before = (earlier && levelOfSensor(earlier)) ?? 0
    const { readings, operation } = step(progress, visit, grader.premises)
    if (visit.id !== measurementId) continue
    const graded = readings.find((one) => one.sensorId === sensorId)
    if (!graded) return null

    const { level, grade, isJudged, problem, indicators } = graded
    const flaw = problem ?? visit.readings.find((one) => one.sensorId === sensorId)!.flaw
    const lull = isJudged ? null : operation === 'running' ? 'quiet' : 'stopped'
    const isRaised = Boolean(grade)
    const rise = (level ?? 0) > before ? 'risen' : null
    const state = progress.state.sensors[sensorId]
    const look = isRaised && state.isDoubtful ? 'second-look' : null
    const doubt: TakeDoubt | null = flaw ?? lull ?? look ?? rise
    const sign = isRaised && worstSign(state.signs)
    const reason = sign && signText(sign, { sensor: grader.premises.sensors.get(sensorId)!, state })
    const advice = doubt && [takeDoubtText(doubt), reason].filter(Boolean).join(' ')
    const isSound = !flaw && !lull
    return { level: isJudged ? level : null, isRaised, isSound, doubt, advice, indicators }
  }
  return null
}
