import { WINDOWS, type WindowName } from '../vocabulary.ts'
import { powerOfTwoAtLeast, SMALLEST_FFT } from './fft.ts'
import { covering, halfOverlapping, welch } from './welch.ts'
import { cosineWindow } from './windows.ts'

/** Bounds the transform's memory. Beyond it a spectrum gets fewer lines than were asked for. */
const LONGEST_SEGMENT = 2 ** 20

export interface LineSpectrum {
  stepHz: number
  /** Line k lies at k × `stepHz`. Peak values in the samples' unit: a sine reads its amplitude. */
  amplitudes: Float32Array
  /** Where in its own width each line found its highest value. */
  frequenciesHz: Float64Array
  averages: number
}

/**
 * A spectrum as a vibration analyser takes it: `lines` lines up to `maxHz`, from segments that
 * overlap by half or more. A short record gives fewer lines or averages. The segments are zero
 * padded and each line holds the top of its own width, so no amplitude is lost between two lines.
 */
export function lineSpectrum(
  samples: Float32Array,
  rateHz: number,
  options: { maxHz: number; lines: number; window: WindowName; averages: number | null },
): LineSpectrum {
  const maxHz = Math.min(options.maxHz, rateHz / 2)
  const wanted = Math.round((rateHz * options.lines) / maxHz)
  const length = Math.min(samples.length, wanted, LONGEST_SEGMENT)
  const all = covering(samples.length, length)
  const segments =
    options.averages === null || options.averages >= all.count
      ? all
      : { ...halfOverlapping(samples.length, length), count: options.averages }

  const { terms, lobe } = WINDOWS[options.window]
  // The narrower the lobe, the more bins it takes for a parabola to fit its top within 0.5%.
  const size = powerOfTwoAtLeast(Math.max(SMALLEST_FFT, length * (lobe < 2 ? 4 : 2)))
  const window = cosineWindow(length, ...terms)
  const power = welch(samples, segments, { size, remove: 'mean', window })

  const stepHz = rateHz / length
  const count = Math.min(options.lines, Math.floor(maxHz / stepHz + 1e-3)) + 1
  const toAmplitude = Math.sqrt(2 * size * window.sumOfSquares) / window.sum
  const amplitudes = new Float32Array(count)
  const frequenciesHz = new Float64Array(count)
  const binsPerLine = size / length
  for (let bin = 0; bin < Math.min(power.length, count * binsPerLine); bin++) {
    const top = refined(power, bin)
    const line = Math.min(Math.round(top.bin / binsPerLine), length >> 1)
    const amplitude = toAmplitude * top.magnitude
    if (line >= count || amplitude < amplitudes[line]) continue
    amplitudes[line] = amplitude
    frequenciesHz[line] = (top.bin * rateHz) / size
  }
  return { stepHz, amplitudes, frequenciesHz, averages: segments.count }
}

/** A bin that tops both its neighbours is moved to the summit of the parabola through the three. */
function refined(power: Float64Array, bin: number) {
  if (!(power[bin] > power[bin - 1] && power[bin] >= power[bin + 1])) {
    return { bin, magnitude: Math.sqrt(power[bin]) }
  }
  // A main lobe is much nearer a parabola in the magnitude's fourth root than in the magnitude.
  const [left, middle, right] = [-1, 0, 1].map((side) => power[bin + side] ** (1 / 8))
  const offset = (left - right) / (2 * (left - 2 * middle + right)) || 0
  return { bin: bin + offset, magnitude: (middle - ((left - right) * offset) / 4) ** 4 }
}
