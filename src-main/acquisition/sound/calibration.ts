import { moments } from '../../signal/moments.ts'
import { UserError } from '../../user-error.ts'
import { UNITS, type Waveform } from '../../vocabulary.ts'

/** A sample of 1 is this many of a Digiducer's 24-bit counts. */
const FULL_COUNT = 2 ** 23

export interface NamedCalibration {
  model: string
  serial: string
  /** YYYY-MM-DD, where the name holds it. */
  date: string | null
  /** Of an accelerometer, or of a conditioner whose sensors' sensitivity is still to be applied. */
  unit: 'g' | 'V'
  /** What a sample of 1 stands for, on each of the two inputs. */
  fullScales: number[]
}

/** By the digit that follows the model. `perCount`: the unit in which sensitivities are stated. */
const LAYOUTS: Record<string, { fields: RegExp; unit: 'g' | 'V'; perCount: number }> = {
  0: { fields: /^(\d{6})(\d{5})(\d{5})/, unit: 'g', perCount: 1 / UNITS.g.toSi },
  1: { fields: /^(\d{6})(\d{5})(\d{5})(\d{6})/, unit: 'g', perCount: 1 / UNITS.g.toSi },
  2: { fields: /^(\d{6})(\d{7})(\d{7})(\d{6})/, unit: 'V', perCount: 1 },
  3: { fields: /^(\d{6})(\d{7})(\d{7})(\d{6})/, unit: 'V', perCount: 0.05 },
}

/** A Digiducer's calibration, or null for any other device. A name that is cut short is refused. */
export function calibrationInName(label: string): NamedCalibration | null {
  const named = /((?:333D|485B|633A|SDC0|MB63)\w{0,2})(?: (\d)(\d*))?/.exec(label)
  if (!named) return null
  const [, model, format, digits] = named
  const layout = LAYOUTS[format]
  const [, serial, first, second, date] = layout?.fields.exec(digits) ?? []
  if (!(Number(first) > 0 && Number(second) > 0)) {
    throw new UserError(
      `The name of this ${model} does not hold its whole calibration.`,
      'Plug it in again. If that does not help, calibrate it against a calibrator.',
    )
  }
  return {
    model,
    serial,
    date: date ? date.replace(/(..)(..)(..)/, '20$1-$2-$3') : null,
    unit: layout.unit,
    fullScales: [first, second].map((counts) => (FULL_COUNT * layout.perCount) / Number(counts)),
  }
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
