import type { LineSpectrum } from '../../signal/lines.ts'
import { largest, range, sum } from '../../signal/statistics.ts'
import type { Mounting } from '../../vocabulary.ts'
import { linesOf, sidebandsOf, type Sidebands } from './sidebands.ts'
import type { Examined } from './spectra.ts'

export const SURE_MESH = 100

/** How far a mesh line may be from its place, with the speed refined and as stated. */
const MESH_REACH = { refined: 0.003, stated: 0.02 }
/** A short record gives the speed only to this share of its resolution. */
const SPEED_BLUR = 0.1

/** Fewer than this are more likely to be blades or vanes. */
const FEWEST_TEETH = 12
const MOST_TEETH = 200

/**
 * With its sidebands, a mesh holds this share of the power from half its frequency up, and half that
 * where it has a harmonic. Lower down are the shaft's own lines, which dwarf it in a velocity.
 */
const DOMINANT_SHARE = 0.3
const HARMONIC_SHARE = 0.2

/** A speed that wanders by this share spreads a mesh's power over many lines. */
const WANDER = 0.002

/** The orders far from it hold less than this share of it, which those of a drive do not. */
const DISTANT_SHARE = 0.15

/** The nearest pair's sides are within this ratio, and no other pair is this much higher. */
const LOPSIDED = 2.5
const UNEVEN = 1.25
/** Teeth that also run early and late make it lopsided, but then it falls by this from step to step. */
const TAPER = 0.5

/** Any spacing may be the mating gear's, so it takes this many pairs to believe one. */
const MATE_PAIRS = 3

export interface Mesh {
  hz: number
  /** How far from `hz` its line may be. */
  reachHz: number
  shaftsHz: number[]
  /** The asset has this gear pair, as opposed to its being inferred from the spectrum. */
  known: boolean
}

/** The asset's gear pairs, or where none is set up, one that the spectrum shows. */
export function meshesOf({ spectra, shaftHz, refined }: Examined, mounting: Mounting): Mesh[] {
  const assetHz = shaftHz / mounting.shaftRatio
  const blur = (SPEED_BLUR * spectra.direct.resolutionHz) / shaftHz
  const reach = Math.max(blur, MESH_REACH[refined ? 'refined' : 'stated'])
  const known = mounting.gearMeshes.map(({ order, shaftRatios }): Mesh => ({
    hz: order * assetHz,
    reachHz: order * assetHz * reach,
    shaftsHz: shaftRatios.map((ratio) => ratio * assetHz),
    known: true,
  }))
  return known.length > 0 ? known : inferMesh(spectra.direct, { shaftHz, reach })
}

/**
 * The mesh of a gear on the sensor's shaft, where the asset's gears are not known: a dominant tone
 * at a whole order. `reach` is the share by which `shaftHz` may be out.
 */
function inferMesh(
  direct: LineSpectrum,
  { shaftHz, reach }: { shaftHz: number; reach: number },
): Mesh[] {
  const [tone] = direct
    .peaks((FEWEST_TEETH - 0.5) * shaftHz, MOST_TEETH * shaftHz, SURE_MESH)
    .sort((one, other) => other.amplitude - one.amplitude)
  if (!tone) return []

  const spacingsHz = range(MOST_TEETH - FEWEST_TEETH + 1).map(
    (index) => tone.hz / (FEWEST_TEETH + index),
  )
  const byRatio = (fits: (spacingHz: number) => boolean) =>
    spacingsHz
      .filter(fits)
      .map((spacingHz) => sidebandsOf(direct, tone, spacingHz))
      .sort((one, other) => other.ratio - one.ratio)
  const [own] = byRatio((spacingHz) => Math.abs(shaftHz / spacingHz - 1) <= reach)
  if (!own || own.distant > DISTANT_SHARE || !isModulation(own)) return []
  // A faster mate is not looked for: a motor's slot tone has sidebands at twice the mains.
  const mate = byRatio((spacingHz) => spacingHz < own.spacingHz).find(
    (one) => one.pairs.length >= MATE_PAIRS && isModulation(one),
  )

  const reachHz = direct.resolutionHz / 2
  const lines = [tone, ...linesOf(mate && mate.ratio > own.ratio ? mate : own)]
  const widthHz = Math.max(2 * direct.resolutionHz, WANDER * tone.hz)
  const power = sum(lines.map(({ hz }) => direct.powerIn(hz - widthHz, hz + widthHz)))
  const repeats = direct.lineAt(2 * tone.hz, reachHz).amplitude >= HARMONIC_SHARE * tone.amplitude
  if (power < (DOMINANT_SHARE * direct.powerIn(tone.hz / 2, direct.maxHz)) / (repeats ? 2 : 1))
    return []
  const shaftsHz = [own.spacingHz, ...(mate ? [mate.spacingHz] : [])]
  return [{ hz: tone.hz, reachHz, shaftsHz, known: false }]
}

/** Sidebands are about even and fall away outward. Harmonics that crowd into a resonance do not. */
function isModulation(sidebands: Sidebands): boolean {
  const { carrier, pairs } = sidebands
  if (pairs.length === 0) return true
  const [{ step, below, above, share }] = pairs
  const [lower, higher] = [below.amplitude, above.amplitude].sort((one, other) => one - other)
  const outer = linesOf(sidebands)
    .slice(2)
    .map(({ amplitude }) => amplitude)
  const tapers = higher <= TAPER * carrier.amplitude && largest([0, ...outer]) <= TAPER * higher
  return (
    step === 1 &&
    (higher <= LOPSIDED * lower || tapers) &&
    largest(pairs.map((pair) => pair.share)) <= UNEVEN * share
  )
}
