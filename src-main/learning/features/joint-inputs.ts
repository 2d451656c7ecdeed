import { gadf } from '../../signal/gadf.ts'
import { clamp, range, sum } from '../statistics.ts'
import type { Row } from './rows.ts'
import { standardise, type Scaler } from './scaler.ts'
import { MFCC_COEFFICIENTS, MFCC_FRAMES, PARTS, part, pool } from './window-features.ts'

export interface JointLayout {
  kinds: ('vibration' | 'sound')[]
  scalers: Scaler[]
  tokens: number
  /** Level features beside the streams, which the published network lacks. */
  side: boolean
}

/** The side of the GADF. Its series is the log spectrum: an averaged-down waveform holds nothing. */
const FIELD = 32

const SIDE_SPECTRUM = 52
const OTHER_SIDE_PARTS = ['levels', 'lowSpectrum', 'envelopeSpectrum'] as const

/** Each sensor is a stream while there are at most three; beyond that, a modality's share one. */
function streamsOf(kinds: JointLayout['kinds']): number[][] {
  const sensors = range(kinds.length)
  if (kinds.length <= 3) return sensors.map((sensor) => [sensor])
  return [...Map.groupBy(sensors, (sensor) => kinds[sensor]).values()]
}

export function jointShape({ kinds, scalers, tokens, side }: JointLayout) {
  const widths = kinds.map(
    (kind) => (kind === 'sound' ? MFCC_FRAMES * MFCC_COEFFICIENTS : FIELD ** 2) / tokens,
  )
  const members = streamsOf(kinds)
  const streams = members.map((sensors) => ({
    tokens,
    features: sum(sensors.map((sensor) => widths[sensor])),
  }))
  const otherParts = sum(OTHER_SIDE_PARTS.map((name) => PARTS[name][1] - PARTS[name][0]))
  const sidePerSensor = side ? scalers[0].knots.length + SIDE_SPECTRUM + otherParts : 0
  return { members, widths, streams, sidePerSensor, sideFeatures: sidePerSensor * kinds.length }
}

/** The joint network's inputs for these rows. An absent sensor's places stay zero. */
export function jointInputs(layout: JointLayout, rows: Row[]): Record<string, Float32Array> {
  const { members, widths, streams, sidePerSensor, sideFeatures } = jointShape(layout)
  const { tokens, kinds, scalers } = layout
  const present = new Float32Array(rows.length * streams.length)
  const side = new Float32Array(rows.length * sideFeatures)
  const values = streams.map(({ features }) => new Float32Array(rows.length * tokens * features))
  const scaled = new Float32Array(PARTS.mfcc[1])
  const [series, field] = [new Float32Array(FIELD), new Float32Array(FIELD ** 2)]

  rows.forEach((row, index) => {
    members.forEach((sensors, stream) => {
      const stride = streams[stream].features
      let start = index * tokens * stride
      for (const sensor of sensors) {
        const [features, width] = [row[sensor], widths[sensor]]
        if (features) {
          present[index * streams.length + stream] = 1
          standardise(features, scalers[sensor], scaled)
          const image =
            kinds[sensor] === 'sound'
              ? part(scaled, 'mfcc')
              : gadf(pool(part(features, 'spectrum'), series), field)
          for (let token = 0; token < tokens; token++) {
            const slice = image.subarray(token * width, (token + 1) * width)
            values[stream].set(slice, start + token * stride)
          }
          const out = side.subarray(index * sideFeatures + sensor * sidePerSensor)
          if (layout.side) writeSide(features[0], scaled, scalers[sensor].knots, out)
        }
        start += width
      }
    })
  })
  const named = values.map((array, stream) => [`stream${stream}`, array])
  return { ...Object.fromEntries(named), present, ...(layout.side && { side }) }
}

/** Spectral lines are many and noisy; this keeps them from drowning the level. */
const SPECTRUM_WEIGHT = 0.5

/** A flag, the RMS as a row of ramps so that a sharp threshold is easy to learn, and the rest. */
function writeSide(logRms: number, scaled: Float32Array, knots: number[], out: Float32Array) {
  out[0] = 1
  for (let knot = 1; knot < knots.length; knot++) {
    const share = (logRms - knots[knot - 1]) / (knots[knot] - knots[knot - 1])
    out[knot] = 2 * clamp(share, 0, 1) - 1
  }
  let at = knots.length + SIDE_SPECTRUM
  pool(part(scaled, 'spectrum'), out.subarray(knots.length, at))
  for (const name of OTHER_SIDE_PARTS) {
    out.set(part(scaled, name), at)
    at += part(scaled, name).length
  }
  for (let index = knots.length; index < at; index++) out[index] *= SPECTRUM_WEIGHT
}
