import type { Line, LineSpectrum } from '../../signal/lines.ts'
import { largest, range } from '../../signal/statistics.ts'
import { linesOf, sidebandsOf, type Sidebands } from './sidebands.ts'
import type { Spectra } from './spectra.ts'
import { hertz, strongestOfEach, wholePercent, type Suspicion } from './suspicion.ts'

const MESH_HARMONICS = [1, 2, 3]
export const SURE_MESH = 100
const SURE_LINE = 10
/** A mesh harmonic this far below the strongest is too faint for its sidebands to mean much. */
const FAINT_HARMONIC = 0.25

/** Sidebands together over their carrier. A sound gear's run-out gives a tenth or two. */
const LEAST_RATIO = 0.4

/** A broken tooth knocks once a turn: this many envelope harmonics, and this deep together. */
const KNOCK = { harmonics: 6, least: 4, depth: 0.45, kurtosis: 1 }

export interface Mesh {
  hz: number
  /** How far from `hz` its line may be. */
  reachHz: number
  shaftsHz: number[]
  /** The asset has this gear pair, as opposed to its being inferred from the spectrum. */
  known: boolean
}

export function gearSuspicions(spectra: Spectra, meshes: Mesh[]): Suspicion[] {
  return strongestOfEach(
    meshes.flatMap((mesh) => {
      const carriers = carriersOf(spectra.direct, mesh)
      if (carriers.length === 0) return []
      return mesh.shaftsHz.flatMap((shaftHz) => [
        ...fromSidebands(spectra.direct, mesh, carriers, shaftHz),
        ...(mesh.known || carriers.length > 1 ? fromKnocks(spectra, mesh, shaftHz) : []),
      ])
    }),
  )
}

function carriersOf(direct: LineSpectrum, { hz, reachHz }: Mesh): Line[] {
  const lines = MESH_HARMONICS.map((harmonic) => direct.lineAt(harmonic * hz, harmonic * reachHz))
  const strongest = largest(lines.map(({ amplitude }) => amplitude))
  return lines.filter(
    ({ amplitude, prominence }) =>
      prominence >= SURE_MESH && amplitude >= FAINT_HARMONIC * strongest,
  )
}

function fromSidebands(direct: LineSpectrum, mesh: Mesh, carriers: Line[], shaftHz: number) {
  const modulated = carriers
    .map((carrier) => sidebandsOf(direct, carrier, shaftHz))
    .filter(({ pairs }) => pairs[0]?.step === 1)
  return modulated.map((sidebands): Suspicion => {
    const { carrier, pairs, ratio } = sidebands
    const count = pairs.length === 1 ? 'a pair' : `${pairs.length} pairs`
    return {
      fault: 'gear-mesh',
      strength: ratio / LEAST_RATIO,
      ceiling: mesh.known ? 0.9 : 0.7,
      growingHz: linesOf(sidebands).map(({ hz }) => hz),
      evidence: {
        spectrum: 'acceleration',
        bandHz: null,
        lines: labelled(sidebands, Math.round(carrier.hz / mesh.hz)),
        summary: `The mesh tone at ${hertz(carrier.hz)} has ${count} of sidebands ${hertz(shaftHz)} apart, together ${wholePercent(ratio)} of its height. That points to the gear that turns at ${hertz(shaftHz)}.${inferredNote(mesh)}`,
      },
    }
  })
}

function labelled({ carrier, pairs }: Sidebands, harmonic: number) {
  const name = harmonic === 1 ? 'GMF' : `${harmonic} × GMF`
  return [
    { label: name, hz: carrier.hz },
    ...pairs.flatMap(({ step, below, above }) => [
      { label: `${name} − ${step}`, hz: below.hz },
      { label: `${name} + ${step}`, hz: above.hz },
    ]),
  ]
}

function fromKnocks({ bands }: Spectra, mesh: Mesh, shaftHz: number): Suspicion[] {
  return bands.flatMap(({ spectrum, bandHz, spectralKurtosis }) => {
    const lines = range(KNOCK.harmonics)
      .map((index) => ({
        ...spectrum.lineAt((index + 1) * shaftHz, spectrum.resolutionHz / 2),
        label: `${index + 1} × gear’s turn`,
      }))
      .filter(({ prominence }) => prominence >= SURE_LINE)
    const resolved = shaftHz >= 3 * spectrum.resolutionHz
    if (!resolved || lines.length < KNOCK.least || spectralKurtosis < KNOCK.kurtosis) return []
    return {
      fault: 'gear-mesh',
      strength: Math.hypot(...lines.map(({ amplitude }) => amplitude)) / KNOCK.depth,
      // A loose key or a rub also knocks once a turn.
      ceiling: mesh.known ? 0.75 : 0.65,
      growingHz: lines.map(({ hz }) => hz),
      evidence: {
        spectrum: 'envelope',
        bandHz,
        lines: lines.map(({ label, hz }) => ({ label, hz })),
        summary: `Something knocks once in each turn of the gear that turns at ${hertz(shaftHz)}, as a cracked or broken tooth does.${inferredNote(mesh)}`,
      },
    }
  })
}

const inferredNote = ({ known, hz, shaftsHz }: Mesh) =>
  known
    ? ''
    : ` The gears are not set up, so the tone at ${Math.round(hz / shaftsHz[0])}× was taken to be a mesh.`
