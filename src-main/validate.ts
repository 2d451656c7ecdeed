import type { z } from 'zod'
import { UserError } from './user-error.ts'

/** Where a field's own name, parted into words, is not what a user would call it. */
const FIELD_WORDS: Record<string, string | undefined> = {
  asset: 'asset’s name',
  rateHz: 'sample rate',
  intervalSeconds: 'interval',
  rpm: 'speed (rpm)',
  folds: 'number of folds',
  epochs: 'number of epochs',
  recordSeconds: 'length of a measurement',
  velocityMmPerS: 'velocity limit',
  temperatureK: 'temperature limit',
  change: 'limit for the change from baseline',
  off: 'kind of alarm',
  afterDays: 'age for thinning, in days,',
  keepEveryHours: 'time between kept measurements, in hours,',
  millivoltsPerUnit: 'sensitivity, in millivolts per unit,',
  url: 'address',
  by: 'name of who acknowledges',
  why: 'reason',
  splitSeconds: 'length of a piece, in seconds,',
  pairWithinSeconds: 'time for pairing, in seconds,',
  settleSeconds: 'time until a file is complete, in seconds,',
  kelvinPerCount: 'scale, in kelvin per count,',
  reflectedC: 'reflected temperature, in °C,',
  airC: 'air temperature, in °C,',
  distanceM: 'distance, in metres,',
  contactDegrees: 'contact angle',
  elementMm: 'element’s diameter',
  elements: 'number of elements',
  maxHz: 'highest frequency',
  bandHz: 'band’s ends',
  snrDb: 'signal-to-noise ratio',
  mildDays: 'deadline at mild, in days,',
  moderateDays: 'deadline at moderate, in days,',
  measureEveryDays: 'time between measurements, in days,',
  reserveMegabytes: 'reserve of disk space, in MB,',
  rangeVolts: 'range, in volts,',
  from: 'start',
  to: 'end',
  after: 'measurement before the event',
  bpfo: 'order of BPFO',
  bpfi: 'order of BPFI',
  bsf: 'order of BSF',
  ftf: 'order of FTF',
}

const TYPE_WORDS: Record<string, string | undefined> = {
  number: 'a number',
  int: 'a whole number',
  string: 'text',
  boolean: 'yes or no',
  array: 'a list',
  tuple: 'a list',
}

/** The input as its schema gives it, or else what is wrong with it, as a sentence for the user. */
export function validate<Valid>(
  schema: z.ZodType<Valid>,
  input: unknown,
  remedy = 'Correct it and try again.',
): Valid {
  const parsed = schema.safeParse(input, { error: demandOf })
  if (parsed.success) return parsed.data
  const { path, message } = plainest(parsed.error.issues[0])
  throw new UserError(`${subjectOf(path)} ${message}.`, remedy)
}

/** Where a value may be one of several things, the one that it comes nearest says what is wrong. */
function plainest(issue: z.core.$ZodIssue): Pick<z.core.$ZodIssue, 'path' | 'message'> {
  if (issue.code !== 'invalid_union' || issue.errors.length === 0) return issue
  const firsts = issue.errors.map(([first]) => first)
  const isOtherThing = ({ code, path }: z.core.$ZodIssue) =>
    path.length === 0 && (code === 'invalid_type' || code === 'invalid_value')
  const { path, message } = plainest(firsts.find((one) => !isOtherThing(one)) ?? firsts[0])
  return { path: [...issue.path, ...path], message }
}

function subjectOf(path: PropertyKey[]): string {
  const field = path.findLast((key) => typeof key === 'string') ?? 'input'
  const words =
    FIELD_WORDS[field] ??
    field
      .replace(/Id(s?)$/, 'Number$1')
      .replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
      .replace(/(?<= )(hz|mm)$/, (unit) => `(${unit.replace('h', 'H')})`)
  return `${typeof path.at(-1) === 'number' ? 'Each of the' : 'The'} ${words}`
}

/** For the checks that bring no words of their own. All begin with "must", which fits any subject. */
function demandOf(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined || issue.input === null) return 'must be given'
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${TYPE_WORDS[issue.expected] ?? 'given in full'}`
    case 'too_small':
      if (issue.origin === 'string' && issue.minimum === 1) return 'must not be empty'
      return bound(issue.origin, issue.inclusive ? 'at least' : 'above', issue.minimum)
    case 'too_big':
      return bound(issue.origin, issue.inclusive ? 'at most' : 'below', issue.maximum)
    case 'invalid_value':
      return oneOf(issue.values)
    case 'invalid_union':
      return 'options' in issue ? oneOf(issue.options as unknown[]) : 'must be of a known kind'
    case 'unrecognized_keys':
      return `must not hold ${issue.keys.map((key) => `"${key}"`).join(' or ')}`
    case 'invalid_format':
      return issue.format === 'url'
        ? 'must be a whole address'
        : 'must be written in its usual form'
    default:
      return 'must have another value'
  }
}

function bound(origin: string, side: string, limit: number | bigint): string {
  if (origin === 'string') return `must have ${side} ${limit} characters`
  if (origin === 'array') return `must have ${side} ${limit} ${limit === 1 ? 'entry' : 'entries'}`
  return `must be ${side} ${limit}`
}

const oneOf = (values: unknown[]) =>
  `must be ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(values.map(String))}`
