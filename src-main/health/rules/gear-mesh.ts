import { FAULT_TITLES } from '../../vocabulary.ts'
import type { Line, LineSpectrum } from '../../signal/lines.ts'
import { largest, range } from '../../signal/statistics.ts'
import { hertz, strongest, wholePercent, type Candidate } from '../diagnosis/candidate.ts'
import { isBearingFault } from '../diagnosis/families.ts'
import { SURE_MESH, type Mesh } from '../diagnosis/meshes.ts'
import { linesOf, sidebandsOf, type Sidebands } from '../diagnosis/sidebands.ts'
import type { Spectra } from '../diagnosis/spectra.ts'
import type { Rule, RuleContext } from './rule.ts'

const MESH_HARMONICS = [1, 2, 3]
const SURE_LINE = 10
/** A mesh harmonic this far below the strongest is too faint for its sidebands to mean much. */
const FAINT_HARMONIC = 0.25

/** Sidebands together over their carrier. A sound gear's run-out gives a tenth or two. */
const LEAST_RATIO = 0.4

/** A broken tooth strikes once a turn: this many envelope harmonics, and this deep together. */
const BLOW = { harmonics: 6, least: 4, depth: 0.45, kurtosis: 1 }

/** Any blow has shaft harmonics. From this strength up, they are a rattle's. */
const FAINT_RATTLE = 0.4

export const gearMesh: Rule = {
  fault: 'gear-mesh',
  title: FAULT_TITLES['gear-mesh'],
  action:
    'Inspect the teeth, their contact pattern and the backlash, and check the oil for debris.',
  detect(context) {
    const found = strongest(context.meshes.flatMap((mesh) => signsOf(context.spectra, mesh)))
    return found && isOwnDamage(found, context) ? found : null
  },
}

function signsOf(spectra: Spectra, mesh: Mesh): Candidate[] {
  const carriers = carriersOf(spectra.direct, mesh)
  if (carriers.length === 0) return []
  return mesh.shaftsHz.flatMap((shaftHz) => [
    ...fromSidebands(spectra.direct, mesh, carriers, shaftHz),
    ...(mesh.known || carriers.length > 1 ? fromBlows(spectra, mesh, shaftHz) : []),
  ])
}

/** A rattle and a damaged bearing both strike, and both let a sound gear orbit. */
function isOwnDamage(
  { evidence, growingHz }: Candidate,
  { mounting, waveform, earlier }: RuleContext,
): boolean {
  const rattle = earlier.find(({ fault }) => fault === 'looseness')?.strength ?? 0
  const soundBearing = !earlier.some((one) => one.named && isBearingFault(one))
  if (rattle >= 1) return false
  if (evidence.spectrum === 'envelope') {
    // Sound cannot rule a rattle out.
    return soundBearing && rattle < FAINT_RATTLE && waveform.kind === 'vibration'
  }
  // An orbit makes one pair of sidebands, and only a known mesh can be told from a bearing's tones.
  return soundBearing || (mounting.gearMeshes.length > 0 && growingHz.length > 2)
}

function carriersOf(direct: LineSpectrum, { hz, reachHz }: Mesh): Line[] {
  const lines = MESH_HARMONICS.map((harmonic) => direct.lineAt(harmonic * hz, harmonic * reachHz))
  const highest = largest(lines.map(({ amplitude }) => amplitude))
  return lines.filter(
    ({ amplitude, prominence }) => prominence >= SURE_MESH && amplitude >= FAINT_HARMONIC * highest,
  )
}

function fromSidebands(direct: LineSpectrum, mesh: Mesh, carriers: Line[], shaftHz: number) {
  const modulated = carriers
    .map((carrier) => sidebandsOf(direct, carrier, shaftHz))
    .filter(({ pairs }) => pairs[0]?.step === 1)
  return modulated.map((sidebands): Candidate => {
    const { carrier, pairs, ratio } = sidebands
    const count = pairs.length === 1 ? 'a pair' : `${pairs.length} pairs`
    return {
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

function fromBlows({ bands }: Spectra, mesh: Mesh, shaftHz: number): Candidate[] {
  return bands.flatMap(({ spectrum, bandHz, spectralKurtosis }) => {
    const lines = range(BLOW.harmonics)
      .map((index) => ({
        ...spectrum.lineAt((index + 1) * shaftHz, spectrum.resolutionHz / 2),
        label: `${index + 1} × gear’s turn`,
      }))
      .filter(({ prominence }) => prominence >= SURE_LINE)
    const resolved = shaftHz >= 3 * spectrum.resolutionHz
    if (!resolved || lines.length < BLOW.least || spectralKurtosis < BLOW.kurtosis) return []
    return {
      strength: Math.hypot(...lines.map(({ amplitude }) => amplitude)) / BLOW.depth,
      // A loose key or a rub also strikes once a turn.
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
