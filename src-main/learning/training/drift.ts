import type { Random } from '../../signal/random.ts'
import { FRAME_STATISTICS, RISES } from '../features/frame-features.ts'
import type { Row } from '../features/rows.ts'
import { bandsOf } from '../features/view-parts.ts'
import { COMMON_FEATURES, MFCC_COEFFICIENTS, part } from '../features/window-features.ts'
import type { ModelSensor } from '../model-card.ts'
import { range } from '../../signal/statistics.ts'

/** Standard deviations of a log amplitude, about 4 dB and 2 dB. */
const SMOOTH = 0.5
const ROUGH = 0.2

/** The correlation of the smooth part between neighbouring lines. */
const SMOOTHNESS = 0.95

/** What such a drift does to the first MFCC, which sums the filters' decibels. Later ones get less. */
const FIRST_COEFFICIENT = 25

/** A microphone hears the room too, so its spectrum's variance is this many times a casing's. */
export const SOUND_DRIFT = 3

/** A machine warms and cools: standard deviations of its log rises in step, and of each statistic. */
const HEAT_DRIFT = { together: 0.03, rough: 0.03 }

/** Between two of a frame's statistics. */
export const heatDriftCovariance = (first: number, second: number) =>
  (first < RISES && second < RISES ? HEAT_DRIFT.together ** 2 : 0) +
  (first === second ? HEAT_DRIFT.rough ** 2 : 0)

/** As a share. The detector's boxes, and all that is read from them, jump from one frame to the next. */
const DETECTION_DRIFT = 0.3

function driftedFrame(features: Float32Array, random: Random): Float32Array {
  const copy = features.slice()
  const warming = HEAT_DRIFT.together * random.normal()
  for (let at = 0; at < FRAME_STATISTICS; at++) {
    copy[at] += (at < RISES ? warming : 0) + HEAT_DRIFT.rough * random.normal()
  }
  for (let at = FRAME_STATISTICS; at < copy.length; at++)
    copy[at] *= 1 + DETECTION_DRIFT * random.normal()
  return copy
}

/** The row as another load might make it: its levels and spectra drift at random. */
export const drifted = (row: Row, sensors: ModelSensor[], random: Random): Row =>
  row.map((features, sensor) => {
    if (!features) return null
    if (sensors[sensor].kind === 'thermal') return driftedFrame(features, random)
    const isSound = sensors[sensor].kind === 'sound'
    const draw = (deviation: number) =>
      deviation * Math.sqrt(isSound ? SOUND_DRIFT : 1) * random.normal()
    const copy = features.slice()
    let smooth = draw(SMOOTH)
    for (let at = 0; at < COMMON_FEATURES; at++) {
      smooth = SMOOTHNESS * smooth + Math.sqrt(1 - SMOOTHNESS ** 2) * draw(SMOOTH)
      copy[at] += smooth + draw(ROUGH)
    }
    const bands = bandsOf(copy)
    for (let band = 0; band < bands.length; band++) bands[band] += draw(ROUGH)
    if (isSound) {
      const offsets = range(MFCC_COEFFICIENTS).map((at) => draw(FIRST_COEFFICIENT / (1 + at)))
      const values = part(copy, 'mfcc')
      for (let at = 0; at < values.length; at++) values[at] += offsets[at % MFCC_COEFFICIENTS]
    }
    return copy
  })
