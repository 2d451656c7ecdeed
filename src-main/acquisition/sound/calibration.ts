import { readDigiducer } from '../../formats/digiducer.ts'
import { moments } from '../../signal/moments.ts'
import { UserError } from '../../user-error.ts'
import { UNITS, type Waveform } from '../../vocabulary.ts'

/**
 * A Digiducer's calibration, or null for any other device. A name that is cut short is refused.
 * Its unit is g, or V for a conditioner whose sensors' sensitivity is still to be applied.
 */
export function calibrationInName(label: string) {
  const named = /((?:333D|485B|633A|SDC0|MB63)\w{0,2})(?: (\d+))?/.exec(label)
  if (!named) return null
  const [, model, digits = ''] = named
  const calibration = readDigiducer(digits)
  if (!calibration) {
    throw new UserError(
      `The name of this ${model} does not hold its whole calibration.`,
      'Plug it in again. If that does not help, calibrate it against a calibrator.',
    )
  }
  if (calibration.unit === 'V') return { model, ...calibration, unit: 'V' as const }
  const fullScales = calibration.fullScales.map((fullScale) => fullScale / UNITS.g.toSi)
  return { model, ...calibration, unit: 'g' as const, fullScales }
}

/** The usual calibrators' tones. */
export const CALIBRATORS = [
  { title: '94 dB at 1 kHz', hz: 1000, rms: 1.0024, unit: 'Pa' },
  { title: '114 dB at 1 kHz', hz: 1000, rms: 10.024, unit: 'Pa' },
  { title: '1 g RMS at 159.2 Hz', hz: 159.2, rms: 1, unit: 'g' },
  { title: '10 m/s² RMS at 159.2 Hz', hz: 159.2, rms: 10, unit: 'm/s²' },
] as const

const TOLERANCE_DB = 0.5
/** Short pieces of whole cycles forgive a tone that is 2% off its frequency. */
const CYCLES_A_PIECE = 4
const LEAST_TONE_SHARE = 0.95

/**
 * Compares a record of a calibrator with its stated tone, whose `rms` is in the unit that the sensor
 * should have. `correction` multiplies the channel's `fullScale`.
 */
export function checkAgainstCalibrator(
  { samples, rateHz }: Pick<Waveform, 'samples' | 'rateHz'>,
  tone: { hz: number; rms: number },
) {
  const { mean, rms } = moments(samples)
  const length = Math.round((CYCLES_A_PIECE * rateHz) / tone.hz)
  const pieces = Math.floor(samples.length / length)
  let tonePower = 0
  for (let piece = 0; piece < pieces; piece++) {
    let [real, imaginary] = [0, 0]
    for (let at = 0; at < length; at++) {
      const angle = (2 * Math.PI * tone.hz * at) / rateHz
      real += (samples[piece * length + at] - mean) * Math.cos(angle)
      imaginary += (samples[piece * length + at] - mean) * Math.sin(angle)
    }
    tonePower += (2 * (real ** 2 + imaginary ** 2)) / length ** 2 / pieces
  }
  if (!(rms > 0 && tonePower >= LEAST_TONE_SHARE * rms ** 2)) {
    throw new UserError(
      `The sensor does not pick up a clean tone at ${tone.hz} Hz.`,
      'Seat it firmly on the calibrator, switch that on, and check that the input does not clip.',
    )
  }
  const errorDb = 20 * Math.log10(rms / tone.rms)
  return { rms, errorDb, correction: tone.rms / rms, passed: Math.abs(errorDb) <= TOLERANCE_DB }
}
