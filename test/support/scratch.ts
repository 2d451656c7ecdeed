import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

const folders = []
process.once('exit', removeScratchFolders)

/** A new empty folder, removed when the test file or the script ends. */
export function scratchFolder() {
  folders.push(mkdtempSync(join(tmpdir(), 'millwright-test-')))
  return folders.at(-1)
}

export function removeScratchFolders() {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true })
}
