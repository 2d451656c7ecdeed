import { moments } from '../../signal/moments.ts'
import { createRandom } from '../../signal/random.ts'
import { waveletMap } from '../../signal/wavelet.ts'
import { mean } from '../../signal/statistics.ts'
import { featuresOf, type Row } from './rows.ts'
import { PUBLISHED_WINDOW, viewPart } from './view-parts.ts'

export const MAP_SIDE = 64

/** How one sensor's windows reach a CNN. */
export interface CnnView {
  sensor: number
  kind: 'waveform' | 'wavelet'
  /** The sensor's typical RMS in training. */
  scale: number
  /** Gaussian noise is added at this signal-to-noise ratio. */
  snrDb: number | null
}

export function cnnView(training: Row[], view: Omit<CnnView, 'scale'>): CnnView {
  const logRms = featuresOf(training, view.sensor).map(([value]) => value)
  return { ...view, scale: Math.exp(mean(logRms)) }
}

/** Keeps the logarithm of a silent row finite: 60 dB below the typical RMS. */
const MAP_FLOOR = 0.001

/** About the mean log magnitude of a map, which centres it. */
const MAP_CENTRE = -2

const inputSize = ({ kind }: CnnView) => (kind === 'waveform' ? PUBLISHED_WINDOW : MAP_SIDE ** 2)

/** [rows, input]. An absent sensor's places stay zero. */
export function cnnInputs(view: CnnView, rows: Row[]): Float32Array {
  const size = inputSize(view)
  const inputs = new Float32Array(rows.length * size)
  rows.forEach((row, at) => {
    const features = row[view.sensor]
    if (features) inputs.set(cnnInput(view, viewPart(features, 'published', 'samples')), at * size)
  })
  return inputs
}

export function publishedInputs(views: CnnView[], rows: Row[]): Record<string, Float32Array> {
  return Object.fromEntries(
    views.flatMap((view, at) => [
      [`view${at}`, cnnInputs(view, rows)],
      [`weight${at}`, Float32Array.from(rows, (row) => (row[view.sensor] ? 1 : 0))],
    ]),
  )
}

function cnnInput({ kind, scale, snrDb }: CnnView, recorded: Float32Array): Float32Array {
  const samples = (snrDb === null ? recorded : withNoise(recorded, snrDb)).map((x) => x / scale)
  if (kind === 'waveform') return samples
  const { magnitudes } = waveletMap(samples, 1, { rows: MAP_SIDE, columns: MAP_SIDE })
  return magnitudes.map((magnitude) => Math.log(magnitude + MAP_FLOOR) - MAP_CENTRE)
}

/** The samples seed their own noise, so that a window always gets the same answer. */
function withNoise(samples: Float32Array, snrDb: number): Float32Array {
  const bits = new Int32Array(samples.buffer, samples.byteOffset, samples.length)
  const random = createRandom(bits.reduce((hash, value) => (Math.imul(hash, 31) + value) | 0))
  const deviation = moments(samples).rms * 10 ** (-snrDb / 20)
  return samples.map((value) => value + deviation * random.normal())
}
