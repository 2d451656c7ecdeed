import { dirname, relative, resolve } from 'node:path'
import { isUnfinished, stateOf } from '../../acquisition/folder.ts'
import { notedTimes } from '../../formats/companions.ts'
import { listFiles } from '../../formats/list-files.ts'
import type { Manifest } from '../../formats/manifest.ts'
import { UserError } from '../../user-error.ts'
import type { JobRunner } from '../jobs/runner.ts'
import type { Scan } from './scan.ts'
import type { ScannedFile } from './sort.ts'

/** Several months of a large plant. Sorting more would keep the screens waiting. */
export const MOST_FILES = 20_000

export interface InboxFiles {
  paths: string[]
  /** The folder that they are named from, if not the one that holds the first. */
  base?: string
  /** More may be on their way, so a manifest's missing files are no failure. */
  isGrowing?: boolean
}

/** Each answer sorts the files afresh, and only those that have changed are read again. */
const scans = new Map<string, { stamp: string; scan: Scan }>()

export const forgetScan = (path: string) => void scans.delete(path)

/** Lists the files, with any others that their manifests name, and what each says of itself. */
export async function gatherFiles(jobs: JobRunner, { paths, base, isGrowing }: InboxFiles) {
  const root = base ?? dirname(resolve(paths[0]))
  const listed = listFiles(paths, base).map(({ path }) => path)
  const files = await scanned([...new Set(listed)].filter((path) => !isUnfinished(path)))
  const known = new Set(files.map(({ path }) => path.toLowerCase()))
  const named = files
    .flatMap(({ scan }) => manifestsOf(scan)[0]?.rows ?? [])
    .map(({ path }) => path)
  const others = [...new Set(named)].filter((path) => !known.has(path.toLowerCase()))
  if (!isGrowing) files.push(...(await scanned(others)))
  const timeOf = notedTimes(files)
  return { root, files, timeOf }

  async function scanned(wanted: string[]): Promise<ScannedFile[]> {
    if (wanted.length > MOST_FILES) {
      throw new UserError(
        `There are ${wanted.length} files, and the inbox sorts up to ${MOST_FILES} at a time.`,
        'Choose a part of the folder.',
      )
    }
    const states = wanted.map((path) => {
      const stamp = stateOf(path)?.stamp ?? ''
      const earlier = scans.get(path)
      return { path, stamp, scan: stamp && earlier?.stamp === stamp ? earlier.scan : undefined }
    })
    const fresh = states.filter(({ scan }) => !scan)
    if (fresh.length > 0) {
      const read = await jobs.run('scanInbox', { paths: fresh.map(({ path }) => path) })
      if (scans.size > 2 * MOST_FILES) scans.clear()
      fresh.forEach((state, at) => scans.set(state.path, Object.assign(state, { scan: read[at] })))
    }
    return states.map(({ path, stamp, scan }) => ({
      file: relative(root, path).replaceAll('\\', '/'),
      path,
      stamp,
      scan: scan!,
    }))
  }
}

export type Gathered = Awaited<ReturnType<typeof gatherFiles>>

const manifestsOf = ({ manifest }: Scan): Manifest[] => Object.values(manifest ?? {})
