import type { Envelope } from '../../signal/envelope.ts'
import { powerOfTwoAtLeast } from '../../signal/fft.ts'
import { moments } from '../../signal/moments.ts'
import { powerSpectrum } from '../../signal/spectrum.ts'
import type { FaultOrders } from '../../vocabulary.ts'
import { mean, sum } from '../../signal/statistics.ts'

/** The speed of the shaft under a sensor, and the fault orders of its bearing. */
export interface Rotation {
  rpm: number
  faultOrders: FaultOrders
}

/** The outer race, the inner race and the rolling element. */
export const WINDOW_ORDERS = 3

const HARMONICS = [1, 2, 3]

/** A line is compared with the mean of this many orders on either side. */
const REACH = 3

const PADDING = 4

/** Of the envelope's mean. It keeps the dips between impacts from ruling the logarithm. */
const FLOOR_SHARE = 0.2

/**
 * How far each fault's harmonics stand out in the envelope of a window, as a mean logarithm. It is
 * for a few turns of the shaft, which are too few to tell slip or sidebands, as `orderEvidence` does.
 */
export function windowOrders({ samples, rateHz }: Envelope, { rpm, faultOrders }: Rotation) {
  const segment = PADDING * powerOfTwoAtLeast(samples.length)
  // The logarithm evens out the impacts, whose strength swings as the damage passes through the load.
  const floor = FLOOR_SHARE * moments(samples).mean + 1e-30
  const power = powerSpectrum(
    samples.map((value) => Math.log(value + floor)),
    { segment },
  )
  const binOf = (order: number) => Math.round(((order * rpm) / 60 / rateHz) * segment)
  const prominence = (order: number) => {
    const around = power.subarray(binOf(Math.max(1, order - REACH)), binOf(order + REACH) + 1)
    return Math.log1p((power[binOf(order)] * around.length) / sum(around)) || 0
  }
  const { bpfo, bpfi, bsf } = faultOrders
  return [bpfo, bpfi, 2 * bsf].map((order) =>
    mean(HARMONICS.map((harmonic) => prominence(harmonic * order))),
  )
}
