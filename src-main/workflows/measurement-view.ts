import { getAsset } from '../history/assets.ts'
import { labelHistory } from '../history/labels.ts'
import { getMeasurement, loadWaveform, recordOf } from '../history/measurements.ts'
import type { Workspace } from '../history/workspace.ts'
import { plotPoints } from '../signal/plot-points.ts'
import { amplitudeSpectrum } from '../signal/spectrum.ts'
import { UserError } from '../user-error.ts'
import { velocityOf } from './severity.ts'

/** More than any screen has pixels across a plot. */
const BUCKETS = 2000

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

export interface PlotRequest {
  measurementId: number
  sensor: string
  /** The stretch to draw in full detail; the whole record by default. */
  seconds?: [from: number, to: number]
}

/** A waveform as [seconds, value] points that keep every spike, and its whole spectrum. */
export function waveformPlot(workspace: Workspace, request: PlotRequest) {
  const summary = recordOf(getMeasurement(workspace, request.measurementId), request.sensor)
  if (!summary) {
    throw new UserError(
      `This measurement has no record from "${request.sensor}".`,
      'Choose another sensor.',
    )
  }
  const { samples, rateHz, unit } = loadWaveform(workspace, summary.id)
  const [from, to] = request.seconds ?? [0, Infinity]
  const start = Math.max(0, Math.floor(from * rateHz))
  const shown = samples.subarray(start, Math.ceil(to * rateHz) + 1)
  const spectrum = amplitudeSpectrum(samples, rateHz)
  return {
    unit,
    seconds: samples.length / rateHz,
    waveform: plotPoints(shown, BUCKETS).map((at) => [(start + at) / rateHz, shown[at]]),
    /** Peak amplitudes under a Hann window; line k is at k × stepHz. */
    spectrum: { ...spectrum, amplitudes: [...spectrum.amplitudes] },
  }
}
