import type { Line } from '../../signal/lines.ts'
import { CONFIDENT_FINDING, type Diagnosis, type Finding, type Waveform } from '../../vocabulary.ts'
import { hertz } from './candidate.ts'
import type { RecordContext } from './context.ts'
import { electricalPulses, type LineTest } from './electrical.ts'
import type { Mesh } from './meshes.ts'
import { blurHz, CLEAR, isMultiple } from './other-sources.ts'
import { spectraOf, type BandSpectrum, type Spectra } from './spectra.ts'
import { MAINS_HZ } from './speed.ts'

/**
 * Deeper and sharper than a sound bearing's own lines, at a rate of up to this many a turn. Checked
 * on the CWRU, Paderborn, Harbin, MFPT, Ottawa and VBL-VA001 records.
 */
const IMPACTS = { depth: 0.3, kurtosis: 1, prominence: 20, highestOrder: 16 }

/** Sets the spectra's scale where the speed cannot: impacts are then sought from 2 to 640 Hz. */
const NOMINAL_SHAFT_HZ = 40

interface Search {
  spectra: Spectra
  shaftHz: number | null
  /** What the rules take as electrical, where they have run. */
  isElectrical?: LineTest
  /** The teeth of sound gears pulse too. */
  meshes: Mesh[]
}

interface Found {
  impacts: Diagnosis['impacts']
  /** For the diagnosis's limits. */
  notes: string[]
}

/** Only a confident finding names impacts, or knowing the bearing could make them count for less. */
export function unnamedImpacts(context: RecordContext, findings: Finding[]): Found {
  const striking = findings.filter(
    ({ fault, evidence }) =>
      evidence.spectrum === 'envelope' || fault === 'looseness' || fault === 'gear-mesh',
  )
  // A damaged bearing's tones can pass for a mesh that was only inferred.
  const hasGears = context.meshes.some(({ known }) => known)
  const names = ({ fault, confidence }: Finding) =>
    confidence >= CONFIDENT_FINDING && (fault !== 'gear-mesh' || hasGears)
  if (striking.some(names)) return { impacts: null, notes: [] }
  const { impacts, notes } = findImpacts(context)
  return { impacts, notes: striking.length === 0 ? notes : [] }
}

/** For a record whose speed is not known, or which is too short or too coarse for its speed. */
export const impactsWithoutRules = (waveform: Waveform) =>
  findImpacts({ spectra: spectraOf(waveform, NOMINAL_SHAFT_HZ, null), shaftHz: null, meshes: [] })

export const rateText = (hz: number, shaftHz: number | null) =>
  hertz(hz) + (shaftHz ? ` (${(hz / shaftHz).toFixed(2)}×)` : '')

function findImpacts({ spectra, shaftHz, isElectrical, meshes }: Search): Found {
  const scaleHz = shaftHz ?? NOMINAL_SHAFT_HZ
  const blur = blurHz(spectra.direct.resolutionHz, scaleHz)
  const meshesHz = meshes.filter(({ known }) => known).map(({ hz }) => hz)
  const isOfAny = (hz: number, basesHz: number[]) =>
    basesHz.some((baseHz) => isMultiple(hz, baseHz, blur))
  const pulses = pulsesIn(spectra, scaleHz).filter(({ hz }) => !isOfAny(hz, meshesHz))
  if (pulses.length === 0) return { impacts: null, notes: [] }

  const isOfDriveOrCable = electricalPulses(spectra, pulses[0], shaftHz)
  // Magnetic forces and rectifiers pulse twice in each cycle of the mains.
  const humsHz = MAINS_HZ.map((hz) => 2 * hz)
  const blow = pulses.find(
    (pulse) =>
      !isOfAny(pulse.hz, humsHz) &&
      !isElectrical?.(pulse.band, pulse) &&
      !isOfDriveOrCable(pulse.band, pulse),
  )
  if (!blow) {
    const note = `Pulses at ${rateText(pulses[0].hz, shaftHz)} were taken for a drive’s or a cable’s, and may hide bearing damage. Check the sensor’s earthing, or measure just after the power is cut.`
    return { impacts: null, notes: [note] }
  }
  const rate = rateText(blow.hz, shaftHz)
  return {
    impacts: { hz: blow.hz, summary: `Deep, regular impacts repeat at ${rate}.` },
    notes: [
      `Something pulses at ${rate}, but no fault can be named from it. Check the speed and the bearing, and look at the envelope spectrum.`,
    ],
  }
}

/** Deepest first. A beat between two tones has no second harmonic, and no kurtosis. */
function pulsesIn({ bands }: Spectra, shaftHz: number): (Line & { band: BandSpectrum })[] {
  return bands
    .filter(({ spectralKurtosis }) => spectralKurtosis >= IMPACTS.kurtosis)
    .flatMap((band) => {
      const { peaks, lineAt, resolutionHz } = band.spectrum
      return peaks(3 * resolutionHz, IMPACTS.highestOrder * shaftHz, IMPACTS.prominence)
        .filter(({ amplitude }) => amplitude >= IMPACTS.depth)
        .filter(({ hz }) => lineAt(2 * hz, resolutionHz / 2).prominence >= CLEAR)
        .map((line) => ({ ...line, band }))
    })
    .sort((one, other) => other.amplitude - one.amplitude)
}
