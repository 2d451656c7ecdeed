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
  await page.getByRole('table').getByRole('link', { name: 'Fan', exact: true }).click()
  await openView('Next: train a model')
  await textOf(panel('Past runs')).toContain('Cancelled')
  expect(await page.getByRole('alert').count()).toBe(0)
})

test('a model is shared with a machine that has no labels, looked inside, and compared', async () => {
  const { page } = app
  const life = [1, 10].flatMap((wear) => Array(20).fill(wear))
  for (const name of ['Pump A', 'Pump B']) {
    await importRecordings(name, writeRecordings(life))
    await button('Label the measurements').click()
    await cluster()
  }
  await openView('Train')
  await page.getByText('Experiments', { exact: true }).click()
  await page.getByText('Advanced').click()
  await page.getByLabel('Folds').fill('2')
  await page.getByLabel('Epochs').fill('3')
  await textOf(panel('Run an experiment')).toContain('This takes a while: it trains 6 networks')
  await button('Run').click()
  await panel('Past experiments').waitFor()
  await textOf(panel('Adam, SGD and Adadelta')).toMatch(/Adam .*%.* SGD .*%.* Adadelta .*%/)

  await importRecordings('Pump C', writeRecordings([1, 10]))
  await button('Label the measurements').click()
  await openView('Train')
  await page.getByText('Share with like machines').click()
  for (const name of ['Pump A', 'Pump B']) await page.getByRole('checkbox', { name }).click()
  await page.getByText('Advanced').click()
  await page.getByLabel('Epochs').fill('3')
  await button('Train for 3 machines').click()
  await panel('How good the level model is').waitFor()
  await textOf(page.getByRole('alert')).toContain('never tested on this machine')
  await textOf(panel('Accuracy on each machine, learned from the others only')).toMatch(
    /Pump C \(this one\) no labels 0 Never tested Pump A .*%.* Pump B .*%/,
  )

  await page.getByText('Look inside').click()
  await page.getByRole('img', { name: 'GADF of drive end' }).waitFor()
  await textOf(panel('How much each sensor moved the answer')).toMatch(/drive end.*\+[\d.]+ points/)
})

test('a model that was tested on a few measurements shows no percentage', async () => {
  const { page } = app
  await importRecordings('Pump', writeRecordings([1, 10].flatMap((wear) => Array(12).fill(wear))))
  await button('Label the measurements').click()
  await cluster()
  await openView('Train')
  await page.getByText('Advanced').click()
  await page.getByLabel('Epochs').fill('3')
  await button('Train').click()
  await page.getByText('Look inside', { exact: true }).click()
  await panel('How much each sensor moved the answer').waitFor()
  await page.getByText('Model', { exact: true }).first().click()
  const result = textOf(panel('How good the level model is'))
  await result.toMatch(/^[^%]*Cannot be scored yet[^%]*Label about \d+ more[^%]*$/)
  await textOf(panel('Past runs')).toMatch(/cannot be scored yet.*3 epochs · seed 1/)
  await textOf(panel('What it called each tested measurement')).toMatch(/^[^%]*\d of \d[^%]*$/)
})
