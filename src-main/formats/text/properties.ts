import { onUserError } from '../../user-error.ts'
import { isNumber, markForThousands, parseNumber } from '../number.ts'
import type { DecimalMark } from '../number.ts'
import type { Origin } from '../recording.ts'
import { rateOfStep, roundingOf } from '../sample-step.ts'
import { scalingIn, withoutScaling } from '../scaling.ts'
import { believableTime, withZone } from '../time.ts'
import { hertzIn, isUnit, parseUnit, secondsIn } from '../units.ts'
import { FASTEST_RPM, UNDER_A_THOUSAND, type DateOrder } from '../../vocabulary.ts'
import { splitCells, type Separator } from './cells.ts'
import { splitLabel } from './labels.ts'

/** What a `Key: value` line above a table says. */
export interface Property {
  key: keyof typeof KEYS
  /** With any unit from the key's brackets appended. */
  value: string
}

const KEYS = {
  rate: /^(fs|sr|abtastrate|(sampl(e|ing)|scan)?[ _]?rate|sampl(e|ing)[ _]?freq(uency)?)([ _]hz)?$/i,
  step: /^(dt|delta[ _]?t|time[ _]?step|sampl(e|ing)[ _]?(interval|period))$/i,
  count: /^sample count$/i,
  rpm: /^((shaft|motor|running)[ _])?(rpm|speed([ _]rpm)?)$/i,
  unit: /^((amplitude|y)[ _])?units?$/i,
  scaling: /^((amplitude|y)[ _])?(scal(e|ing)|detect(ion|or)|amplitude|type|mode|format)$/i,
  window: /^((fft[ _])?window(ing|[ _](type|function))?|fenster)$/i,
  date: /^((start|recording|measurement|acquisition)[ _])?date$/i,
  time: /^((start|recording|measurement|acquisition)[ _]?)?(date( and |\W*|_))?time(stamp)?$|^(start(ed)?|recorded|measured|created|taken)( at| on)?$/i,
  zone: /^(time[ _]?zone|utc[ _]offset)$/i,
}

const ORIGIN_KEYS: Record<keyof Origin, RegExp> = {
  equipment: /^(equipment|machine|asset|maschine)([ _]?(name|description))?$/i,
  tag: /^((equipment|machine|asset)[ _]?(id|tag|no\.?|number)|functional[ _]?location)$/i,
  point: /^((meas(\.|uring|urement)?[ _]?)?point|sensor|mess(stelle|punkt))([ _]?(name|id))?$/i,
  area: /^((plant[ _]?)?area|bereich)([ _]?name)?$/i,
}

/** What lines such as "Machine: Fan 2" name. Lines that disagree name nothing. */
export function originIn(lines: string[], separator: Separator = '\t'): Origin {
  const pairs = lines.flatMap(partsOf).flatMap((part) => {
    const pair = splitPair(part.replace(/^[#%/ ]+/, ''), separator)
    return pair ? [pair.map((text) => text.trim())] : []
  })
  return Object.fromEntries(
    Object.entries(ORIGIN_KEYS).flatMap(([field, key]) => {
      const values = new Set(pairs.filter(([name]) => key.test(name)).map(([, value]) => value))
      return values.size === 1 ? [[field, ...values]] : []
    }),
  )
}

/** A line may hold several, as in "Rate: 1000 Hz, RPM: 1750". */
const partsOf = (line: string) => line.split(/[,;\t] *(?=\p{L}[\p{L} ()]{0,40}[:=])/u)

const ZONE = /^(?=.)(utc|gmt)? ?([+-]\d\d?(:?\d\d)?)?$/i

export function readProperties(line: string, separator: Separator): Property[] {
  return partsOf(line).flatMap((part) => readProperty(part, separator) ?? [])
}

function readProperty(line: string, separator: Separator): Property | null {
  const pair = splitPair(line.replace(/^[#%/ ]+/, ''), separator)
  if (!pair) return null
  const { name, unit } = splitLabel(pair[0])
  const key = (Object.keys(KEYS) as Property['key'][]).find((known) => KEYS[known].test(name))
  if (!key) return null
  const isPlausible = {
    rate: /^\d/.test(pair[1]),
    step: /^\d/.test(pair[1]),
    count: /^\d+$/.test(pair[1]),
    rpm: /^\d/.test(pair[1]),
    unit: isUnit(withoutScaling(pair[1])),
    scaling: withoutScaling(pair[1]) === '',
    window: /^\p{L}/u.test(pair[1]),
    date: /\d{4}/.test(pair[1]),
    time: /\d:\d\d|^\d{4}-\d\d-\d\d$/.test(pair[1]),
    zone: ZONE.test(pair[1]),
  }[key]
  const impliedUnit = unit ?? (/rpm$/i.test(name) ? 'rpm' : '')
  const endsInDigit = /\d$/.test(pair[1])
  return isPlausible ? { key, value: `${pair[1]} ${endsInDigit ? impliedUnit : ''}`.trim() } : null
}

export type Facts = ReturnType<typeof factsOf>

export function factsOf(properties: Property[], mark: DecimalMark) {
  // Lines that disagree say nothing.
  const valueOf = (key: Property['key']) => {
    const values = new Set(properties.filter((one) => one.key === key).map(({ value }) => value))
    return values.size === 1 ? [...values][0] : ''
  }
  const rate = quantity(valueOf('rate'), (digits) => markForThousands(digits, mark))
  const rateHz = rate.amount * (rate.unit ? (hertzIn(rate.unit) ?? NaN) : 1)
  const speed = quantity(valueOf('rpm'), (digits) => markForThousands(digits, mark), FASTEST_RPM)
  const [date, time] = [valueOf('date'), valueOf('time')]
  return {
    rateHz:
      rateHz > 0 && Number.isFinite(rateHz)
        ? Number(rateHz.toPrecision(15))
        : rateOfInterval(valueOf('step'), mark),
    rateDoubt: rate.doubt && `Above the table, the rate ${rate.doubt}`,
    notes: speed.doubt ? [`Its speed was left out: ${speed.doubt} State it (--rpm N).`] : [],
    count: Number(valueOf('count')),
    rpm: parseUnit(speed.unit) === 'rpm' && Number.isFinite(speed.amount) ? speed.amount : null,
    unit: valueOf('unit') || null,
    scaling: scalingIn(valueOf('scaling')),
    window: valueOf('window') || null,
    date,
    time,
    zone: valueOf('zone'),
    statedDate: /\d{4}/.test(time) ? time : date && `${date} ${time}`.trim(),
  }
}

export function statedTime({ date, time, zone }: Facts, order?: DateOrder): number | null {
  if (!date && !time) return null
  const spellings = [time, `${date} ${time}`.trim()].map((text) => withZone(text, zone))
  return spellings.map((text) => believableTime(text, order)).find(Boolean) ?? null
}

function rateOfInterval(text: string, mark: DecimalMark): number | null {
  const { amount, unit } = quantity(text, () => mark)
  const seconds = unit && secondsIn(unit)
  return seconds ? rateOfStep(amount * seconds, roundingOf(text.replace(unit, '').trim())) : null
}

/** "Key: value", "Key = value" or "Key 5 Hz" in one cell, or a key and a value in a cell each. */
function splitPair(line: string, separator: Separator): [string, string] | null {
  const text = line.slice(0, 400).replaceAll('"', '')
  const inOneCell =
    /^([^:=,;\t]+)[:=] *([^,;\t ].*?)[,;\s]*$/.exec(text) ??
    /^([a-z ]+) (\d[\d.,]* ?k?Hz)[,;\s]*$/i.exec(text)
  if (inOneCell) return [inOneCell[1], inOneCell[2]]
  // Above a single column, or one of spaces, the table does not show what parts them.
  const parting =
    separator === ' ' || separator === '\t' ? (/[\t;,]/.exec(text)?.[0] ?? '\t') : separator
  const [key, value, ...rest] = splitCells(line, parting as Separator).filter(Boolean)
  if (!value) return null
  const more = rest.filter((cell) => cell !== value)
  // One value for each channel counts only if they are all the same.
  if (more.some((cell) => isNumber(cell) || (isUnit(cell) && isUnit(value)))) return null
  return [key.replace(/[:=]$/, ''), [value, ...more].join(' ')]
}

/** The amount is NaN where there is none. `doubt` then says which two it could be, if any. */
function quantity(text: string, markOf: (digits: string) => DecimalMark | null, most?: number) {
  const [, digits = '', unit = ''] = /^([\d.,\s'’]+(?:e[+-]?\d+)?)(.*)$/i.exec(text) ?? []
  // "25.600 kHz" is never 25,600 kHz.
  const settling = { mark: markOf(digits), most: /^k/i.test(unit) ? UNDER_A_THOUSAND : most }
  const read = onUserError(
    () => ({ amount: parseNumber(digits, settling), doubt: undefined }),
    ({ reason }) => ({ amount: NaN, doubt: isNumber(digits) ? reason : undefined }),
  )
  return { ...read, unit: unit.trim() }
}
