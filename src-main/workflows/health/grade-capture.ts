import type { Visit } from '../../health/reading.ts'
import { assetCorrections, corrected, figuresOf } from '../../history/frames.ts'
import type { Result } from '../../history/health/grades.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Capture } from '../../vocabulary.ts'
import type { Answers } from '../assess/assessment.ts'
import { gradeAsset } from './grade-asset.ts'
import { openGrader } from './premises.ts'
import { gradeAside, stateAt } from './replay.ts'
import { opinionsOf, readingOf, speedsOf } from './visits.ts'
import type { LooseWaveform } from './waveforms.ts'

/** Its records bear their sensors' own names, and are in their units. */
type Prepared = Omit<Capture, 'waveforms'> & { waveforms: LooseWaveform[] }

/** Gives what the engine would make of a capture's waveforms and frames, as the next measurement. */
export function captureGrader(workspace: Workspace, assetId: number) {
  gradeAsset(workspace, assetId)
  const grader = openGrader(workspace, assetId)
  const { asset, premises, reader } = grader
  const state = stateAt(workspace, grader)
  const sensorOf = ({ sensor }: { sensor: string }) =>
    [...premises.sensors.values()].find(({ name }) => name === sensor)

  return ({ rpm, load, driveHz = null, waveforms, frames }: Prepared, answers: Answers): Result => {
    const speeds = speedsOf([0, Infinity, null, 0, rpm, load, driveHz, null, 'record'], asset.rpm)
    const duty = speeds.duty({})
    const readings = [
      ...waveforms.flatMap((waveform) => {
        const sensor = sensorOf(waveform)
        if (!sensor || sensor.kind === 'speed' || sensor.kind === 'load') return []
        return readingOf(
          sensor.id,
          null,
          duty,
          reader.analyser.readLoose(waveform, sensor, speeds.shaftRpm({})),
        )
      }),
      ...frames.flatMap((frame) => {
        const sensor = sensorOf(frame)
        const { maxC } = figuresOf(corrected(frame, assetCorrections(workspace, assetId)))
        return sensor && maxC !== null
          ? readingOf(sensor.id, null, duty, { indicators: { temperature: maxC } })
          : []
      }),
    ]
    const visit: Visit = {
      id: 0,
      place: Infinity,
      time: null,
      spaced: false,
      origin: 'record',
      measuredSpeed: speeds.measured,
      readings,
      label: null,
      condition: null,
      ...opinionsOf(answers.level, answers.condition),
    }
    return gradeAside(state, visit, premises)
  }
}
