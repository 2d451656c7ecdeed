import { expect, onTestFinished, test } from 'vitest'
import { ensureAsset } from '../../src-main/history/assets.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { scratchFolder } from '../support/scratch.ts'
import { hasMosquitto, startBroker } from '../support/stand-ins/broker.ts'
import { launch } from './launch.ts'

test.skipIf(!hasMosquitto)('the plant’s broker is set up, and a topic is assigned', async () => {
  const broker = await startBroker()
  onTestFinished(() => broker.stop())
  const workspace = openWorkspace(scratchFolder())
  ensureAsset(workspace, 'Fan 1', false)
  workspace.close()
  const { page, errors, close } = await launch({ workspace: workspace.folder })
  onTestFinished(close)
  await page.evaluate(() => (location.hash = '#/inbox'))
  const panel = page.getByRole('region', { name: 'MQTT broker' })
  const dialog = page.getByRole('dialog')

  await panel.getByRole('button', { name: 'Set up…' }).click()
  await dialog.getByLabel('Address').fill(broker.url)
  await dialog.getByText('Add the sensors').click()
  await dialog.getByRole('button', { name: 'Save and listen' }).click()
  await panel.getByText('Listening', { exact: true }).waitFor()

  const publish = () => broker.publish('plant/F-001/DE', { unit: 'mm/s', value: 2 })
  await publish()
  await panel.getByRole('button', { name: 'Assign plant/F-001/DE' }).click()
  await dialog.getByLabel('The asset that').fill('Fan 1')
  await dialog.getByRole('button', { name: 'Assign' }).click()
  await panel.getByText('Settled since').waitFor()
  await publish()
  await panel.getByText('Stored 1 message').waitFor()
  expect(errors).toEqual([])
})
