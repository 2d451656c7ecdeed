import type { Line, LineSpectrum } from '../../signal/lines.ts'
import { quantile, range, sum } from '../../signal/statistics.ts'

const SIDEBAND_PAIRS = 6
const SURE_LINE = 10

/** Closer than this many steps of resolution, a sideband is lost in its carrier's flank. */
const CLOSEST = 3

/** A pair counts from this share of its carrier. Any gear's run-out makes smaller ones. */
const FAINTEST_PAIR = 0.03

/** A drive or a rattle fills every order, so a pair must stand this far above the distant ones. */
const ABOVE_DISTANT = 1.5
const DISTANT_STEPS = [7, 8, 9, 10]

export interface Sidebands {
  carrier: Line
  spacingHz: number
  /** Those that show on both sides. `step` counts outward from 1; `share` is of the carrier. */
  pairs: { step: number; below: Line; above: Line; share: number }[]
  /** Their amplitudes together, over the carrier's. */
  ratio: number
  /** The usual amplitude at this spacing further out, over the carrier's. */
  distant: number
}

export function sidebandsOf(direct: LineSpectrum, carrier: Line, spacingHz: number): Sidebands {
  const steps = spacingHz < CLOSEST * direct.resolutionHz ? [] : range(SIDEBAND_PAIRS)
  const at = (step: number) => direct.lineAt(carrier.hz + step * spacingHz, direct.resolutionHz / 2)
  const distant =
    quantile(
      DISTANT_STEPS.flatMap((step) => [at(-step).amplitude, at(step).amplitude]),
      0.75,
    ) / carrier.amplitude
  const pairs = steps
    .map((index) => {
      const [step, below, above] = [index + 1, at(-index - 1), at(index + 1)]
      // The geometric mean keeps a strong line of another source, on one side, from counting.
      const share = Math.sqrt(below.amplitude * above.amplitude) / carrier.amplitude
      return { step, below, above, share }
    })
    .filter(({ below, above }) => Math.min(below.prominence, above.prominence) >= SURE_LINE)
    .filter(({ share }) => share >= Math.max(FAINTEST_PAIR, ABOVE_DISTANT * distant))
  return { carrier, spacingHz, pairs, distant, ratio: 2 * sum(pairs.map(({ share }) => share)) }
}

export const linesOf = ({ pairs }: Sidebands) => pairs.flatMap(({ below, above }) => [below, above])
