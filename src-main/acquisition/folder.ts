import { statSync } from 'node:fs'
import { opendir } from 'node:fs/promises'
import { compareNaturally, listFiles } from '../formats/list-files.ts'
import { findAsset } from '../history/assets.ts'
import { storedFiles, storedRowTimes } from '../history/replay.ts'
import { CLOCK_AHEAD_MS, isUnsetClock, type FolderSettings } from '../vocabulary.ts'
import { Outage, type Driver, type Link } from './driver.ts'
import type { LogRow, Surroundings } from './source.ts'

/** The folder is polled, since network shares give no reliable notice of changes. */
const POLL_MS = 1000
/** Looking through a large folder takes at most one part in this many of the time. */
const REST_RATIO = 20

/** What writers call a file until it is complete. */
const UNFINISHED = /(\.(tmp|temp|part|partial|filepart|crdownload|lock|tdms_index)|~)$/i

/** A logger may write one name over and over, so the newest files are read again at a start. */
const READ_AGAIN = 20

/** A file that cannot be read may only be locked, so it is tried this many times. */
export const TRIES = 3

interface Seen {
  /** Changes whenever the file does. */
  stamp: string
  modified: number
  since: number
  triesLeft: number
  /** Of a log: the times of the rows that have been taken, by series. */
  taken?: Map<string, Set<number>>
}

export function folderDriver(settings: FolderSettings, surroundings: Surroundings): Driver {
  const { path: folder, reading, settleSeconds } = settings
  const { readFile, workspace, asset } = surroundings
  if (!readFile) throw new TypeError('A watched folder needs a reader.')
  let files: Map<string, Seen> | undefined

  function look(now: number) {
    const found = new Map<string, Seen>()
    for (const [path, state] of finishedFiles(folder)) {
      const before = files?.get(path)
      const fresh = { ...state, since: now, triesLeft: TRIES, taken: before?.taken }
      found.set(path, before?.stamp === state.stamp ? before : fresh)
    }
    if (!files) passOverStored(found)
    return (files = found)
  }

  const assetId = () => (workspace && asset ? findAsset(workspace, asset)?.id : undefined)

  function rowTimesOf(path: string): number[] {
    const id = assetId()
    return id === undefined ? [] : storedRowTimes(workspace!, id, path)
  }

  function passOverStored(found: Map<string, Seen>) {
    const id = assetId()
    if (id === undefined) return
    const stored = storedFiles(workspace!, id)
    const known = inOrder([...found].filter(([path]) => stored.has(path)))
    for (const [path, seen] of known.slice(0, -READ_AGAIN)) {
      const hasGrown = seen.modified > (rowTimesOf(path).at(-1) ?? Infinity) + CLOCK_AHEAD_MS
      if (!hasGrown) seen.triesLeft = 0
    }
  }

  /** A log grows, so only the rows that it has gained are taken. */
  async function takeRows(link: Link, path: string, seen: Seen, rows: LogRow[]) {
    const now = link.now()
    const isMisdated = ({ time }: LogRow) => isUnsetClock(time) || time > now + CLOCK_AHEAD_MS
    // Misdated rows get their time of arrival, so they come last.
    rows.sort((a, b) => Number(isMisdated(a)) - Number(isMisdated(b)) || a.time - b.time)
    const taken = (seen.taken ??= takenEarlier(rows, rowTimesOf(path), seen.modified, isMisdated))
    for (const { time, series, capture } of rows) {
      if (taken.get(series)?.has(time)) continue
      await link.record(capture(), path)
      taken.set(series, (taken.get(series) ?? new Set<number>()).add(time))
    }
  }

  const take = async (link: Link, path: string, seen: Seen) => {
    const [read] = await Promise.allSettled([readFile(path, reading)])
    if (stateOf(path)?.stamp !== seen.stamp) return
    if (read.status === 'rejected') {
      seen.since = link.now()
      if (--seen.triesLeft === 0) await link.skip(path, read.reason, Math.round(seen.modified))
      return
    }
    if (Array.isArray(read.value)) await takeRows(link, path, seen, read.value)
    else await link.record(read.value, path, Math.round(seen.modified))
    seen.triesLeft = 0
  }

  async function run(link: Link) {
    await checkFolder(folder)
    await link.connected(folder)
    for (;;) {
      const began = link.now()
      const complete = [...look(began)].filter(
        ([, { since, triesLeft }]) => triesLeft > 0 && began - since >= 1000 * settleSeconds,
      )
      const restMs = restAfter(link.now() - began)
      for (const [path, seen] of inOrder(complete)) await take(link, path, seen)
      await link.wait(restMs)
      await checkFolder(folder)
    }
  }

  return { run, patient: true }
}

/**
 * The rows that an earlier run took. The latest is offered again, since only some of its sensors
 * may be stored. Misdated rows cannot be told from stored ones, so at most the last is new.
 */
function takenEarlier(
  rows: LogRow[],
  storedTimes: number[],
  modified: number,
  isMisdated: (row: LogRow) => boolean,
): Map<string, Set<number>> {
  const latest = storedTimes.at(-1)
  if (latest === undefined) return new Map()
  const stored = new Set(storedTimes.filter((time) => time < latest))
  return new Map(
    [...Map.groupBy(rows, ({ series }) => series)].map(([series, own]) => {
      const misdated = own.filter(isMisdated).slice(0, modified > latest ? -1 : undefined)
      const old = [...own.filter(({ time }) => stored.has(time)), ...misdated]
      return [series, new Set(old.map(({ time }) => time))]
    }),
  )
}

const inOrder = (files: [string, Seen][]) =>
  files.sort(
    ([a, first], [b, second]) => first.modified - second.modified || compareNaturally(a, b),
  )

/** How long to wait after a look that took so long. */
export const restAfter = (ms: number) => Math.min(60_000, Math.max(POLL_MS, REST_RATIO * ms))

export const isUnfinished = (path: string) => UNFINISHED.test(path)

export function* finishedFiles(folder: string) {
  for (const { path } of listFiles([folder])) {
    const state = isUnfinished(path) ? null : stateOf(path)
    if (state) yield [path, state] as const
  }
}

/** Null for what has gone, is no file, or has had nothing written to it yet. */
export function stateOf(path: string) {
  try {
    const stats = statSync(path)
    if (!stats.isFile() || stats.size === 0) return null
    return { stamp: `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`, modified: stats.mtimeMs }
  } catch {
    return null
  }
}

export async function checkFolder(folder: string) {
  try {
    await (await opendir(folder)).close()
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    throw code === 'EACCES' || code === 'EPERM'
      ? new Outage('permission', `You may not read ${folder}.`, 'Ask for the right to read it.')
      : new Outage('unreachable', `There is no folder ${folder}.`, 'Check the path and its drive.')
  }
}
