import { mean, median } from '../../signal/statistics.ts'
import type { BearingSigns } from './bearing-signs.ts'
import { hertz, wholePercent, type Candidate } from './candidate.ts'
import type { LineTest } from './electrical.ts'
import { isClear, type BearingFault, type Family } from './families.ts'

/** With a clear fundamental and a second line, noise all but never scores this in any band. */
const LEAST_SCORE = 2.5

/** Blows lift a band's kurtosis above noise's, with the square of their depth. Beating tones do not. */
const LEAST_KURTOSIS = 0.15

/** With less of the depth than this in its fundamental, a family lives on another source's lines. */
const FUNDAMENTAL_SHARE = 0.2

/** A blow once in each turn of the cage still has this much of its first harmonics further up. */
const SINGLE_BLOW_SHARE = 0.4
const UPPER_CAGE_HARMONICS = [5, 6, 7, 8]
/** The ball pass is a harmonic of the cage, so a line must stand this far above those. */
const ABOVE_CAGE = 1.5

/** How one part's damage is judged and described. */
export interface Part {
  /** Follows "Impacts repeat at 107.6 Hz,". */
  rate: string
  /**
   * A sound bearing also has lines at its fault frequencies, because its stiffness varies as the
   * elements pass. They modulate the envelope by a tenth or so; damage makes blows, which go deeper.
   */
  leastDepth: number
  /** Damage that passes in and out of the loaded zone is less sure without its sidebands. */
  moves: boolean
}

/** Keeps the families that are made by blows. The cage's come deepest first. */
export function blowsAmong(
  { families, humps }: BearingSigns,
  isElectrical: LineTest,
): BearingSigns {
  const ofBlows = (fault: BearingFault) =>
    families[fault].filter(
      (family) => isPresent(family) && !isElectrical(family.band, family.members[0]),
    )
  const cages = ofBlows('cage').sort((one, other) => other.depth - one.depth)
  const standsOut = ({ band, members }: Family) =>
    cages.every(
      (cage) => cage.band !== band || members[0].amplitude > ABOVE_CAGE * upperCageLevel(cage),
    )
  return {
    families: {
      'outer-race': ofBlows('outer-race').filter(standsOut),
      'inner-race': ofBlows('inner-race').filter(standsOut),
      'rolling-element': ofBlows('rolling-element').filter(standsOut),
      cage: cages,
    },
    humps,
  }
}

const isPresent = ({ score, members, depth, band }: Family) =>
  score >= LEAST_SCORE &&
  members[0].amplitude >= FUNDAMENTAL_SHARE * depth &&
  isClear(members[0]) &&
  members.slice(1).some(isClear) &&
  band.spectralKurtosis > 0

function upperCageLevel({ band: { spectrum }, members }: Family): number {
  const clear = members.filter(isClear)
  const cageHz = clear.at(-1)!.hz / clear.at(-1)!.harmonic
  return median(
    UPPER_CAGE_HARMONICS.map(
      (harmonic) => spectrum.lineAt(harmonic * cageHz, spectrum.resolutionHz).amplitude,
    ),
  )
}

export function familyCandidate({ band, members, depth }: Family, part: Part): Candidate {
  const clear = members.filter(isClear)
  const sidebands = clear.filter(({ side }) => side !== 0).length
  const company = [
    counted(clear.length - sidebands - 1, 'harmonic'),
    counted(sidebands, 'sideband'),
  ].filter(Boolean)
  return {
    strength: Math.min(depth / part.leastDepth, Math.sqrt(band.spectralKurtosis / LEAST_KURTOSIS)),
    ceiling: part.moves && sidebands < 2 ? 0.8 : 0.98,
    growingHz: clear.map(({ hz }) => hz),
    evidence: {
      spectrum: 'envelope',
      bandHz: band.bandHz,
      lines: clear.map(({ label, hz }) => ({ label, hz })),
      summary: `Impacts repeat at ${hertz(members[0].hz)}, ${part.rate}. With ${company.join(' and ')}, that line modulates the envelope by ${wholePercent(depth)}.`,
    },
  }
}

const counted = (count: number, noun: string) =>
  count === 0 ? '' : `${count} ${noun}${count === 1 ? '' : 's'}`

/**
 * A damaged cage strikes once a turn, or swells the noise smoothly. A damaged element makes a volley
 * of blows each time that the cage carries it through the loaded zone: too long to have upper
 * harmonics, and far more impulsive than its swell alone would be.
 */
export function isVolley(family: Family): boolean {
  const { band, members, depth } = family
  const lowerLevel = mean(members.map(({ amplitude }) => amplitude))
  const strikesOnce = upperCageLevel(family) >= SINGLE_BLOW_SHARE * lowerLevel
  return !strikesOnce && band.spectralKurtosis >= 1 + 8 * depth ** 2
}

/** Elements of unequal size give any plain damage a beat at the cage's rate. */
export const explainsCageBeat = (damage: { strength: number }[]) =>
  damage.some(({ strength }) => strength >= 1)
