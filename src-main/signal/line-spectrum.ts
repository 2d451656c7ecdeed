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
  const toSquaredAmplitude = (2 * size * window.sumOfSquares) / window.sum ** 2
  const amplitudes = new Float32Array(count)
  const frequenciesHz = new Float64Array(count)
  const edge = (line: number) => Math.ceil(((line - 0.5) * size) / length)
  for (let line = 0; line < count; line++) {
    const top = topOf(power, Math.max(0, edge(line)), Math.min(power.length, edge(line + 1)))
    amplitudes[line] = Math.sqrt(toSquaredAmplitude * top.power)
    frequenciesHz[line] = (top.bin * rateHz) / size
  }
  return { stepHz, amplitudes, frequenciesHz, averages: segments.count }
}

/** The highest of the bins before `end`. A summit is placed between bins by a parabola. */
function topOf(power: Float64Array, start: number, end: number) {
  let bin = start
  for (let other = start + 1; other < end; other++) if (power[other] > power[bin]) bin = other
  if (!(power[bin] > power[bin - 1] && power[bin] >= power[bin + 1])) {
    return { bin, power: power[bin] }
  }
  const [left, middle, right] = [-1, 0, 1].map((side) => Math.sqrt(power[bin + side]))
  const offset = (left - right) / (2 * (left - 2 * middle + right)) || 0
  return { bin: bin + offset, power: (middle - ((left - right) * offset) / 4) ** 2 }
}
