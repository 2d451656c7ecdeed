import { CLEAR } from './other-sources.ts'
import type { Scene } from './suspect.ts'
import { hertz } from './suspicion.ts'

/** Deeper and sharper than a sound bearing's own lines, at a rate of up to this many a turn. */
const IMPACTS = { depth: 0.3, kurtosis: 1, prominence: 20, highestOrder: 16 }

/** Says what plainly repeats in a record, for where no rule names it. */
export function unnamedImpacts({ spectra, shaftHz, isElectrical }: Scene): string[] {
  const [line] = spectra.bands
    .filter(({ spectralKurtosis }) => spectralKurtosis >= IMPACTS.kurtosis)
    .flatMap((band) => {
      const { peaks, lineAt, resolutionHz } = band.spectrum
      return peaks(3 * resolutionHz, IMPACTS.highestOrder * shaftHz, IMPACTS.prominence)
        .filter(({ amplitude }) => amplitude >= IMPACTS.depth)
        .filter(({ hz }) => lineAt(2 * hz, resolutionHz / 2).prominence >= CLEAR)
        .map((line) => ({ ...line, band }))
    })
    .sort((one, other) => other.amplitude - one.amplitude)
  if (!line) return []

  const rate = `${hertz(line.hz)} (${(line.hz / shaftHz).toFixed(2)}×)`
  return [
    isElectrical(line.band, line)
      ? `Pulses at ${rate} were taken for a drive’s or a cable’s, and may hide bearing damage. Check the sensor’s earthing, or measure just after the power is cut.`
      : `Something pulses at ${rate}, but no fault can be named from it. Check the speed and the bearing, and look at the envelope spectrum.`,
  ]
}
