import { UserError } from '../user-error.ts'
import type { Unit } from '../vocabulary.ts'
import { quote } from './number.ts'

const PER_SECOND = '(/(s|sec)|\\.?s-1|ps)'
const PER_SECOND_SQUARED = '(/(s|sec)(2|/s|/sec)|\\.?s-2|ps2)'

/** Matched against `compact` text. Case counts only where it tells milli from mega. */
const SPELLINGS: Record<Unit, RegExp> = {
  g: /^(g|g's|g-s|gn)$/i,
  'm/s²': new RegExp(`^m${PER_SECOND_SQUARED}$`, 'i'),
  'mm/s²': new RegExp(`^mm${PER_SECOND_SQUARED}$`, 'i'),
  'mm/s': new RegExp(`^mm${PER_SECOND}$`, 'i'),
  'in/s': new RegExp(`^(ips|(in|inch)${PER_SECOND})$`, 'i'),
  'm/s': new RegExp(`^m${PER_SECOND}$`, 'i'),
  mg: /^(m[Gg]|[Mm]illi-?[Gg])$/,
  µm: /^([μu]m|microns?|micromet(er|re)s?)$/i,
  mil: /^mils?$/i,
  A: /^(A|[Aa]mps|[Aa]mp[eè]res?)$/,
  Pa: /^(pa|pascals?)$/i,
  '°C': /^((°|o|deg\.?|degrees?)c|(degrees?)?celsius)$/i,
  '°F': /^((°|o|deg\.?|degrees?)f|(degrees?)?fahrenheit)$/i,
  Hz: /^(hz|hertz)$/i,
  '%': /^(%|percent)$/i,
  rpm: /^(rpm|(1|r|u|rev)\/min|min-1)$/i,
  V: /^(v|volts?)$/i,
  mV: /^(m[Vv]|[Mm]illivolts?)$/,
  unknown: /^unknown$/i,
}

/** Real units that Millwright cannot convert. Calling such a channel "g" would be wrong. */
const FOREIGN =
  /^([μu]g|gal|ge|gse|[mc]m|.+\/(√|sqrt\(?|rt)?hz\)?|dbre.*|(ft|cm|[μu]m)\/s(ec)?2?|in\/s(ec)?2|[mkhμu]pa|m?bar|psi|db\(?[a-z]*\)?|k|k?n|n\.?m|khz|[μuk]v|ma|k?w|hp|cpm|newtons?|lbf|amp|ohms?|kelvin|strain|(rad|deg|°)(\/s)?)$/i

const SECONDS: [RegExp, number][] = [
  [/^(s|secs?|seconds?)$/i, 1],
  [/^(ms|msecs?|millis|milliseconds?)$/i, 1e-3],
  [/^([μu]s|[μu]secs?|micros|microseconds?)$/i, 1e-6],
  [/^(ns|nanoseconds?)$/i, 1e-9],
]

export function parseUnit(text: string): Unit | null {
  const spelled = compact(text)
  return (Object.keys(SPELLINGS) as Unit[]).find((unit) => SPELLINGS[unit].test(spelled)) ?? null
}

export function checkUnit(text: string): Unit {
  const unit = parseUnit(text)
  if (unit) return unit
  throw new UserError(
    `${quote(text)} is not a known unit.`,
    `Use one of ${Object.keys(SPELLINGS).join(', ')}.`,
  )
}

export function isForeignUnit(text: string): boolean {
  return parseUnit(text) === null && FOREIGN.test(compact(text))
}

/** The length of a unit of time, or null for any other text. */
export function secondsIn(text: string): number | null {
  return SECONDS.find(([spelling]) => spelling.test(compact(text)))?.[1] ?? null
}

/** The size of a unit of sample rate, or null for any other text. */
export function hertzIn(text: string): number | null {
  const match = /^(k?)(hz|sps|(s|sa|samples?)\/s(ec)?)$/i.exec(compact(text))
  return match && (match[1] ? 1000 : 1)
}

export function isUnit(text: string): boolean {
  return parseUnit(text) !== null || secondsIn(text) !== null || isForeignUnit(text)
}

/** NFKC flattens superscripts, "℃" and the two forms of micro. */
function compact(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/[\s^*·⋅]/g, '')
    .replace('−', '-')
}
