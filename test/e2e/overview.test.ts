import { test } from 'vitest'
import { steady, storeHistory } from '../support/histories.ts'
import { app, button, launchForEachTest, openView, panel, textOf } from './actions.ts'

launchForEachTest()

test('a fault is found, overruled and repaired, and its asset deleted and brought back', async () => {
  const { page } = app
  await openView('Workspace')
  const folder = page.locator('h1 + span')
  await textOf(folder).toMatch(/millwright/)
  const store = async (specs, settings) => storeHistory(await folder.innerText(), specs, settings)
  await store(steady(20, 1), { name: 'Fan', area: 'Kiln' })
  await store(steady(20, 1), { name: 'Blower', area: 'Boiler' })
  await store([steady(20, 1), steady(3, 3)].flat(), { name: 'Mill', area: 'Kiln' })
  await store([steady(20, 1), steady(3, 7)].flat(), { name: 'Pump', area: 'Boiler' })

  await openView('Plant overview')
  const table = page.getByRole('table', { name: 'Assets, worst first' })
  await textOf(table).toMatch(
    /Fault Pump Boiler .* Now: at fault .* Moderate Mill Kiln .* Normal Blower Boiler/,
  )
  await page.getByLabel('Search').fill('boiler')
  await textOf(table).not.toMatch(/Fan/)

  await table.getByRole('link', { name: 'Pump' }).click()
  await button('Overrule…').click()
  await page.getByLabel('Your level').selectOption('Mild')
  await page.getByLabel('Why').fill('<b>Loose</b> guard')
  await button('Overrule').click()
  await textOf(page.getByRole('article')).toMatch(/Mild overruled .*<b>Loose<\/b> guard/)
  await textOf(page.getByRole('navigation', { name: 'Assets' })).toMatch(/Pump Mild overruled/)

  await button('Record work…').click()
  await page.getByLabel('Note').fill('Bearing replaced')
  await button('Save').click()
  await textOf(page.getByRole('article')).toMatch(
    /^Fault Measure the running machine.* not been measured since the repair/,
  )
  await textOf(page.getByLabel('Maintenance events')).toBe('Repair')

  await button('Delete this asset…').click()
  await button('Delete it').click()
  await textOf(panel('Deleted assets')).toMatch(/Pump 23 measurements/)
  await button('Bring back Pump').click()
  await textOf(table).toMatch(/Fault Pump .* Due to be measured/)
})
