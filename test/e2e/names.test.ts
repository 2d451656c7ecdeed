import { expect, test } from 'vitest'
import { app, button, importRecordings, launchForEachTest, openView, textOf } from './actions.ts'
import { writeRecordings } from './recordings.ts'

launchForEachTest()

test('names that look like markup stay text', async () => {
  const { page } = app
  const name = '<img src=x onerror=alert(1)> {{ 6 * 7 }} <b>"A/B"</b>'
  await importRecordings(name, writeRecordings([1, 1, 1]))
  await button('Label the measurements').click()
  await textOf(page.getByRole('heading', { level: 1 })).toBe(name)

  await page.getByRole('group', { name: /^Trend/ }).press('End')
  await page.getByLabel('Condition').fill(name)
  await button('Set condition').click()
  await button(`Undo: Setting 1 measurement to ${name}`).waitFor()
  expect(await page.locator('img[src=x], b').count()).toBe(0)

  await openView('Report')
  expect((await app.saved(button('Export CSV'))).name).toMatch(/^[^<>"/]+\.csv$/)
  await openView('Plant overview')
  await textOf(page.getByRole('table')).toContain(`${name} ${name}`)
  expect(await page.locator('img[src=x], b').count()).toBe(0)
})
