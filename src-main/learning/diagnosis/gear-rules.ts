import type { Line, LineSpectrum } from '../../signal/lines.ts'
import { largest, range, sum } from '../statistics.ts'
import { linesOf, sidebandsOf, type Sidebands } from './sidebands.ts'
import type { Spectra } from './spectra.ts'
import { hertz, strongestOfEach, wholePercent, type Suspicion } from './suspicion.ts'

const MESH_HARMONICS = [1, 2, 3]
const SURE_MESH = 100
const SURE_LINE = 10
/** A mesh harmonic this far below the strongest is too faint for its sidebands to mean much. */
const FAINT_HARMONIC = 0.25

/** Sidebands over their carrier. One pair alone is run-out, which every gear has some of. */
const FAMILY_RATIO = 0.45
const ONE_PAIR_RATIO = 0.7

/** A broken tooth knocks once a turn: this many envelope harmonics, and this deep together. */
const KNOCK = { harmonics: 6, least: 4, depth: 0.45, kurtosis: 1 }

/** Without the gears, a mesh is a tone at a whole order that a gear could have as teeth. */
const TEETH = [12, 200]
/** It must stand above its own sidebands, and with them hold this share of the record's power. */
const ABOVE_SIDEBANDS = 1.4
const DOMINANT_SHARE = 0.25
/** A drive or a rattle fills every order. So these, on both sides, must hold less than this share. */
const DISTANT_STEPS = [7, 8, 9, 10]
const DISTANT_SHARE = 0.15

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

/** The mesh of a gear on the sensor's shaft, where the spectrum can hardly be anything else. */
export function inferMesh(direct: LineSpectrum, shaftHz: number, rms: number): Mesh[] {
  const [tone] = direct
    .peaks((TEETH[0] - 0.5) * shaftHz, TEETH[1] * shaftHz, SURE_MESH)
    .sort((one, other) => other.amplitude - one.amplitude)
  if (!tone || Math.abs(tone.hz / shaftHz - Math.round(tone.hz / shaftHz)) > 0.1) return []

  const sidebands = linesOf(sidebandsOf(direct, tone, shaftHz))
  const power = sum([tone, ...sidebands].map(({ amplitude }) => amplitude ** 2 / 2))
  const highestSideband = largest(sidebands.map(({ amplitude }) => amplitude))
  if (power < DOMINANT_SHARE * rms ** 2 || tone.amplitude < ABOVE_SIDEBANDS * highestSideband) {
    return []
  }
  const distant = DISTANT_STEPS.flatMap((step) => [-step, step])
    .map((step) => tone.hz + step * shaftHz)
    // The shaft's own low harmonics may be as strong as they like.
    .filter((hz) => hz > 4.5 * shaftHz)
    .map((hz) => direct.lineAt(hz, direct.resolutionHz / 2).amplitude)
  if (largest(distant) > DISTANT_SHARE * tone.amplitude) return []
  return [{ hz: tone.hz, reachHz: direct.resolutionHz / 2, shaftsHz: [shaftHz], known: false }]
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
  // A worn bearing lets a sound gear orbit, which gives each harmonic of a known mesh one pair.
  const repeats = !mesh.known && modulated.length > 1
  return modulated.map((sidebands): Suspicion => {
    const { carrier, pairs, ratio } = sidebands
    const count = pairs.length === 1 ? 'a pair' : `${pairs.length} pairs`
    return {
      fault: 'gear-mesh',
      strength: ratio / (pairs.length > 1 || repeats ? FAMILY_RATIO : ONE_PAIR_RATIO),
      ceiling: mesh.known ? 0.9 : 0.7,
      growingHz: linesOf(sidebands).map(({ hz }) => hz),
      evidence: {
        spectrum: 'acceleration',
        bandHz: null,
        lines: labelled(sidebands, Math.round(carrier.hz / mesh.hz)),
        summary: `The mesh tone at ${hertz(carrier.hz)} has ${count} of sidebands ${hertz(shaftHz)} apart, together ${wholePercent(ratio)} of its height. That points to the gear that turns at ${hertz(shaftHz)}.${inferredNote(mesh, shaftHz)}`,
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
        summary: `Something knocks once in each turn of the gear that turns at ${hertz(shaftHz)}, as a cracked or broken tooth does.${inferredNote(mesh, shaftHz)}`,
      },
    }
  })
}

const inferredNote = ({ known, hz }: Mesh, shaftHz: number) =>
  known
    ? ''
    : ` The gears are not set up, so the tone at ${Math.round(hz / shaftHz)}× was taken to be a mesh.`
