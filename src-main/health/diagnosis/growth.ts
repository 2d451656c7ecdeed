import type { Candidate } from './candidate.ts'
import type { Examined, Spectra } from './spectra.ts'

/** Slip differs a little between two records, even at one speed. */
const REACH = 0.01

/** How many times larger a candidate's lines are than before, or null where that cannot be told. */
export function growthOf(candidate: Candidate, now: Examined, before: Examined): number | null {
  const [size, sizeBefore] = [now, before].map(({ spectra, shaftHz }) =>
    sizeIn(spectra, candidate, shaftHz / now.shaftHz),
  )
  return size > 0 && sizeBefore > 0 ? size / sizeBefore : null
}

/**
 * The floor is included, so that a line that was absent has not grown without end. An envelope's
 * lines are depths: any damage makes a band louder, and its harmless lines with it.
 */
function sizeIn({ direct, bands }: Spectra, { evidence, growingHz }: Candidate, speed: number) {
  const { bandHz } = evidence
  const spectrum = bandHz ? bands.find((band) => band.bandHz[0] === bandHz[0])?.spectrum : direct
  if (!spectrum) return 0

  const { lineAt, medianPower, resolutionHz } = spectrum
  const sizes = growingHz.map((lineHz) => {
    const hz = speed * lineHz
    // The shaft's and the gears' lines do not slip.
    const reachHz = Math.max(resolutionHz, bandHz ? REACH * hz : 0)
    const floor = medianPower(hz - 16 * resolutionHz, hz + 16 * resolutionHz)
    return Math.sqrt(lineAt(hz, reachHz).amplitude ** 2 + floor)
  })
  return Math.hypot(...sizes)
}
