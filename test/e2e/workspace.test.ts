import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { steady, storeHistory } from '../support/histories.ts'
import { scratchFolder } from '../support/scratch.ts'
import { button, textOf } from './actions.ts'
import { launch } from './launch.ts'

async function open(workspace) {
  const app = await launch({ workspace })
  onTestFinished(app.close)
  app.page.setDefaultTimeout(120_000)
  return { ...app, assets: app.page.getByRole('navigation', { name: 'Assets' }) }
}

async function restore({ page, choose }, file) {
  await choose(button('Restore…', page), file)
  await button('Replace the workspace', page).click()
  await page.getByText(/^Restored\. What was here before is kept in/).waitFor()
}

test('a backup undoes a later change, and mends a workspace that cannot be opened', async () => {
  const [workspace, backups, damaged] = [scratchFolder(), scratchFolder(), scratchFolder()]
  storeHistory(workspace, steady(8, 1), { name: 'Fan' })
  const app = await open(workspace)
  await app.page.getByRole('link', { name: 'Workspace' }).click()
  await app.choose(button('Back up…', app.page), backups)
  await app.page.getByText(/^Saved .*\.mwbackup/).waitFor()
  const backup = join(backups, readdirSync(backups)[0])

  const stored = openWorkspace(workspace)
  stored
    .sql('UPDATE waveform_samples SET samples = zeroblob(length(samples)) WHERE rowid = 1')
    .run()
  stored.close()
  await app.choose(button('Back up…', app.page), scratchFolder())
  await app.page.getByText(/Keep your earlier backups.*waveform of .* is damaged/).waitFor()

  storeHistory(workspace, steady(8, 1), { name: 'Pump' })
  await textOf(app.assets).toMatch(/Pump/)
  await restore(app, backup)
  await textOf(app.assets).toBe('Fan Normal')
  expect(app.errors).toEqual([])

  writeFileSync(join(damaged, 'millwright.db'), 'Not a database. '.repeat(1000))
  const other = await open(damaged)
  await button('Backups and the log', other.page).click()
  await restore(other, backup)
  await textOf(other.assets).toBe('Fan Normal')
})
