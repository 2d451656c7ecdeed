import type { Line, LineSpectrum } from '../../signal/lines.ts'
import { range, sum } from '../statistics.ts'

const SIDEBAND_PAIRS = 6
const SURE_LINE = 10

/** Closer than this many steps of resolution, a sideband is lost in its carrier's flank. */
const CLOSEST = 3

/** A pair counts from this share of its carrier. Any gear's run-out makes smaller ones. */
const FAINTEST_PAIR = 0.03

export interface Sidebands {
  carrier: Line
  spacingHz: number
  /** Those that show on both sides. `step` counts outward from 1. */
  pairs: { step: number; below: Line; above: Line }[]
  /** Their amplitudes together, over the carrier's. */
  ratio: number
}

export function sidebandsOf(direct: LineSpectrum, carrier: Line, spacingHz: number): Sidebands {
  const steps = spacingHz < CLOSEST * direct.resolutionHz ? [] : range(SIDEBAND_PAIRS)
  const at = (step: number) => direct.lineAt(carrier.hz + step * spacingHz, direct.resolutionHz / 2)
  // The geometric mean keeps a strong line of another source, on one side, from counting.
  const shareOf = ({ below, above }: { below: Line; above: Line }) =>
    Math.sqrt(below.amplitude * above.amplitude) / carrier.amplitude
  const pairs = steps
    .map((index) => ({ step: index + 1, below: at(-index - 1), above: at(index + 1) }))
    .filter(({ below, above }) => Math.min(below.prominence, above.prominence) >= SURE_LINE)
    .filter((pair) => shareOf(pair) >= FAINTEST_PAIR)
  return { carrier, spacingHz, pairs, ratio: 2 * sum(pairs.map(shareOf)) }
}

export const linesOf = ({ pairs }: Sidebands) => pairs.flatMap(({ below, above }) => [below, above])
