import {
  BANDS_HZ,
  indicatorFacts,
  isBand,
  isOwnBand,
  type Indicator,
  type IndicatorValues,
} from '../vocabulary.ts'
import { expectations, otherSpeeds, type Baseline, type Expectation } from './baseline.ts'
import { FAULT_LINES, KELVIN_SCALE } from './limits.ts'
import type { SensorReading } from './reading.ts'

/** One indicator of a reading beside its baseline, on the baseline's scale. */
export interface Comparison {
  indicator: Indicator
  value: number
  /** What is added to a value on its way to that scale. */
  offset: number
  expectation: Expectation | null
  /** What a rise is counted from: the expectation, or more where that is too small to matter. */
  reference: number | null
}

/** A record that reaches higher hears more of these. */
const WIDE = new Set<Indicator>(['acceleration', 'rms', 'peak', 'impacts', 'envelope'])

const BANDS = BANDS_HZ.map((hz): Indicator => `band-${hz}`)

/**
 * A part of the spectrum is never expected to be less than this share of the whole that it belongs
 * to, nor a band of its neighbour. Tripling next to nothing is no damage.
 */
const LEAST_SHARES = { low: 0.15, high: 0.05, harmonic: 0.25, faultLine: 0.15, neighbour: 0.3 }

/** From one visit or speed to the next a tone may grow with the load or meet a resonance. */
const AT_OTHER_DUTIES = { low: 0.5, high: 0.2 }

/** The width of a band, as the logarithm of a ratio of frequencies. */
const BAND_STEP = Math.LN2 / 2

const TINY = 1e-12

const toScale = ({ indicator, offset }: Comparison, value: number) =>
  offset + (indicator === 'temperature' ? value / KELVIN_SCALE : Math.log(Math.max(value, TINY)))

export const fromScale = ({ indicator, offset }: Comparison, scaled: number) =>
  indicator === 'temperature' ? (scaled - offset) * KELVIN_SCALE : Math.exp(scaled - offset)

/** A frame's hottest pixel moves with the view, so frames are compared picture to picture. */
const hasBaseline = (indicator: Indicator, isFrame: boolean) =>
  indicatorFacts(indicator).range !== null && !isFrame

/** `roomC` is the temperature that probes are measured against. */
export function compare(
  baseline: Baseline,
  { indicators, duty, span }: Pick<SensorReading, 'indicators' | 'duty' | 'span'>,
  { isFrame, isPortable, roomC }: { isFrame: boolean; isPortable: boolean; roomC: number },
): Comparison[] {
  const expect = expectations(baseline, duty)
  const wider = span && baseline.maxHz ? Math.max(0, Math.log(span.maxHz / baseline.maxHz)) : 0
  const compared: Comparison[] = []
  for (const indicator of Object.keys(indicators) as Indicator[]) {
    if (!hasBaseline(indicator, isFrame)) continue
    const isWider = wider > 0 && WIDE.has(indicator)
    const offset = indicator === 'temperature' ? -roomC / KELVIN_SCALE : isWider ? -wider / 2 : 0
    const expectation = expect(indicator)
    if (expectation && isWider) expectation.doubt += wider / 4
    const one = {
      indicator,
      value: 0,
      offset,
      expectation,
      reference: expectation?.loudest ?? null,
    }
    one.value = toScale(one, indicators[indicator]!)
    compared.push(one)
  }
  if (span) raiseReferences(compared, otherSpeeds(baseline, duty), isPortable)
  return compared
}

function raiseReferences(
  compared: Comparison[],
  others: ReturnType<typeof otherSpeeds>,
  isPortable: boolean,
): void {
  const bandShares = isPortable || others.length > 0 ? AT_OTHER_DUTIES : LEAST_SHARES
  const expected: IndicatorValues = {}
  const powers = { low: 0, high: 0 }
  for (const { indicator, expectation } of compared) {
    if (!expectation) continue
    expected[indicator] = expectation.loudest
    if (isBand(indicator)) powers[rangeOf(indicator)] += Math.exp(2 * expectation.loudest)
  }
  const wholes = {
    low: Math.max(Math.log(powers.low) / 2, expected.velocity ?? -Infinity),
    high: Math.log(powers.high) / 2,
  }
  for (const one of compared) {
    const { indicator } = one
    if (one.reference === null) continue
    const atLeast = (share: number, of = -Infinity) =>
      (one.reference = Math.max(one.reference!, Math.log(share) + of))
    if (indicator === '1x' || indicator === '2x') atLeast(LEAST_SHARES.harmonic, wholes.low)
    if (FAULT_LINES.includes(indicator)) atLeast(LEAST_SHARES.faultLine, expected.envelope)
    if (isOwnBand(indicator)) {
      // The user chose it to be watched closely, so only another speed's tones make room in it.
      const shares = others.length > 0 ? AT_OTHER_DUTIES : LEAST_SHARES
      atLeast(shares[rangeOf(indicator)], wholes[rangeOf(indicator)])
    }
    if (!isBand(indicator)) continue

    const [range, at] = [rangeOf(indicator), BANDS.indexOf(indicator)]
    const alike = (place: number) =>
      BANDS[place] && rangeOf(BANDS[place]) !== range ? indicator : BANDS[place]
    atLeast(bandShares[range], wholes[range])
    for (const side of [-1, 1]) atLeast(LEAST_SHARES.neighbour, expected[alike(at + side)])
    // The shaft's tones have moved here from other bands, while resonances have stayed.
    for (const { means, logRatio, gain } of others) {
      const from = at - logRatio / BAND_STEP
      for (const place of [Math.floor(from), Math.ceil(from)]) {
        const share = Math.sqrt(Math.min(1, 2 * (1 - Math.abs(place - from))))
        atLeast(share, (means[alike(place)] ?? wholes[range]) + gain)
      }
    }
  }
}

const rangeOf = (band: Indicator) => indicatorFacts(band).range as 'low' | 'high'
