import type { Evidence } from '../../vocabulary.ts'
import { mean, median } from '../../signal/statistics.ts'
import type { BearingSigns } from './bearing-signs.ts'
import type { LineTest } from './electrical.ts'
import { isClear, type BearingFault, type Family } from './families.ts'
import type { Hump } from './hump.ts'
import { hertz, strongestOfEach, wholePercent, type Suspicion } from './suspicion.ts'

/** With a clear fundamental and a second line, noise all but never scores this in any band. */
const LEAST_SCORE = 2.5

/**
 * A sound bearing also has lines at these frequencies, because its stiffness varies as the
 * elements pass. They modulate the envelope by a tenth or so; damage makes blows, which go deeper.
 * The inner race has more lines that add up, and a cage always wanders a little.
 */
const LEAST_DEPTH: Record<BearingFault, number> = {
  'outer-race': 0.2,
  'inner-race': 0.3,
  'rolling-element': 0.25,
  cage: 0.3,
}

/** Blows lift a band's kurtosis above noise's, with the square of their depth. Beating tones do not. */
const LEAST_KURTOSIS = 0.15

/** With less of the depth than this in its fundamental, a family lives on another source's lines. */
const FUNDAMENTAL_SHARE = 0.2

const HUMP = { ratio: 5, depth: 0.2, kurtosis: 1 }

/** A knock once in each turn of the cage still has this much of its first harmonics further up. */
const KNOCK_SHARE = 0.4
const UPPER_CAGE_HARMONICS = [5, 6, 7, 8]
/** The ball pass is a harmonic of the cage, so a line must stand this far above those. */
const ABOVE_CAGE = 1.5

const PLACES = {
  'outer-race': 'the rate at which the elements pass a point on the outer race',
  'inner-race': 'the rate at which the elements pass a point on the inner race',
  'rolling-element': 'the rate at which a point on one element strikes the races',
  cage: 'the rate at which the cage turns',
}

export function bearingSuspicions(
  { families, humps }: BearingSigns,
  isElectrical: LineTest,
): Suspicion[] {
  const isOfBlows = (family: Family) =>
    isPresent(family) && !isElectrical(family.band, family.members[0])
  const cages = families.cage.filter(isOfBlows)
  const standsOut = ({ band, members }: Family) =>
    cages.every(
      (cage) => cage.band !== band || members[0].amplitude > ABOVE_CAGE * upperCageLevel(cage),
    )
  const parts = ['outer-race', 'inner-race', 'rolling-element'] as const
  const struck = [
    ...parts.flatMap((fault) =>
      families[fault]
        .filter((family) => isOfBlows(family) && standsOut(family))
        .map((family) => fromFamily(fault, family)),
    ),
    ...humps.filter(isHump).map(fromHump),
  ]
  // Elements of unequal size give any damage a beat at the cage's rate.
  if (struck.some(({ strength }) => strength >= 1)) return strongestOfEach(struck)
  const deepest = cages.toSorted((one, other) => other.depth - one.depth).slice(0, 1)
  return strongestOfEach([...struck, ...deepest.map(fromCage)])
}

const isPresent = ({ score, members, depth, band }: Family) =>
  score >= LEAST_SCORE &&
  members[0].amplitude >= FUNDAMENTAL_SHARE * depth &&
  isClear(members[0]) &&
  members.slice(1).some(isClear) &&
  band.spectralKurtosis > 0

const isHump = ({ ratio, band }: Hump) =>
  ratio >= HUMP.ratio && band.spectralKurtosis >= HUMP.kurtosis

function upperCageLevel({ band: { spectrum }, members }: Family): number {
  const clear = members.filter(isClear)
  const cageHz = clear.at(-1)!.hz / clear.at(-1)!.harmonic
  return median(
    UPPER_CAGE_HARMONICS.map(
      (harmonic) => spectrum.lineAt(harmonic * cageHz, spectrum.resolutionHz).amplitude,
    ),
  )
}

function fromFamily(fault: BearingFault, { band, members, depth }: Family): Suspicion {
  const clear = members.filter(isClear)
  const sidebands = clear.filter(({ side }) => side !== 0).length
  const company = [
    counted(clear.length - sidebands - 1, 'harmonic'),
    counted(sidebands, 'sideband'),
  ].filter(Boolean)
  const evidence: Evidence = {
    spectrum: 'envelope',
    bandHz: band.bandHz,
    lines: clear.map(({ label, hz }) => ({ label, hz })),
    summary: `Impacts repeat at ${hertz(members[0].hz)}, ${PLACES[fault]}. With ${company.join(' and ')}, that line modulates the envelope by ${wholePercent(depth)}.`,
  }
  // Only the outer race stands still in the loaded zone. Other damage should show sidebands.
  const ceiling = fault === 'outer-race' || sidebands >= 2 ? 0.98 : 0.8
  const growingHz = clear.map(({ hz }) => hz)
  const strength = Math.min(
    depth / LEAST_DEPTH[fault],
    Math.sqrt(band.spectralKurtosis / LEAST_KURTOSIS),
  )
  return { fault, strength, ceiling, evidence, growingHz }
}

const counted = (count: number, noun: string) =>
  count === 0 ? '' : `${count} ${noun}${count === 1 ? '' : 's'}`

function fromHump({ band, hz, depth }: Hump): Suspicion {
  return {
    fault: 'rolling-element',
    strength: depth / HUMP.depth,
    ceiling: 0.9,
    growingHz: [hz],
    evidence: {
      spectrum: 'envelope',
      bandHz: band.bandHz,
      lines: [{ label: '2 × BSF', hz }],
      summary: `Impacts come and go near ${hertz(hz)}, ${PLACES['rolling-element']}. The line is smeared, as it is when a damaged ball keeps changing its axis.`,
    },
  }
}

/**
 * A damaged cage knocks once a turn, or swells the noise smoothly. A damaged element makes a volley
 * of blows each time that the cage carries it through the loaded zone: too long to have upper
 * harmonics, and far more impulsive than its swell alone would be.
 */
function fromCage(family: Family): Suspicion {
  const { band, members, depth } = family
  const cage = fromFamily('cage', family)
  const lowerLevel = mean(members.map(({ amplitude }) => amplitude))
  const knocks = upperCageLevel(family) >= KNOCK_SHARE * lowerLevel
  if (knocks || band.spectralKurtosis < 1 + 8 * depth ** 2) return cage
  return {
    ...cage,
    fault: 'rolling-element',
    strength: depth / LEAST_DEPTH['rolling-element'],
    ceiling: 0.75,
    evidence: {
      ...cage.evidence,
      summary: `Volleys of impacts come at ${hertz(members[0].hz)}, ${PLACES.cage}, as when it carries a damaged element through the loaded zone. Damage to the cage itself is also possible.`,
    },
  }
}
