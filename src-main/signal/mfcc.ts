import { realFft } from './fft.ts'
import { hann } from './hann.ts'
import { memoize } from './memoize.ts'

/** −100 dB, librosa's floor. It keeps the logarithm of silence finite. */
const LEAST_POWER = 1e-10

export interface MfccOptions {
  coefficients?: number
  /** The top of the highest mel filter, capped at half the rate. */
  maxHz?: number
  filters?: number
  /** In samples; a power of two. */
  frame?: number
  /** In samples. */
  hop?: number
}

export interface Mfcc {
  frames: number
  /** [frames, coefficients] */
  values: Float32Array
}

/**
 * Mel-frequency cepstral coefficients, as librosa gives them with `htk=True`, `center=False` and
 * `top_db=None`. A record shorter than a frame is zero padded to one.
 */
export function mfcc(samples: Float32Array, rateHz: number, options: MfccOptions = {}): Mfcc {
  const { coefficients = 13, maxHz = 8000, filters = 40, frame = 1024, hop = frame / 2 } = options
  if (coefficients > filters) {
    throw new RangeError(`${filters} mel filters cannot give ${coefficients} coefficients.`)
  }
  const { input, run } = realFft(frame)
  const { weights } = hann(frame)
  const bank = melBank(filters, Math.min(maxHz, rateHz / 2), rateHz / frame)
  const cosines = cosineTable(coefficients, filters)

  const frames = 1 + Math.floor(Math.max(0, samples.length - frame) / hop)
  const values = new Float32Array(frames * coefficients)
  const decibels = new Float64Array(filters)
  const filled = Math.min(frame, samples.length)
  input.fill(0, filled)
  for (let index = 0; index < frames; index++) {
    const start = index * hop
    for (let at = 0; at < filled; at++) input[at] = samples[start + at] * weights[at]
    const bins = run()
    for (let filter = 0; filter < filters; filter++) decibels[filter] = levelDb(bins, bank[filter])
    for (let order = 0; order < coefficients; order++) {
      values[index * coefficients + order] = dot(cosines[order], decibels)
    }
  }
  return { frames, values }
}

interface MelFilter {
  firstBin: number
  gains: Float64Array
}

function levelDb(bins: Float64Array, { firstBin, gains }: MelFilter): number {
  let power = 0
  for (let index = 0; index < gains.length; index++) {
    const real = bins[2 * (firstBin + index)]
    const imaginary = bins[2 * (firstBin + index) + 1]
    power += gains[index] * (real * real + imaginary * imaginary)
  }
  return 10 * Math.log10(Math.max(LEAST_POWER, power))
}

function dot(left: Float64Array, right: Float64Array): number {
  let sum = 0
  for (let index = 0; index < left.length; index++) sum += left[index] * right[index]
  return sum
}

/** Triangles of equal area, evenly spaced on the HTK scale: mel = 2595 log₁₀(1 + Hz / 700). */
const melBank = memoize(8, (filters: number, maxHz: number, stepHz: number): MelFilter[] => {
  const cornerHz = (corner: number) => 700 * ((1 + maxHz / 700) ** (corner / (filters + 1)) - 1)
  return Array.from({ length: filters }, (_, filter) => {
    const [lowHz, centreHz, highHz] = [filter, filter + 1, filter + 2].map(cornerHz)
    const firstBin = Math.ceil(lowHz / stepHz)
    const length = Math.floor(highHz / stepHz) - firstBin + 1
    const gains = Float64Array.from({ length }, (_, index) => {
      const hz = (firstBin + index) * stepHz
      const rising = (hz - lowHz) / (centreHz - lowHz)
      const falling = (highHz - hz) / (highHz - centreHz)
      return (2 * Math.min(rising, falling)) / (highHz - lowHz)
    })
    return { firstBin, gains }
  })
})

/** The orthonormal DCT-II, [coefficients, filters]. */
const cosineTable = memoize(8, (coefficients: number, filters: number): Float64Array[] =>
  Array.from({ length: coefficients }, (_, order) => {
    const scale = Math.sqrt((order === 0 ? 1 : 2) / filters)
    return Float64Array.from(
      { length: filters },
      (_, filter) => scale * Math.cos((Math.PI * order * (filter + 0.5)) / filters),
    )
  }),
)
