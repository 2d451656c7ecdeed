import { statSync } from 'node:fs'
import { opendir } from 'node:fs/promises'
import { compareNaturally, listFiles } from '../formats/list-files.ts'
import { findAsset } from '../history/assets.ts'
import { storedFiles } from '../history/replay.ts'
import type { FolderSettings } from '../vocabulary.ts'
import { Outage, type Driver, type Link } from './driver.ts'
import type { Surroundings } from './source.ts'

/** The folder is polled, since network shares give no reliable notice of changes. */
const POLL_MS = 1000
/** Looking through a large folder takes at most one part in this many of the time. */
const REST_RATIO = 20

/** What writers call a file until it is complete. */
const UNFINISHED = /(\.(tmp|temp|part|partial|filepart|crdownload|lock|tdms_index)|~)$/i

/** A logger may write one name over and over, so the newest files are read again at a start. */
const READ_AGAIN = 20

/** A file that cannot be read may only be locked, so it is tried this many times. */
const TRIES = 3

interface Seen {
  /** Changes whenever the file does. */
  stamp: string
  modified: number
  since: number
  triesLeft: number
}

export function folderDriver(settings: FolderSettings, surroundings: Surroundings): Driver {
  const { path: folder, reading, settleSeconds } = settings
  const { readFile, workspace, asset } = surroundings
  if (!readFile) throw new TypeError('A watched folder needs a reader.')
  let files: Map<string, Seen> | undefined

  function look(now: number) {
    const found = new Map<string, Seen>()
    for (const { path } of listFiles([folder])) {
      const state = UNFINISHED.test(path) ? null : stateOf(path)
      if (!state) continue
      const before = files?.get(path)
      const fresh = { ...state, since: now, triesLeft: TRIES }
      found.set(path, before?.stamp === state.stamp ? before : fresh)
    }
    if (!files) passOverStored(found)
    return (files = found)
  }

  function passOverStored(found: Map<string, Seen>) {
    const id = workspace && asset ? findAsset(workspace, asset)?.id : undefined
    if (!workspace || id === undefined) return
    const stored = storedFiles(workspace, id)
    const known = inOrder([...found].filter(([path]) => stored.has(path)))
    for (const [, seen] of known.slice(0, -READ_AGAIN)) seen.triesLeft = 0
  }

  const take = async (link: Link, path: string, seen: Seen) => {
    const [read] = await Promise.allSettled([(async () => readFile(path, reading))()])
    if (stateOf(path)?.stamp !== seen.stamp) return
    if (read.status === 'rejected') {
      seen.since = link.now()
      if (--seen.triesLeft === 0) await link.skip(path, read.reason)
      return
    }
    await link.record(read.value, path, Math.round(seen.modified))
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
      const restMs = Math.min(60_000, Math.max(POLL_MS, REST_RATIO * (link.now() - began)))
      for (const [path, seen] of inOrder(complete)) await take(link, path, seen)
      await link.wait(restMs)
      await checkFolder(folder)
    }
  }

  return { run, patient: true }
}

const inOrder = (files: [string, Seen][]) =>
  files.sort(
    ([a, first], [b, second]) => first.modified - second.modified || compareNaturally(a, b),
  )

/** Null for what has gone, is no file, or has had nothing written to it yet. */
function stateOf(path: string) {
  try {
    const stats = statSync(path)
    if (!stats.isFile() || stats.size === 0) return null
    return { stamp: `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`, modified: stats.mtimeMs }
  } catch {
    return null
  }
}

async function checkFolder(folder: string) {
  try {
    await (await opendir(folder)).close()
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    throw code === 'EACCES' || code === 'EPERM'
      ? new Outage('permission', `You may not read ${folder}.`, 'Ask for the right to read it.')
      : new Outage('unreachable', `There is no folder ${folder}.`, 'Check the path and its drive.')
  }
}
