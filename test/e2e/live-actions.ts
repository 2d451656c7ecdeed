import { ensureAsset } from '../../src-main/history/assets.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'

/** From an empty asset to live signals. `fields` are by label; an object is a list's choice. */
export async function openLive({ page, workspace: folder }, source, fields = {}) {
  const workspace = openWorkspace(folder)
  const { id } = ensureAsset(workspace, 'Pump 3', false)
  workspace.close()
  page.setDefaultTimeout(120_000)
  await page.evaluate((hash) => (location.hash = hash), `#/live/${id}`)
  await page.reload()
  await page.getByRole('main').getByRole('button', { name: source }).click()
  for (const [label, value] of Object.entries(fields)) {
    const field = page.getByRole('dialog').getByLabel(label, { exact: true })
    await (typeof value === 'string' ? field.fill(value) : field.selectOption(value))
  }
  await page.getByRole('button', { name: 'Save and connect' }).click()
  await page.getByRole('img', { name: 'Waveforms' }).waitFor()
}
