import type { Random } from '../../signal/random.ts'
import { FRAME_STATISTICS } from '../features/frame-features.ts'
import type { Row } from '../features/rows.ts'
import { bandsOf } from '../features/view-parts.ts'
import { COMMON_FEATURES, MFCC_COEFFICIENTS, part } from '../features/window-features.ts'
import type { ModelSensor } from '../model-card.ts'
import { range } from '../statistics.ts'

/** Standard deviations of a log amplitude, about 4 dB and 2 dB. */
const SMOOTH = 0.5
const ROUGH = 0.2

/** The correlation of the smooth part between neighbouring lines. */
const SMOOTHNESS = 0.95

/** What such a drift does to the first MFCC, which sums the filters' decibels. Later ones get less. */
const FIRST_COEFFICIENT = 25

/** A microphone hears the room too, so its spectrum's variance is this many times a casing's. */
export const SOUND_DRIFT = 3

/** A machine warms and cools: the standard deviations of all its rises together, as a share, and of each. */
export const HEAT_DRIFT = { gain: 0.05, rough: 0.05 }

function driftedFrame(features: Float32Array, random: Random): Float32Array {
  const copy = features.slice()
  const gain = 1 + HEAT_DRIFT.gain * random.normal()
  for (let at = 0; at < FRAME_STATISTICS; at++) {
    copy[at] = gain * copy[at] + HEAT_DRIFT.rough * random.normal()
  }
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
