/** A step in binary may have been single precision on its way into the file. */
const SINGLE_PRECISION = 1e-7
/** No instrument samples more slowly than once a year, or faster than this. */
const RATES_HZ = { lowest: 1e-8, highest: 1e12 }

/**
 * The rate that a time step stands for, when the step is known to within `share` of itself.
 * Of the rates that would be written alike, an instrument's usual one is meant: 0.000195 s is
 * 5120 Hz, not 5128.2.
 */
export function rateOfStep(seconds: number, share = SINGLE_PRECISION): number | null {
  const exact = Number((1 / seconds).toPrecision(12))
  if (!(exact >= RATES_HZ.lowest && exact <= RATES_HZ.highest)) return null
  if (Number.isInteger(exact)) return exact
  const fits = (rate: number) => Math.abs(rate - exact) <= exact * share
  return [nearestUsualRate(exact), Math.round(exact)].find(fits) ?? exact
}

/** How far a number may have been rounded, as a share of itself. One of a single digit is exact. */
export function roundingOf(written: string): number {
  const digits = Number(written.replace(/[ed].*|\D/gi, ''))
  return digits >= 10 ? 0.51 / digits : 0
}

/** Clocks are divided by twos, fives and at most one three. */
function nearestUsualRate(rate: number): number {
  const usual = [1, 3].flatMap((three) =>
    Array.from({ length: 10 }, (_, fives) => {
      const odd = three * 5 ** fives
      return odd * 2 ** Math.max(0, Math.round(Math.log2(rate / odd)))
    }),
  )
  return usual.sort((a, b) => Math.abs(a - rate) - Math.abs(b - rate))[0]
}
