import { velocityOf } from '../../health/limits.ts'
import { getAsset } from '../../history/assets.ts'
import { labelHistory } from '../../history/labels.ts'
import { getMeasurement } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import { mountingsOf } from '../set-up/mounting.ts'

/** One measurement's indicators and label history. */
export function measurementView(workspace: Workspace, id: number) {
  const { assetId, waveforms, ...measurement } = getMeasurement(workspace, id)
  const usualRpm = getAsset(workspace, assetId).rpm
  const mountingOf = mountingsOf(workspace, assetId)
  return {
    ...measurement,
    waveforms: waveforms.map((waveform) => ({
      ...waveform,
      velocityMmPerS: velocityOf(waveform, {
        rpm: waveform.rpm ?? usualRpm,
        ...mountingOf(waveform.sensor),
      }).velocityMmPerS,
    })),
    history: labelHistory(workspace, id),
  }
}
