import { expect, test } from 'vitest'
import { app, button, cluster, launchForEachTest, openView, panel, textOf } from './actions.ts'

launchForEachTest()

test('the welcome offers a gearbox that is called simulated, and is labelled by keyboard', async () => {
  const { page } = app
  await button('Explore a simulated gearbox').press('Enter')
  await cluster()
  await textOf(page.getByRole('main')).toMatch(/^Simulated gearbox Simulated data Fault/)
  await textOf(page.getByRole('list', { name: 'Key' })).toBe('Normal Mild Moderate Fault Stopped')

  const mild = page.getByLabel('Mild starts above')
  const clustered = await mild.inputValue()
  await page.getByRole('slider', { name: 'Mild boundary' }).press('ArrowUp')
  await expect.poll(async () => Number(await mild.inputValue())).toBeGreaterThan(Number(clustered))
  await button('Reset boundaries').press('Enter')
  await expect.poll(() => mild.inputValue()).toBe(clustered)

  await mild.fill('1000')
  await mild.press('Enter')
  await textOf(page.getByRole('alert')).toContain('must ascend')
  await expect.poll(() => mild.inputValue()).toBe(clustered)

  await page.getByRole('group', { name: /^Trend/ }).press('End')
  await page.getByRole('img', { name: 'Spectrum' }).waitFor()
  await textOf(panel('Measurement 300')).toMatch(/Fault .* simulated 300 .* Clustering set Fault/)

  await openView('Plant overview')
  await textOf(page.getByRole('table')).toMatch(/Fault Simulated data Simulated gearbox Bearing/)
})
