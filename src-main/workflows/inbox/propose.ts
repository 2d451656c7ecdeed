import { onUserError } from '../../user-error.ts'
import { nameKey, parsePattern, withoutExtension, type KnownAsset, type Matcher } from './match.ts'
import { SHAPES } from './pattern.ts'
import { existing } from './place.ts'

/** So many files show the patterns of the rest. */
const MOST_STUDIED = 150
const MOST_WORDS_IN_NAME = 8
/** A number this near the asset's speed is taken for the speed. */
const NEAR_SPEED = 0.1

/** A run of whole words within one of a path's names. */
interface Span {
  start: number
  end: number
  text: string
}

type Marked = Span & { field: string }

/** The patterns by which the register's names stand in these paths, the commonest first. */
export function proposePatterns(matcher: Matcher, files: string[]): string[] {
  const step = Math.max(1, files.length / MOST_STUDIED)
  const studied = Array.from({ length: Math.min(files.length, MOST_STUDIED) }, (_, at) =>
    withoutExtension(files[Math.floor(at * step)].normalize('NFC').replaceAll('\\', '/')),
  )
  const found = studied.flatMap((path) => patternsOf(matcher, path))
  return [...Map.groupBy(found, (text) => text.toLowerCase()).values()]
    .sort((a, b) => b.length - a.length)
    .flatMap(([text]) =>
      onUserError(
        () => [parsePattern(text).text],
        () => [],
      ),
    )
}

function patternsOf(matcher: Matcher, path: string): string[] {
  const spans = spansOf(path)
  const name = spans.find(({ text }) => matcher.assetsNamed(text).length > 0)
  if (!name) return []
  const [asset] = matcher.assetsNamed(name.text)
  const marked: Marked[] = [{ ...name, field: '{asset}' }]
  const isFree = (span: Span) =>
    marked.every(({ start, end }) => span.end <= start || span.start >= end)
  function mark(field: string, fits: (span: Span) => unknown) {
    const span = spans.find((one) => isFree(one) && fits(one))
    if (span) marked.push({ ...span, field })
    return span
  }
  const isFolder = ({ start, end }: Span) => (path[start - 1] ?? '/') === '/' && path[end] === '/'
  mark('{area}', (span) => isFolder(span) && nameKey(span.text) === nameKey(asset.area ?? ''))
  mark('{date}', ({ text }) => SHAPES.date.test(text))
  mark('{rpm}rpm', ({ text }) => /^\d+rpm$/i.test(text))
  const isLikelySensor = ({ text, start }: Span) =>
    start > name.end && /^\p{L}[\p{L}\d]*$/u.test(text)
  const known = mark(
    '{sensor}',
    ({ text }) => existing(matcher, asset, text) ?? hasAxes(asset, text),
  )
  const without = known ? [] : [spell(path, marked)]
  // Where the register names no sensors, the next word is offered, and the pattern without it too.
  const next = spans
    .filter((span) => isFree(span) && isLikelySensor(span))
    .sort((a, b) => a.start - b.start)[0]
  const sensor =
    known ?? (asset.sensors.length === 0 ? mark('{sensor}', (span) => span === next) : undefined)
  if (!sensor) return without
  if (!marked.some(({ field }) => field.startsWith('{rpm}'))) {
    mark('{rpm}', ({ text, start }) => start === sensor.end + 1 && isSpeed(text, asset))
  }
  return [spell(path, marked), ...without]
}

const hasAxes = ({ sensors }: KnownAsset, word: string) =>
  sensors.some((sensor) => /^ [xyz]$/i.test(sensor.slice(word.length)) && sensor.startsWith(word))

const isSpeed = (text: string, { rpm }: KnownAsset) =>
  rpm ? Math.abs(Number(text) / rpm - 1) < NEAR_SPEED : /^(?!20[0-4]\d)[1-9]\d{2,3}$/.test(text)

/** The longest first, and of those the nearest to the file. */
function spansOf(path: string): Span[] {
  const words = [...path.matchAll(/[^-–\s_./]+/g)].map(({ index, 0: word }) => [
    index,
    index + word.length,
  ])
  return words
    .flatMap(([start], at) =>
      words
        .slice(at, at + MOST_WORDS_IN_NAME)
        .map(([, end]) => ({ start, end, text: path.slice(start, end) })),
    )
    .filter(({ text }) => !text.includes('/'))
    .sort((a, b) => b.text.length - a.text.length || b.start - a.start)
}

/** From the first name that holds a field, with a star for whatever else may change. */
function spell(path: string, marked: Marked[]): string {
  // A date in the file's own name is read without a pattern.
  const fields = marked
    .filter(({ field, end }) => field !== '{date}' || path.includes('/', end))
    .sort((a, b) => a.start - b.start)
  let at = path.lastIndexOf('/', fields[0].start) + 1
  let pattern = ''
  for (const { start, end, field } of [...fields, { start: path.length, end: 0, field: '' }]) {
    pattern += path.slice(at, start).replace(/[^/]+/g, starred) + field
    at = end
  }
  return pattern
}

function starred(gap: string): string {
  if (/^[-–\s_.]*$/.test(gap)) return gap
  return `${/^[-–\s_.]/.exec(gap)?.[0] ?? ''}*${/[-–\s_.]$/.exec(gap)?.[0] ?? ''}`
}
