import { dirname, resolve } from 'node:path'
import type { ManifestRow } from '../../formats/manifest.ts'
import { holdersOf, listRules } from '../../history/inbox.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import type { InboxAnswer, InboxQuestion, InboxRule } from '../../vocabulary.ts'
import type { Rejection } from '../import/plan.ts'
import { rivalsAmong, rivalsText } from '../thermal-survey/rivals.ts'
import { askAboutCopies } from './copies.ts'
import type { Gathered, InboxFiles } from './gather.ts'
import { nameKey } from './match.ts'
import { ask, type Query } from './place.ts'
import { plantMatcher } from './plant-matcher.ts'
import { rulesIn } from './rules.ts'
import { createSorter, type Item, type ScannedFile } from './sort.ts'
import { readingQuery, statedOf } from './stated.ts'

const MANIFESTS = 'manifests'

/** Decides what becomes of each file. It writes nothing. */
export function sortFolder(
  workspace: Workspace,
  gathered: Gathered,
  { answers, isGrowing }: InboxFiles & { answers: InboxAnswer[] },
) {
  const { files, timeOf } = gathered
  const rules = rulesIn(listRules(workspace), answers)
  const matchers = {
    others: plantMatcher(workspace, 'others', answers),
    thermal: plantMatcher(workspace, 'thermal', answers),
  }
  const sort = createSorter({ matchers, rules, answers })
  const manifests = readManifests(files, rules)
  const rejected: Rejection[] = [...manifests.rejected]
  const skipped: Rejection[] = []
  const items: Item[] = []
  for (const one of files) {
    const { file, path, scan } = one
    const { row, query, isRefused } = manifests.listings.get(path.toLowerCase()) ?? {}
    if (isRefused) continue
    if (scan.problem) rejected.push({ file, reason: scan.problem })
    if (scan.companion) skipped.push({ file, reason: scan.companion })
    const sorted = sort(one, row ?? { time: timeOf(one) })
    for (const item of query ? sorted : []) item.queries.push(query!)
    items.push(...sorted)
  }
  checkFilesExist(answers, files)
  askAboutCopies(workspace, items)

  /** A file that was sorted by hand is not asked about again. */
  function isStored({ of, part, asset, queries }: Item): boolean {
    const holders = holdersOf(workspace, of.scan.digest, part)
    if (queries.some(({ kind, newName }) => kind === 'unknown-asset' && newName)) return false
    return asset ? holders.includes(asset) : holders.length > 0
  }
  const states = Object.groupBy(items, (item) =>
    item.isIgnored
      ? 'ignored'
      : isStored(item)
        ? 'stored'
        : item.queries.length > 0
          ? 'waiting'
          : 'ready',
  )
  const { ready: placed = [], waiting = [], stored = [], ignored = [] } = states
  // A watched folder's pictures are a fixed camera's.
  if (!isGrowing) questionRivals(placed, answers)
  const ready = placed.filter(({ queries }) => queries.length === 0)
  waiting.push(...placed.filter(({ queries }) => queries.length > 0))
  const { notes } = manifests
  return { ready, waiting, stored, ignored, rejected, skipped, notes, matchers, rules }
}

export type SortedFolder = ReturnType<typeof sortFolder>

function questionRivals(items: Item[], answers: InboxAnswer[]): void {
  const vouched = new Set(
    answers.flatMap(({ file }) => (file?.trusts || file?.sensor ? file.files : [])),
  )
  const pictures = items
    .filter(({ kind, by, name }) => kind === 'picture' && by === 'pattern' && !vouched.has(name))
    .map((item) => ({ ...item, maxC: item.of.scan.records[0].maxC ?? null }))
  for (const own of Map.groupBy(
    pictures,
    ({ asset, sensors }) => `${asset}\n${sensors}`,
  ).values()) {
    const [rivals, [{ asset, sensors }]] = [rivalsAmong(own), own]
    const query = ask('conflict', rivalsText(rivals, asset!, sensors[0]))
    for (const { queries } of rivals)
      queries.push({ ...query, assets: [asset!], sources: ['path'] })
  }
}

function checkFilesExist(answers: InboxAnswer[], files: ScannedFile[]): void {
  const names = new Set(files.map(({ file }) => file))
  /** A record or a machine follows its file's name, in brackets. */
  const isKnown = (name: string) =>
    [name, ...[...name.matchAll(/ \(/g)].map(({ index }) => name.slice(0, index))].some((one) =>
      names.has(one),
    )
  const missing = answers.find(({ file }) => file && !file.files.some(isKnown))
  if (!missing) return
  throw new UserError(
    `"${missing.file!.files[0]}" is not among the files.`,
    'Name it as the inbox lists it, with its folders.',
  )
}

function readManifests(files: ScannedFile[], rules: InboxRule[]) {
  const listings = new Map<string, { row?: ManifestRow; query?: Query; isRefused?: boolean }>()
  const [rejected, notes]: [Rejection[], string[]] = [[], []]
  const { dateOrder } = statedOf(rules, MANIFESTS)
  for (const { file, path, scan } of files) {
    if (!scan.manifest) continue
    const isCertain = 'certain' in scan.manifest
    const manifest =
      'certain' in scan.manifest ? scan.manifest.certain : scan.manifest[dateOrder ?? 'day-first']
    const query = isCertain || dateOrder ? undefined : readingQuery(MANIFESTS, ['dateOrder'])
    const refuse = (listed: string, listedPath: string, reason: string) => {
      listings.set(listedPath.toLowerCase(), { isRefused: true })
      rejected.push({ file: listed, reason: `${file}: ${reason}` })
    }
    for (const row of manifest.rows) {
      const earlier = listings.get(row.path.toLowerCase())
      const agrees = (key: 'asset' | 'sensor') => earlier!.row?.[key] === row[key]
      if (!earlier) listings.set(row.path.toLowerCase(), { row, query })
      else if (!agrees('asset') || !agrees('sensor')) {
        refuse(
          row.file,
          row.path,
          'The file is listed twice, for different sensors. Remove one row.',
        )
      }
    }
    for (const { file: listed, reason } of manifest.rejected) {
      refuse(listed, resolve(dirname(path), listed.replaceAll('\\', '/')), reason)
    }
    notes.push(...manifest.notes)
  }
  return { listings, rejected, notes }
}

/** Files that one answer would settle are one question. Those about assets come first. */
export function questionsOn(
  waiting: (Pick<Item, 'name' | 'queries'> & Partial<Pick<Item, 'kind'>>)[],
): InboxQuestion[] {
  const asked = waiting.flatMap(({ name, kind, queries }) =>
    queries.map((query) => {
      const about = query.word ? nameKey(query.word) : query.reason
      return { name, kind, query, key: `${query.kind} ${about} ${query.lacks?.join()}` }
    }),
  )
  const taken = new Set<string>()
  return [...Map.groupBy(asked, ({ key }) => key).values()]
    .map((alike): InboxQuestion => {
      const [{ query }] = alike
      const assets = [...new Set(alike.flatMap((one) => one.query.assets))]
      // Two machines of one description must not become one asset.
      const isTaken = query.tag && taken.has(nameKey(query.newName!))
      const newName = isTaken ? `${query.newName} ${query.tag}` : query.newName
      if (query.tag) taken.add(nameKey(newName!))
      const whose = assets.length > 1 ? `${assets.length} assets have` : `"${assets[0]}" has`
      const reason =
        query.kind === 'unknown-sensor' ? `${whose} no sensor "${query.word}".` : query.reason
      return {
        ...query,
        reason,
        newName,
        assets,
        ...(alike.some(({ kind }) => kind === 'picture') && { hasPictures: true }),
        files: [...new Set(alike.map(({ name }) => name))],
      }
    })
    .sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind))
}

const ORDER: InboxQuestion['kind'][] = [
  'no-asset',
  'reading',
  'unknown-asset',
  'several-assets',
  'other-area',
  'conflict',
  'unknown-sensor',
  'no-sensor',
  'undated',
]
