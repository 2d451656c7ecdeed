import { askDrops, bridge, CallFailed } from '../api/client.ts'
import type { Sources } from '../api/types.ts'
import type { Dropped } from './dropping.ts'

export type Chosen = Omit<Sources, 'reading'>

/** A browser opens six connections to a server, and other calls need some. */
const SENT_AT_ONCE = 3

interface Found {
  /** Those of its folders, then its own. */
  names: string[]
  file: File
}

/** The id of the drop in each folder of copies. */
const drops = new Map<string, string>()

/** Where Millwright can read what was dropped: in place on the desktop, or else in a copy. */
export async function locateDropped(
  dropped: Dropped[],
  signal: AbortSignal,
  onShare: (share: number) => void,
): Promise<Chosen> {
  if (bridge) return { paths: dropped.map(({ file }) => bridge!.pathOf(file) || notOnDisk(file)) }
  const found = await Promise.all(
    dropped.map(({ file, entry }) => (entry ? filesUnder(entry) : [{ names: [file.name], file }])),
  )
  const { id, folder } = (await askDrops([], { method: 'POST' })) as { id: string; folder: string }
  drops.set(folder, id)
  try {
    await send(id, found.flat(), signal, onShare)
  } catch (error) {
    discardCopy(folder)
    throw error
  }
  return { base: folder, paths: dropped.map(({ file }) => file.name) }
}

/** If this fails, the copy still goes when Millwright ends. */
export function discardCopy(folder: string): void {
  askDrops([drops.get(folder)!], { method: 'DELETE' }).catch(() => {})
  drops.delete(folder)
}

async function send(
  id: string,
  files: Found[],
  signal: AbortSignal,
  onShare: (share: number) => void,
) {
  const total = files.reduce((sum, { file }) => sum + file.size, 0)
  const queue = files.values()
  let sent = 0
  async function sendInTurn() {
    for (const { names, file } of queue) {
      await askDrops([id, ...names], { method: 'PUT', body: file, signal })
      onShare((sent += file.size) / (total || 1))
    }
  }
  const outcomes = await Promise.allSettled(Array.from({ length: SENT_AT_ONCE }, sendInTurn))
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason
}

async function filesUnder(entry: FileSystemEntry): Promise<Found[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle),
    )
    return [{ names: entry.fullPath.split('/').slice(1), file }]
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader()
  const found: Found[][] = []
  // A folder gives its entries a hundred at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...settle) =>
      reader.readEntries(...settle),
    )
    if (entries.length === 0) return found.flat()
    found.push(...(await Promise.all(entries.map(filesUnder))))
  }
}

function notOnDisk({ name }: File): never {
  const [reason, remedy] = [`“${name}” is not a file on a disk.`, 'Save it, and then drop it.']
  throw new CallFailed({ reason, remedy, cancelled: false })
}
