import { expect, test } from 'vitest'
import { simulateMachine } from '../../src-main/acquisition/plant/route.ts'
import { csvText, writeFile } from '../support/write-files.ts'
import { app, button, launchForEachTest, openView, panel, textOf } from './actions.ts'
import { writeRoute } from './route-files.ts'

launchForEachTest()

const DAY_MS = 86_400_000

const verdict = () => app.page.getByRole('article')
const dialog = () => app.page.getByRole('dialog')
const limits = () => app.page.getByRole('list', { name: 'Baseline and limits' })
const cell = (name) => panel('Sensors').getByRole('button', { name: new RegExp(`^${name}:`) })

async function importInto(asset, choice, path) {
  await openView('Import')
  await app.page.getByLabel('Asset name').fill(asset)
  await app.choose(button(choice), path)
  await app.page.getByRole('button', { name: /^Import \d+ / }).click()
  await button('See the verdict').click()
}

/** A velocity a day, up to yesterday. */
function writeLog(velocities) {
  const timeOf = (_, at) => new Date(Date.now() - (velocities.length - at) * DAY_MS).toISOString()
  return writeFile('log.csv', csvText({ Time: velocities.map(timeOf), 'Fan (mm/s)': velocities }))
}

async function setLimits(values) {
  await button('Edit limits…').click()
  for (const [at, level] of ['Mild', 'Moderate', 'Fault'].entries()) {
    await dialog().getByLabel(`${level} above`).fill(values[at])
  }
  await button('Save').click()
}

test('a route’s manifest leads to the right sensor’s trend, whose limits can be edited', async () => {
  const { page } = app
  const machine = simulateMachine({ seed: 1, index: 5, fault: 'unbalance' })
  const dead = { sensor: 'motor NDE axial', from: 9 }
  await importInto('Pump 6', 'Manifest…', writeRoute(machine, 12, { dead }))

  await textOf(verdict()).toMatch(/^Fault 1 failed sensor .* Unbalance at /)
  expect((await verdict().innerText()).match(/balance it/g)).toHaveLength(1)
  const trend = page.getByRole('img', { name: /^Trend of Velocity at / })
  const sensor = (await trend.getAttribute('aria-label')).replace('Trend of Velocity at ', '')
  expect(machine.defect.sensors).toContain(sensor)
  expect(await cell(`Velocity at ${sensor}`).getAttribute('aria-label')).toMatch(/mm\/s, Fault$/)
  await textOf(limits()).toMatch(/^Baseline [\d.]+ mm\/s .* Fault above [\d.]+ mm\/s$/)
  await textOf(panel('Sensors')).toMatch(/motor NDE axial Failed .* Gives no signal/)
  expect(await panel('Sensors').getByRole('rowheader').count()).toBe(12)
  const table = await panel('Sensors').getByRole('table').boundingBox()
  expect(table.x + table.width).toBeLessThan(1366)
  expect(table.y + table.height).toBeLessThan(768)

  await cell('Velocity at motor NDE horizontal').click()
  for (const key of ['ArrowDown', 'ArrowRight']) await page.keyboard.press(key)
  await page.getByRole('img', { name: 'Trend of Acceleration at motor NDE vertical' }).waitFor()
  const edited = () => cell('Acceleration at motor NDE vertical').getAttribute('aria-label')
  expect(await edited()).toMatch(/g, Normal$/)

  await setLimits(['0.02', '0.01', ''])
  await page.getByText('The limits 0.02, 0.01 do not ascend.').waitFor()
  await dialog().getByLabel('Mild above').fill('')
  await button('Save').click()
  await textOf(limits()).toMatch(/Mild above – Moderate above 0.01 g Fault above –$/)
  await expect.poll(edited, { timeout: 20_000 }).toMatch(/g, Moderate, by your limits$/)
  await textOf(panel('Sensors')).toMatch(/motor NDE vertical Moderate/)
  await button('Edit limits…').click()
  await page.getByRole('checkbox', { name: 'Go back to the automatic limits' }).click()
  await button('Save').click()
  await expect.poll(edited, { timeout: 20_000 }).toMatch(/g, Normal$/)

  await page.getByRole('group', { name: /^Readings/ }).focus()
  for (const key of ['Home', 'ArrowRight', 'ArrowRight', 'Enter']) await page.keyboard.press(key)
  await textOf(page.getByLabel('Sensor', { exact: true }).locator(':checked')).toMatch(
    /motor NDE vertical/,
  )
  expect(await page.getByLabel('Place in the history').inputValue()).toBe('3')

  await openView('Plant overview')
  await textOf(page.getByRole('group', { name: 'Show only' })).toMatch(/1 Failed sensor/)
  await button('Work list…').click()
  await page.getByLabel('Format').selectOption('CSV')
  const { name, bytes } = await app.saved(button('Save'))
  expect(name).toBe('Work list.csv')
  expect(bytes.toString()).toMatch(/Fault,unbalance.*\n.*motor NDE axial.*gives no signal/s)

  await page.getByRole('table').getByRole('link', { name: 'Pump 6' }).click()
  await button('Sensor removed…').click()
  await button('Close the case').click()
  await textOf(verdict()).not.toMatch(/failed sensor/)
})

test('a false alarm is closed, unless a limit is still exceeded', async () => {
  const { page } = app
  const velocities = Array.from({ length: 24 }, (_, at) => (at < 20 ? 1 : 3) + (at % 3) / 50)
  await importInto('Fan', 'Files…', writeLog(velocities))
  await textOf(verdict()).toMatch(/^Moderate/)

  await button('Acknowledge…').click()
  await page.getByLabel('Your name').fill('Ana')
  await page.getByLabel('What was found or done').fill('New <b>duty</b>')
  await button('Acknowledge').click()
  await textOf(panel('Cases')).toMatch(/Acknowledged by Ana, .*: New <b>duty<\/b>/)

  await setLimits(['', '2.5', ''])
  await button('False alarm…').click()
  await button('Close the case').click()
  await page.getByText(/stays open, since a limit is exceeded/).waitFor()
  await button('Cancel').click()
  await textOf(verdict()).toMatch(/^Moderate/)

  await button('Edit limits…').click()
  await page.getByRole('checkbox', { name: 'Go back to the automatic limits' }).click()
  await button('Save').click()
  await button('False alarm…').click()
  await button('Close the case').click()
  await textOf(verdict()).toMatch(/^Normal/)
  await textOf(panel('Cases')).toMatch(/No open case/)
  await page.getByRole('checkbox', { name: /^Show \d+ closed/ }).click()
  await textOf(panel('Cases')).toMatch(/False alarm/)
})

test('overall values are typed in, clustered and corrected', async () => {
  const { page } = app
  await importInto(
    'Fan',
    'Files…',
    writeLog(Array.from({ length: 20 }, (_, at) => 1 + (at % 3) / 50)),
  )
  await button('Enter values…').click()
  await page.getByLabel('Sensor 1').fill('Fan')
  await page.getByLabel('Value 1').fill('7,5')
  await page.getByLabel('Unit 1').selectOption('mm/s RMS')
  await button('Save').click()
  await textOf(page.getByRole('status', { name: 'Reading' })).toMatch(/7.5 mm\/s Fault/)

  await openView('Label')
  await button('Cluster into levels').click()
  await button('Undo: Clustering (baseline)').waitFor()
  await page.getByRole('group', { name: /^Trend/ }).press('End')
  await textOf(panel('Measurement 21')).toMatch(/Fault .* Fan .* 7.5 mm\/s/)
  await button('Set Mild').click()
  await textOf(panel('Measurement 21')).toMatch(/You set Mild/)
})
