import { SLIP } from './families.ts'
import type { BandSpectrum } from './spectra.ts'

/** With fewer independent lines across it, a hump cannot be told from one sharp line. */
const FEWEST_LINES = 10

/** The floor is read on both sides, between these shares of the hump's frequency from it. */
const FLOOR_SPAN = [0.06, 0.25]

/** A Hann window's noise bandwidth, in lines. */
const NOISE_BANDWIDTH = 1.5

export interface Hump {
  band: BandSpectrum
  hz: number
  /** Its power over the floor's. */
  ratio: number
  /** The depth of modulation of one sharp line with the same power. */
  depth: number
}

/** A ball spins about a wandering axis and skids, which smears its line into a hump near `hz`. */
export function findHump(band: BandSpectrum, hz: number): Hump {
  const { medianPower, resolutionHz } = band.spectrum
  const lines = (2 * SLIP * hz) / resolutionHz
  let best = { band, hz, ratio: 1, depth: 0 }
  if (lines < FEWEST_LINES) return best

  const [near, far] = FLOOR_SPAN
  const floor = Math.max(
    medianPower(hz * (1 - far), hz * (1 - near)),
    medianPower(hz * (1 + near), hz * (1 + far)),
  )
  for (const slip of [-SLIP, -SLIP / 2, 0, SLIP / 2]) {
    const power = medianPower(hz * (1 + slip - SLIP), hz * (1 + slip + SLIP))
    if (!(power / floor > best.ratio)) continue
    const depth = Math.sqrt(((power - floor) * lines) / NOISE_BANDWIDTH)
    best = { band, hz: hz * (1 + slip), ratio: power / floor, depth }
  }
  return best
}
