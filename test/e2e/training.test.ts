import { expect, test } from 'vitest'
import {
  app,
  button,
  cluster,
  importRecordings,
  launchForEachTest,
  openView,
  panel,
  textOf,
} from './actions.ts'
import { LIFE, writeRecordings } from './recordings.ts'

launchForEachTest()

test('training explains what it lacks, and can be cancelled from elsewhere after a reload', async () => {
  const { page } = app
  await importRecordings('Fan', writeRecordings(LIFE))
  await button('Label the measurements').click()
  await openView('Train')
  await textOf(panel('Train a model')).toContain('No measurement of "Fan" has a level yet.')
  expect(await button('Train').isDisabled()).toBe(true)

  await openView('Go to Label')
  await cluster()
  await openView('Train')
  await page.getByText('Advanced').click()
  await page.getByLabel('Epochs').fill('1000')
  await page.getByRole('checkbox', { name: 'Five-fold' }).click()
  await button('Train').click()
  await panel('Work in progress').waitFor()

  await openView('Plant overview')
  await page.reload()
  await button('Cancel', panel('Work in progress')).click()
  await panel('Work in progress').waitFor({ state: 'detached' })
  await page.getByRole('table').getByRole('link').click()
  await openView('Next: train a model')
  await textOf(panel('Past runs')).toContain('Cancelled')
  expect(await page.getByRole('alert').count()).toBe(0)
})
