import { UserError } from '../user-error.ts'
import { quote } from './number.ts'
import { withoutStrays } from './own-number.ts'
import type { Heading } from './recording.ts'

const MOST_LISTED = 12

/** The channels that `source` may mean: by name, then in any case or by pattern, then by number. */
export function matching<Own extends Heading>(headings: Own[], source: string): Own[] {
  const pieces = fold(source).split('*')
  const rules: ((heading: Heading) => boolean)[] = [
    ({ name }) => name === source,
    ({ name }) => fitsPattern(fold(name), pieces),
    ({ name, statedUnit }) => fold(`${name} (${statedUnit})`) === fold(source),
    (heading) => /^\d+$/.test(source) && heading.source === Number(source),
  ]
  return rules.map((rule) => headings.filter(rule)).find((found) => found.length > 0) ?? []
}

export function findChannel<Own extends Heading>(
  headings: Own[],
  source: string,
  path: string,
): Own {
  const matches = withoutStrays(matching(headings, source), path)
  if (matches.length === 1) return matches[0]
  throw new UserError(
    matches.length === 0
      ? `The file has no channel ${quote(source)}. It has ${listChannels(headings)}.`
      : `${quote(source)} matches several channels: ${listChannels(matches)}.`,
    'Choose one of them by its name or number.',
  )
}

export function listChannels(headings: Heading[]): string {
  const listed = headings.slice(0, MOST_LISTED).map(({ source, name, statedUnit }) => {
    return `${source} ${quote(name)}${statedUnit ? ` (${statedUnit})` : ''}`
  })
  const more = headings.length - listed.length
  return listed.join(', ') + (more > 0 ? ` and ${more} more` : '')
}

const fold = (text: string) => text.normalize('NFC').toLowerCase()

/** `pieces` is the text between a pattern's wildcards. */
function fitsPattern(name: string, pieces: string[]): boolean {
  if (pieces.length === 1) return name === pieces[0]
  const escaped = pieces.map((piece) => piece.replace(/[\\^$.+?()[\]{}|]/g, '\\$&'))
  return new RegExp(`^${escaped.join('.*')}$`, 's').test(name)
}
