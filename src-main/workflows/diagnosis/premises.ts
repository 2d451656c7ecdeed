import { createHash } from 'node:crypto'
import { getAsset, listSensors } from '../../history/assets.ts'
import { baselineIds, readDiagnosis } from '../../history/diagnoses.ts'
import { keptWaveformIds } from '../../history/kept-waveforms.ts'
import { getMeasurement, recordOf, type Measurement } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import { RULES_VERSION, SAME_SPEED } from '../../health/diagnosis/settings.ts'
import { mountingsOf } from '../set-up/mounting.ts'

/** The baseline is the middling record of this many, so that no knock or stop is taken for it. */
const BASELINE_CANDIDATES = 9

/** All that a measurement's diagnosis depends on. It reads no samples and no long history. */
export function premisesOf(workspace: Workspace, measurementId: number) {
  const { assetId, waveforms, rpm: ownRpm } = getMeasurement(workspace, measurementId)
  const { rpm: usualRpm, machineClass, zoneLimits } = getAsset(workspace, assetId)
  const rpm = ownRpm ?? usualRpm
  const mountingOf = mountingsOf(workspace, assetId)
  const candidates = !rpm
    ? []
    : baselineIds(workspace, {
        assetId,
        measurementId,
        usualRpm,
        rpm: [rpm * (1 - SAME_SPEED), rpm * (1 + SAME_SPEED)],
        count: BASELINE_CANDIDATES,
      }).map((id) => getMeasurement(workspace, id))

  const records = listSensors(workspace, assetId).flatMap(({ name, unit }) =>
    waveforms
      .filter(({ sensor }) => sensor === name)
      .map((record) => ({
        record,
        unit,
        mounting: mountingOf(name),
        baseline: middling(workspace, candidates, name, usualRpm),
      })),
  )
  const premises = { rpm, machineClass, zoneLimits, records }
  const text = JSON.stringify([RULES_VERSION, premises])
  return { ...premises, hash: createHash('sha256').update(text).digest('hex') }
}

/** What was found before, provided that nothing it depends on has changed since. */
export const knownDiagnosis = (workspace: Workspace, measurementId: number) =>
  readDiagnosis(workspace, measurementId, premisesOf(workspace, measurementId).hash)

function middling(
  workspace: Workspace,
  candidates: Measurement[],
  sensor: string,
  usualRpm: number | null,
) {
  const sound = candidates.flatMap((measurement) => {
    const record = recordOf(measurement, sensor)
    if (!record || record.flaw) return []
    if (!keptWaveformIds(workspace, measurement.id).includes(record.id)) return []
    return [{ waveformId: record.id, rms: record.rms, rpm: (measurement.rpm ?? usualRpm)! }]
  })
  return sound.sort((one, other) => one.rms - other.rms).at(sound.length >> 1) ?? null
}
