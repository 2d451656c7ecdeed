import { quote } from '../../formats/number.ts'
import { UserError } from '../../user-error.ts'

const FIELDS = ['area', 'asset', 'sensor', 'date', 'rpm'] as const
type Field = (typeof FIELDS)[number]

const SYNONYMS = new Map<string, Field>([
  ['tag', 'asset'],
  ['point', 'sensor'],
  ['viewpoint', 'sensor'],
  ['time', 'date'],
])

/** What stands in the place of each of a pattern's fields, as it is written there. */
export type Words = Partial<Record<Field, string>>

/** `*` is any text within a name, and `**` any number of folders. */
type Step = { field: Field } | { wildcard: '*' | '**' } | { literal: string }

export interface Pattern {
  text: string
  steps: Step[]
}

const MOST_CHARACTERS = 200
const MOST_WILDCARDS = 6
const EXAMPLE = 'Write it like {area}/{asset}/{sensor}_*.'

const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*'
const DAYS = [
  String.raw`\d{4}[-_.]\d\d?[-_.]\d\d?|(19|20)\d{6}`,
  String.raw`\d\d?[-_.]\d\d?[-_.]\d{4}`,
  String.raw`\d\d?[-_. ]*${MONTH}[-_. ]*\d{4}|${MONTH}[-_. ]*\d\d?[-_, ]+\d{4}`,
]
const CLOCK = String.raw`[-_ T]?([01]\d|2[0-3])[-_.:h]?[0-5]\d([-_.:]?[0-5]\d)?Z?`

export const SHAPES = {
  date: new RegExp(`^(?<day>${DAYS.join('|')})(?<clock>${CLOCK})?$`, 'i'),
  rpm: /^[1-9]\d{0,5}$/,
}

export function parsePattern(given: string): Pattern {
  const text = given.normalize('NFC').trim().replaceAll('\\', '/').replace(/^\/+/, '')
  const refuse = (what: string, remedy = EXAMPLE) =>
    new UserError(`The pattern ${quote(text)} ${what}.`, remedy)
  if (text.length > MOST_CHARACTERS) throw refuse(`is over ${MOST_CHARACTERS} characters long`)
  const steps = text
    .split(/(\{[^{}]*\}|(?<=^|\/)\*\*\/|\*+)/)
    .filter(Boolean)
    .map((part): Step => {
      if (part.startsWith('*')) return { wildcard: part === '**/' ? '**' : '*' }
      if (!/[{}]/.test(part)) return { literal: part.toLowerCase() }
      const word = /^\{(.*)\}$/.exec(part)?.[1].trim().toLowerCase()
      if (word === undefined) throw refuse('has a brace without its partner')
      const field = SYNONYMS.get(word) ?? FIELDS.find((known) => known === word)
      if (field) return { field }
      const fields = FIELDS.map((known) => `{${known}}`).join(', ')
      throw refuse(`has the unknown field ${part}`, `Use ${fields}, and * for any other text.`)
    })
  const fields = steps.flatMap((step) => ('field' in step ? step.field : []))
  const twice = fields.find((field, at) => fields.indexOf(field) < at)
  const isOpen = (step?: Step) =>
    step && ('field' in step || ('wildcard' in step && step.wildcard === '*'))
  if (!fields.includes('asset')) throw refuse('has no {asset}')
  if (twice) throw refuse(`has {${twice}} twice`, 'Put * in the place of one.')
  if (steps.filter((step) => 'wildcard' in step).length > MOST_WILDCARDS) {
    throw refuse(`has more than ${MOST_WILDCARDS} stars`)
  }
  if (steps.some((step, at) => isOpen(step) && isOpen(steps[at + 1]))) {
    throw refuse('does not say where a field ends', 'Put what divides them between the two, as _.')
  }
  return { text, steps }
}

/**
 * Every way in which the pattern fits the end of `path`, from the start of a name on. Names come
 * shortest first, and dates longest first.
 */
export function readPattern({ steps }: Pattern, path: string): Words[] {
  const text = path.normalize('NFC').replaceAll('\\', '/')
  const all: Step[] = [{ wildcard: '**' }, ...steps]
  const known = new Map<number, Words[]>()

  function from(index: number, start: number): Words[] {
    if (index === all.length) return start === text.length ? [{}] : []
    const key = index * (text.length + 1) + start
    if (!known.has(key)) {
      const step = all[index]
      const found = endsOf(step, text, start).flatMap((end) =>
        from(index + 1, end).map((rest) =>
          'field' in step ? { [step.field]: text.slice(start, end).trim(), ...rest } : rest,
        ),
      )
      known.set(key, found.length > 1 ? distinct(found) : found)
    }
    return known.get(key)!
  }
  return from(0, 0)
}

const distinct = (readings: Words[]) => [
  ...new Map(readings.map((words) => [JSON.stringify(words), words])).values(),
]

function endsOf(step: Step, text: string, start: number): number[] {
  if ('literal' in step) {
    const end = start + step.literal.length
    return text.slice(start, end).toLowerCase() === step.literal ? [end] : []
  }
  if ('wildcard' in step && step.wildcard === '**') {
    return [start, ...[...text.slice(start).matchAll(/\//g)].map(({ index }) => start + index + 1)]
  }
  const [rest] = text.slice(start).split('/', 1)
  const ends = Array.from({ length: rest.length + 1 }, (_, length) => start + length)
  if ('wildcard' in step) return ends
  if (isWithinWord(text, start)) return []
  const shape = step.field === 'date' || step.field === 'rpm' ? SHAPES[step.field] : /[\p{L}\d]/u
  const fitting = ends.filter(
    (end) => !isWithinWord(text, end) && shape.test(text.slice(start, end)),
  )
  return step.field === 'date' ? fitting.reverse() : fitting
}

/** A field never divides a number or a word, so "Pump 1" is not read out of "Pump 10". */
const isWithinWord = (text: string, at: number) =>
  at > 0 && /^(\d\d|\p{L}\p{L})$/u.test(text.slice(at - 1, at + 1))
