import { expect, test } from 'vitest'
import { ensureAsset, updateAsset } from '../../src-main/history/assets.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { LOGGED_MACHINES } from '../../src-main/acquisition/plant/logs.ts'
import { range } from '../../src-main/signal/statistics.ts'
import { storeLogged } from '../../src-main/workflows/simulated-plant/readings.ts'
import { app, button, launchForEachTest, openView, panel, textOf } from './actions.ts'

launchForEachTest()

test('a machine is found in the tree by keyboard, drawn, and removed with the simulated plant', async () => {
  const { page } = app
  await button('Explore a simulated plant').waitFor()
  const workspace = openWorkspace(app.workspace)
  workspace.transaction(() => {
    for (const at of range(120)) {
      const { id } = ensureAsset(workspace, `Pump ${at + 1}`, false)
      updateAsset(workspace, id, { area: 'Works / Line 2', tag: `00${at + 1}` })
    }
    storeLogged(workspace, { ...LOGGED_MACHINES[0], days: 40 }, { seed: 1, now: Date.now() })
  })
  workspace.close()
  await page.reload()

  const tree = page.getByRole('tree')
  const item = (name) => tree.getByRole('treeitem', { name })
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  await item('Simulated plant, 1 asset, at worst Moderate').waitFor()
  expect(await item('Works, 120 assets, not all known').getAttribute('aria-expanded')).toBe('false')

  await tree.focus()
  await press('End', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'End', 'Enter')
  await textOf(page.getByRole('heading', { level: 1 })).toBe('Pump 120')
  await page.getByText('To see the machine drawn').waitFor()
  expect(await tree.getByRole('treeitem').count()).toBeLessThan(45)

  await page.keyboard.type('sim-k-120')
  await press('Enter', 'Escape')
  await textOf(tree.getByRole('treeitem', { selected: true })).toMatch(
    /^SIM Induced draught fan Moderate/,
  )
  await page.getByRole('img', { name: 'Motor, belt, fan' }).waitFor()
  await textOf(panel('Machine').getByRole('group', { name: 'Fan, free end' })).toBe(
    'F2H Moderate F2V Not read',
  )
  await button('M2H Normal').click()
  await panel('Trend at M2H').waitFor()

  await openView('Plant overview')
  await textOf(page.getByRole('row').nth(1)).toMatch(/^Moderate Simulated data .* SIM-K-120 High/)
  await button('Remove the simulated plant…').click()
  await button('Remove it').click()
  await button('Explore a simulated plant').waitFor()
  await page.getByText('120 assets, worst first').waitFor()
})
