/** A sample of 1 is this many of a Digiducer's 24-bit counts. */
const FULL_COUNT = 2 ** 23

/** By the first digit: then the serial, two sensitivities in counts for each `per` units, and a date. */
const LAYOUTS = [
  { fields: /^0(\d{6})(\d{5})(\d{5})/, unit: 'm/s²', per: 1 },
  { fields: /^1(\d{6})(\d{5})(\d{5})(\d{6})/, unit: 'm/s²', per: 1 },
  { fields: /^2(\d{6})(\d{7})(\d{7})(\d{6})/, unit: 'V', per: 1 },
  { fields: /^3(\d{6})(\d{7})(\d{7})(\d{6})/, unit: 'V', per: 0.05 },
] as const

/** The digits that a Digiducer puts in its name and its WAV files. Null unless they are whole. */
export function readDigiducer(digits: string) {
  const layout = LAYOUTS.find(({ fields }) => fields.test(digits))
  if (!layout) return null
  const [, serial, first, second, date] = layout.fields.exec(digits)!
  const sensitivities = [first, second].map(Number)
  if (sensitivities.includes(0)) return null
  return {
    serial,
    /** YYYY-MM-DD, where the digits hold it. */
    date: date ? date.replace(/(..)(..)(..)/, '20$1-$2-$3') : null,
    unit: layout.unit,
    /** What a sample of 1 stands for, on each of the two inputs. */
    fullScales: sensitivities.map((counts) => (FULL_COUNT * layout.per) / counts),
  }
}
