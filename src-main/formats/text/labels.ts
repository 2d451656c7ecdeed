import { isUnit, secondsIn } from '../units.ts'

export interface Label {
  name: string
  /** As spelled; it need not be a unit that we know. */
  unit: string | null
}

const TIME_NAME =
  /^(t|zeit|(date[ _/]?|(elapsed|relative|rel|sample)[ _]?)?time([ _]?stamp)?|elapsed)([ _/](in )?(?<unit>\S+))?$/i

/** Elsewhere "A" is as likely the first of several channels as a unit. */
const CURRENT_NAME = /current|amp(s|er)|strom|courant|corri?ente|proud|phase|^(i|l)[ _]?\w?\d?$/i

/** Endings that can mean nothing but a unit. `_v` is as likely "vertical", so it is not one. */
const ENDINGS: [RegExp, string][] = [
  [/._g$/, 'g'],
  [/._(m_?s2|mps2|m_per_s2)$/i, 'm/s²'],
  [/._(mm_s|mmps|mm_per_s)$/i, 'mm/s'],
  [/._mg$/, 'mg'],
  [/._[uµ]m$/, 'µm'],
  [/._mils?$/i, 'mil'],
  [/._deg_?f$/i, '°F'],
  [/._hz$/i, 'Hz'],
  [/(current.*_a|._amps)$/i, 'A'],
  [/._pa$/i, 'Pa'],
  [/._deg_?c$/i, '°C'],
  [/(^|_)rpm$/i, 'rpm'],
]

/** An export puts an apostrophe before text that a spreadsheet would run as a formula. */
export const withoutFormulaGuard = (text: string) => text.replace(/^'(?=[=+\-@])/, '')

/** Splits "X (g)", "X [g]", "X in g", "X, g" or "X / g". "accel_g" keeps its whole name. */
export function splitLabel(text: string): Label {
  const label = withoutFormulaGuard(text).normalize('NFC').replace(/\s+/g, ' ').trim().slice(0, 200)
  const bracketed = /^(.*?) ?[([（]([^()[\]（）]*)[)\]）]$/.exec(label)
  const trailing = /^(.+?)(?: in |, ?| \/ | (?=\S+\/|g$))(\S+)$/.exec(label)
  const [, name, unit] = bracketed ?? (trailing && isUnit(trailing[2]) ? trailing : [])
  const isLetter = unit?.trim() === 'A' && name !== '' && !CURRENT_NAME.test(name)
  if (name !== undefined && !isLetter) return { name, unit: unit.trim() || null }
  return { name: label, unit: ENDINGS.find(([ending]) => ending.test(label))?.[1] ?? null }
}

/** Null unless the label heads a column of times. Then the unit's length, if it has a unit. */
export function timeLabel({ name, unit }: Label): { secondsPerTick: number | null } | null {
  const named = TIME_NAME.exec(name)
  const ownUnit = /^(milli|micro)?seconds$/i.test(name) ? name : named?.groups?.unit
  const secondsPerTick = secondsIn(unit ?? ownUnit ?? '')
  if (secondsPerTick) return { secondsPerTick }
  // "T (°C)" and "T" are temperatures, and "time_signal" is a signal.
  if (!named || ownUnit || (unit ? isUnit(unit) : name === 'T')) return null
  return {
    secondsPerTick: /^min/i.test(unit ?? '') ? 60 : /^h(ours?)?$/i.test(unit ?? '') ? 3600 : null,
  }
}
