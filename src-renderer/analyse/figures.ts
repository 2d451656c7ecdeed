import { unpackFloats } from '../api/base64.ts'
import type { WaveformPlot } from '../api/types.ts'
import type { Curve, Figure } from '../charts/curve.ts'
import { capitalised } from '../wording.ts'
import type { Spectrum } from './types.ts'

export type FrequencyAxis = 'hz' | 'cpm' | 'orders'

export interface SpectrumView {
  axis: FrequencyAxis
  decibels: boolean
}

const SCALING_NAMES = { rms: 'RMS', peak: 'peak', 'peak-to-peak': 'peak-to-peak' }

/** A line of nothing has no level, so it is drawn at this share of the reference. */
const SILENCE = 1e-12

export const samplesOf = ({ samples }: WaveformPlot) => unpackFloats(samples)

export function waveformFigure(waveform: WaveformPlot): Figure {
  const { startSeconds, rateHz, shown } = waveform
  return {
    curve: { start: startSeconds, step: 1 / rateHz, values: samplesOf(waveform) },
    x: { name: 'Time', unit: 's', scale: 1 },
    y: { name: capitalised(shown.name), unit: shown.unit, fit: 'around' },
  }
}

/** Orders fall back on Hz where the speed is not known. */
function frequencyAxis(axis: FrequencyAxis, shaftHz: number | null): Figure['x'] {
  if (axis === 'orders' && shaftHz) return { name: 'Frequency', unit: 'orders', scale: 1 / shaftHz }
  return {
    name: 'Frequency',
    ...(axis === 'cpm' ? { unit: 'CPM', scale: 60 } : { unit: 'Hz', scale: 1 }),
  }
}

export const levelOf = (rms: number, { decibels }: Spectrum['shown']) =>
  20 * Math.log10(Math.max(SILENCE, rms / decibels.reference))

function spectrumCurve({ firstHz, stepHz, amplitudes, shown }: Spectrum, decibels: boolean): Curve {
  const values = decibels ? amplitudes.map((amplitude) => levelOf(amplitude, shown)) : amplitudes
  return { start: firstHz, step: stepHz, values }
}

/** On an axis of orders, `overlay` is stretched so that its orders meet those of `spectrum`. */
export function spectrumFigure(
  spectrum: Spectrum,
  view: SpectrumView,
  overlay?: Spectrum | null,
): Figure {
  const { shown, scaling, shaftHz, bandHz } = spectrum
  // While RMS values are still on their way, the old ones must not be called a level.
  const decibels = view.decibels && scaling === 'rms'
  const stretch =
    view.axis === 'orders' && shaftHz && overlay?.shaftHz ? shaftHz / overlay.shaftHz : 1
  const name = bandHz ? 'Envelope' : capitalised(shown.name)
  return {
    curve: spectrumCurve(spectrum, decibels),
    reference:
      overlay && isComparable(spectrum, overlay)
        ? {
            ...spectrumCurve(overlay, decibels),
            start: overlay.firstHz * stretch,
            step: overlay.stepHz * stretch,
          }
        : undefined,
    x: frequencyAxis(view.axis, shaftHz),
    y: decibels
      ? { name, unit: shown.decibels.unit, fit: 'decibels' }
      : { name, unit: `${shown.unit} ${SCALING_NAMES[scaling]}`, fit: 'from-zero' },
  }
}

const isComparable = (one: Spectrum, other: Spectrum) =>
  one.shown.name === other.shown.name &&
  one.shown.unit === other.shown.unit &&
  one.scaling === other.scaling

/** For a plot too low for its axis to hold more than the unit. */
export const unnamed = (figure: Figure): Figure => ({ ...figure, y: { ...figure.y, name: '' } })
