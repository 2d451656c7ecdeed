import { gadf } from '../../signal/gadf.ts'
import type { ModelSensor } from '../model-card.ts'
import { range, softmax, sum } from '../../signal/statistics.ts'
import { applyLinear, type Linear } from '../training/discriminant.ts'
import { BANDS } from './bands.ts'
import { FRAME_FEATURES, FRAME_PARTS, FRAME_STATISTICS } from './frame-features.ts'
import { rampCount, writeRamps, type Ramps } from './ramps.ts'
import type { Row } from './rows.ts'
import { standardise, type Scaler } from './scaler.ts'
import { writeShape } from './spectrum-shape.ts'
import { MFCC_COEFFICIENTS, MFCC_FRAMES, PARTS, part, pool } from './window-features.ts'

export interface JointLayout {
  kinds: ModelSensor['kind'][]
  scalers: Scaler[]
  tokens: number
  /** For each sensor but a camera. Null leaves out the side features, as the published network does. */
  ramps: (Ramps | null)[] | null
  /** For conditions, each sensor's mean bands: the spectrum's shape then joins the side features. */
  usualBands?: number[][]
  /** For conditions, each camera's discriminant: its class probabilities join the side features. */
  discriminants?: (Linear | null)[]
}

/** The side of the GADF. Its series is the log spectrum: an averaged-down waveform holds nothing. */
const FIELD = 32

/** The numbers that each kind of sensor gives its stream. A camera's are its regions' and its embedding. */
const IMAGE_SIZES = {
  vibration: FIELD ** 2,
  sound: MFCC_FRAMES * MFCC_COEFFICIENTS,
  thermal: FRAME_FEATURES - FRAME_PARTS.regions[0],
}

const OTHER_SIDE_PARTS = ['levels', 'lowSpectrum', 'envelopeSpectrum'] as const

/** Each sensor is a stream while there are at most three; beyond that, a modality's share one. */
function streamsOf(kinds: JointLayout['kinds']): number[][] {
  const sensors = range(kinds.length)
  if (kinds.length <= 3) return sensors.map((sensor) => [sensor])
  return [...Map.groupBy(sensors, (sensor) => kinds[sensor]).values()]
}

export function jointShape({ kinds, tokens, ramps, usualBands, discriminants }: JointLayout) {
  const widths = kinds.map((kind) => IMAGE_SIZES[kind] / tokens)
  const members = streamsOf(kinds)
  const streams = members.map((sensors) => ({
    tokens,
    features: sum(sensors.map((sensor) => widths[sensor])),
  }))
  const otherParts = sum(OTHER_SIDE_PARTS.map((name) => PARTS[name][1] - PARTS[name][0]))
  const sideWidths = kinds.map((_, sensor) => {
    if (!ramps) return 0
    const own = ramps[sensor]
    if (own) return 1 + rampCount(own) + otherParts + (usualBands ? BANDS : 0)
    return 1 + FRAME_STATISTICS + (discriminants?.[sensor]?.biases.length ?? 0)
  })
  return { members, widths, streams, sideWidths, sideFeatures: sum(sideWidths) }
}

/** The joint network's inputs for these rows. An absent sensor's places stay zero. */
export function jointInputs(layout: JointLayout, rows: Row[]): Record<string, Float32Array> {
  const { members, widths, streams, sideWidths, sideFeatures } = jointShape(layout)
  const { tokens, kinds, scalers, ramps, usualBands, discriminants } = layout
  const present = new Float32Array(rows.length * streams.length)
  const side = new Float32Array(rows.length * sideFeatures)
  const values = streams.map(({ features }) => new Float32Array(rows.length * tokens * features))
  const scaled = new Float32Array(PARTS.mfcc[1])
  const [series, field] = [new Float32Array(FIELD), new Float32Array(FIELD ** 2)]
  const sideStarts = kinds.map((_, sensor) => sum(sideWidths.slice(0, sensor)))

  function imageOf(kind: ModelSensor['kind'], features: Float32Array): Float32Array {
    if (kind === 'thermal') return scaled.subarray(FRAME_PARTS.regions[0], FRAME_FEATURES)
    if (kind === 'sound') return part(scaled, 'mfcc')
    return gadf(pool(part(features, 'spectrum'), series), field)
  }

  function writeSideOf(sensor: number, features: Float32Array, out: Float32Array): void {
    const own = ramps![sensor]
    if (!own) return writeFrameSide(features, scaled, discriminants?.[sensor], out)
    writeSide(features, scaled, own, out)
    if (usualBands)
      writeShape(features, usualBands[sensor], out.subarray(sideWidths[sensor] - BANDS))
  }

  rows.forEach((row, index) => {
    members.forEach((sensors, stream) => {
      const stride = streams[stream].features
      let start = index * tokens * stride
      for (const sensor of sensors) {
        const [features, width] = [row[sensor], widths[sensor]]
        if (features) {
          present[index * streams.length + stream] = 1
          standardise(features, scalers[sensor], scaled)
          const image = imageOf(kinds[sensor], features)
          for (let token = 0; token < tokens; token++) {
            const slice = image.subarray(token * width, (token + 1) * width)
            values[stream].set(slice, start + token * stride)
          }
          if (ramps)
            writeSideOf(sensor, features, side.subarray(index * sideFeatures + sideStarts[sensor]))
        }
        start += width
      }
    })
  })
  const named = values.map((array, stream) => [`stream${stream}`, array])
  return { ...Object.fromEntries(named), present, ...(ramps && { side }) }
}

/** These parts are many and noisy; this keeps them from drowning the level. */
const OTHER_PARTS_WEIGHT = 0.25

/** A flag that the sensor is present, its levels as ramps, and its other features. */
function writeSide(features: Float32Array, scaled: Float32Array, ramps: Ramps, out: Float32Array) {
  out[0] = 1
  writeRamps(features, ramps, out.subarray(1))
  let at = 1 + rampCount(ramps)
  for (const name of OTHER_SIDE_PARTS) {
    for (const value of part(scaled, name)) out[at++] = OTHER_PARTS_WEIGHT * value
  }
}

/** The discriminant's probabilities count this much, so that a short run learns to heed them. */
const DISCRIMINANT_WEIGHT = 4

/** A flag that the camera is present, its frame's statistics, and what a discriminant makes of them. */
function writeFrameSide(
  features: Float32Array,
  scaled: Float32Array,
  linear: Linear | null | undefined,
  out: Float32Array,
) {
  out[0] = 1
  for (let at = 0; at < FRAME_STATISTICS; at++) out[1 + at] = OTHER_PARTS_WEIGHT * scaled[at]
  const shares = linear ? softmax(applyLinear(linear, features)) : []
  out.set(
    shares.map((share) => DISCRIMINANT_WEIGHT * share),
    1 + FRAME_STATISTICS,
  )
}
