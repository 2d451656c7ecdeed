import { velocityOf } from '../../health/limits.ts'
import { getAsset } from '../../history/assets.ts'
import { labelHistory } from '../../history/labels.ts'
import { getMeasurement } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'

/** One measurement's indicators and label history. */
export function measurementView(workspace: Workspace, id: number) {
  const { assetId, waveforms, ...measurement } = getMeasurement(workspace, id)
  const rpm = measurement.rpm ?? getAsset(workspace, assetId).rpm
  return {
    ...measurement,
    waveforms: waveforms.map((waveform) => ({
      ...waveform,
      velocityMmPerS: velocityOf(waveform, rpm),
    })),
    history: labelHistory(workspace, id),
  }
}
