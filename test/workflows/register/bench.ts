import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { findAsset, listAssets } from '../../../src-main/history/assets.ts'
import { openWorkspace } from '../../../src-main/history/workspace.ts'
import { entryOf } from '../../../src-main/workflows/register/entry.ts'
import { exportRegister } from '../../../src-main/workflows/register/export.ts'
import { importRegister } from '../../../src-main/workflows/register/import.ts'
import { scratchFolder } from '../../support/scratch.ts'

/** An empty workspace, with the register's work done in the test's own process. */
export function registerBench() {
  const folder = scratchFolder()
  const workspace = openWorkspace(folder)
  onTestFinished(workspace.close)
  const context = { workspace, progress() {} }
  return {
    workspace,
    context,
    load(content, options = {}) {
      const path = join(folder, 'register')
      writeFileSync(path, Array.isArray(content) ? content.join('\n') : content)
      return importRegister(context, { path, ...options })
    },
    exported: async (format, example = false) =>
      Buffer.from((await exportRegister(context, { format, example })).bytes, 'base64'),
    idOf: (name) => findAsset(workspace, name).id,
    entry: (name) => entryOf(workspace, findAsset(workspace, name)),
    plant: () => listAssets(workspace).map((asset) => entryOf(workspace, asset)),
    empty: () => workspace.sql('DELETE FROM assets').run(),
  }
}
