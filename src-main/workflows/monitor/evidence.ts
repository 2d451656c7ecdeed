import { activeAlarms } from '../../history/alarms.ts'
import { getAsset } from '../../history/assets.ts'
import { frameFacts } from '../../history/frame-history.ts'
import { framesOfMeasurement } from '../../history/frames.ts'
import { writeLog } from '../../history/log.ts'
import { getMeasurement, type Measurement } from '../../history/measurements.ts'
import { readTachometer } from '../../history/speeds.ts'
import type { Workspace } from '../../history/workspace.ts'
import { toFailure } from '../../user-error.ts'
import type { Examination } from '../../vocabulary.ts'
import type { Answers } from '../assess/assessment.ts'
import { diagnoseMeasurement } from '../diagnosis/measurement.ts'
import { severityOf } from '../severity.ts'
import { temperatureRise } from '../thermal/rise.ts'
import { followBaseline } from './baseline.ts'
import { keepModels } from './models.ts'

const PROBLEMS = {
  flat: 'gives no signal',
  clipped: 'is clipping',
  settling: 'is drifting or still settling',
  garbled: 'gives a garbled picture',
  quiet: 'is far quieter than usual, while the others are live',
}

export type Evidence = Awaited<ReturnType<ReturnType<typeof gatherEvidence>>>

/** All that can be said of each new measurement of an asset. */
export function gatherEvidence(workspace: Workspace, assetId: number) {
  const compare = followBaseline(workspace, assetId)
  const assess = keepModels(workspace, assetId)
  const logged = new Map<string, string>()

  return async (measurementId: number) => {
    const troubles: string[] = []

    /** One kind of evidence that fails, such as a damaged model, must not silence the others. */
    async function attempt<Result>(what: string, work: () => Result) {
      try {
        return await work()
      } catch (error) {
        const { reason, remedy } = toFailure(error)
        troubles.push(`${what} failed: ${reason} ${remedy ?? ''}`.trim())
        if (logged.get(what) !== reason) writeLog(workspace.folder, `${(error as Error).stack}`)
        logged.set(what, reason)
        return null
      }
    }

    readTachometer(workspace, assetId)
    const asset = getAsset(workspace, assetId)
    const measurement = getMeasurement(workspace, measurementId)
    const comparison = compare(asset, measurement)
    const answers: Answers = (await attempt('The model', () => assess(measurement))) ?? {}
    const stopped = comparison.stopped || Object.values(answers).some((one) => one.stopped)
    const whileRunning = <Result>(what: string, work: () => Result) =>
      stopped ? null : attempt(what, work)
    const findings = await whileRunning('Diagnosis', () => findingsOf(workspace, measurementId))
    const warming = await whileRunning('The thermal comparison', () =>
      temperatureRise(workspace, assetId, measurementId),
    )
    const sensors = sensorStates(workspace, measurement, comparison.quiet)
    return {
      ...comparison,
      ...{ asset, measurement, answers, stopped, warming, troubles },
      rise: stopped ? null : comparison.rise,
      severity: stopped ? null : severityOf(asset, measurement),
      findings: findings ?? [],
      sensors,
      /** A sensor has failed, and it may be the very one that would show the damage. */
      partial: sensors.some(({ problem, isCamera }) => problem && !isCamera),
      alarmed: activeAlarms(workspace, assetId).some(({ kind }) => kind === 'level'),
    }
  }
}

function findingsOf(workspace: Workspace, measurementId: number): Examination['findings'] {
  const all = diagnoseMeasurement(workspace, measurementId)
    .sensors.flatMap(({ sensor, findings }) =>
      findings.map(({ fault, confidence, evidence: { summary } }) => ({
        ...{ fault, confidence, sensor, summary },
      })),
    )
    .sort((a, b) => b.confidence - a.confidence)
  return all.filter((one) => one === all.find(({ fault }) => fault === one.fault))
}

function sensorStates(workspace: Workspace, { id, waveforms }: Measurement, quiet: string[]) {
  const frames = framesOfMeasurement(workspace, id).map((one) => frameFacts(workspace, one.id))
  return [...waveforms, ...frames].map(({ sensor, flaw }) => {
    const problem = flaw ?? (quiet.includes(sensor) ? 'quiet' : null)
    const isCamera = frames.some((frame) => frame.sensor === sensor)
    return { sensor, isCamera, problem: problem && PROBLEMS[problem] }
  })
}
