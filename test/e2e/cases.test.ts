import { expect, test } from 'vitest'
import { casePlant, picture } from '../support/cases.ts'
import { writeFile } from '../support/write-files.ts'
import { app, button, launchForEachTest, panel, textOf } from './actions.ts'

launchForEachTest()

test('a case is written on, ordered, closed and reopened', async () => {
  const { page } = app
  const { machine } = casePlant(app.workspace)
  machine('Pump', undefined, { tag: 'P-1' })
  machine('Fan')
  await page.evaluate(() => (location.hash = '#/cases'))
  await page.reload()

  await page
    .getByLabel('List of work orders')
    .setInputFiles(writeFile('orders.csv', 'Tag;Work order\nP-1;0042\nP-9;7\n'))
  await textOf(page.getByRole('dialog')).toMatch(/Updated 1 case.*3 No asset has .*1 Pump 0042/)
  await button('Done').click()
  await page.getByLabel('Search the cases').fill('0042')
  await textOf(page.getByRole('table', { name: 'Cases' })).not.toMatch(/Fan/)
  await page.getByRole('link', { name: 'Case 1' }).click()

  await page.getByLabel('Your diagnosis').fill('Worn <b>impeller</b>')
  await page.keyboard.press('Control+Enter')
  await textOf(panel('History')).toMatch(/Diagnosis: Worn <b>impeller<\/b>.*Work order: 0042/)
  await page
    .getByLabel('Photograph files')
    .setInputFiles(writeFile('impeller.png', Buffer.from(picture(), 'base64')))
  await panel('Photographs')
    .getByRole('img', { name: /^Photograph of/ })
    .waitFor()

  await button('Close…').click()
  await page.getByLabel('Fault', { exact: true }).fill('Unbalance')
  await page.getByRole('checkbox', { name: 'It has been repaired' }).click()
  await button('Close the case').click()
  await textOf(panel('The problem')).toMatch(/Moderate.*to be measured.*Confirmed: Unbalance/)
  await button('Reopen…').click()
  await button('Take it back').click()
  await textOf(panel('The problem')).toMatch(/Status Work ordered/)
  expect(await page.getByLabel('Your diagnosis').inputValue()).toBe('Worn <b>impeller</b>')
})
