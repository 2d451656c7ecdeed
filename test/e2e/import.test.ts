import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { thermalPng } from '../support/importing.ts'
import { writeRecording } from '../support/recordings.ts'
import { scratchFolder } from '../support/scratch.ts'
import { writeFile } from '../support/write-files.ts'
import { RATE_HZ, writeRecordings } from './recordings.ts'
import {
  app,
  button,
  drop,
  importRecordings,
  launchForEachTest,
  openView,
  panel,
  textOf,
} from './actions.ts'

launchForEachTest()

test('a dropped folder is previewed, split, imported, exported and undone', async () => {
  const { page } = app
  const [folder, destination] = [scratchFolder(), scratchFolder()]
  writeRecording(folder, 'day 1/run.csv', { drive: 1 })
  writeFile('top.png', thermalPng(30), folder)
  writeFile('top.txt', '0 0.5 0.5 0.2 0.2', folder)
  writeFile('voltage.csv', 'Time (s),U (V)\n0,1\n0.001,2\n', folder)

  await page.getByRole('link', { name: 'Import', exact: true }).waitFor()
  await drop(folder)
  await page.getByLabel('Asset name').fill('Pump')
  await page.getByLabel('Sample rate').fill('1 024')
  await page.getByLabel('Scale of a 16-bit picture').fill('0,01')
  await textOf(panel('2. Recordings')).toMatch(/From 30.0 °C to 31.0 °C/)
  await page.getByLabel('Split recordings').fill('0,25')
  await page.getByLabel('Time between measurements').fill('600')
  await page.getByLabel('Start of the first file').fill('01/02/2024 10:30')
  await textOf(page.getByRole('alert')).toMatch(/which is the day/)
  await page.getByLabel('Start of the first file').fill('14.03.2024 10:30')
  await button('Import 3 files').click()
  await textOf(panel('Imported into Pump')).toMatch(
    /Stored 3 measurements.*Skipped 1 file Rejected 1 file.*voltage\.csv/,
  )

  await page.reload()
  await textOf(panel('Rejected, and not stored since')).toMatch(/voltage\.csv/)

  await page.getByRole('link', { name: /^Pump/ }).first().click()
  await openView('Report')
  await button('Export more…').click()
  expect((await app.saved(button('Excel workbook'))).name).toBe('Pump.xlsx')
  await app.choose(button('WAV files…'), destination)
  await textOf(page.getByRole('dialog').getByRole('status')).toMatch(/^Saved 2 measurements/)
  expect(readdirSync(join(destination, 'Pump WAV'))).toEqual([
    '00001.wav',
    '00002.wav',
    'manifest.csv',
  ])
  await page.keyboard.press('Escape')

  await openView('Import')
  await page.getByRole('button', { name: /^Undo the import from/ }).click()
  await textOf(page.getByRole('dialog')).toMatch(/Removes 3 measurements.*Removes the asset Pump/)
  await button('Undo the import').click()
  await panel('Past imports').waitFor({ state: 'detached' })
})

test('the order of day and month is asked for, of a file and of a manifest', async () => {
  const { page } = app
  const folder = scratchFolder()
  const run = writeFile('run.csv', 'Start: 02/03/2024 10:30\nRate: 1000\nX (g)\n1\n2\n4\n', folder)
  const manifest = writeFile('manifest.csv', 'file,time\nrun.csv,04/05/2024 10:30\n', folder)
  const state = (order) => page.getByLabel('Order of day and month').selectOption(order)

  await page.getByRole('link', { name: 'Import', exact: true }).waitFor()
  await drop(run)
  await page.getByLabel('Asset name').fill('Pump')
  await textOf(panel('2. Recordings')).toMatch(/Line 1: It is not certain which is the day/)
  expect(await button('Import 1 measurement').isDisabled()).toBe(true)
  await state('day-first')
  await button('Import 1 measurement').click()
  await textOf(panel('Imported into Pump')).not.toMatch(/undated/)

  await button('Import other files').click()
  await app.choose(button('Manifest…'), manifest)
  await textOf(page.getByRole('alert')).toMatch(/Line 2: It is not certain/)
  await state('month-first')
  await textOf(panel('2. Recordings')).toMatch(/1 file found/)
})

test('a log, a spectrum and a plant’s manifest are previewed and imported', async () => {
  const { page } = app
  const folder = scratchFolder()
  const log = 'Time,vel,acc\n2024-03-12 10:00,1,0.5\n2024-03-12 11:00,2,0.6\n'
  const spectrum = 'Frequency (Hz),V (mm/s)\n0,0\n10,2\n20,4\n30,2\n'
  const rows = ['Fan', 'Mixer'].map((asset, at) => {
    writeFile(`${at}.csv`, `Rate: 1000\n${asset} end (g)\n1\n2\n4\n`, folder)
    return `${at}.csv,${asset},2024-03-12 10:00\n`
  })

  await page.getByRole('link', { name: 'Import', exact: true }).waitFor()
  await drop(writeFile('log.csv', log, folder))
  await page.getByLabel('Asset name').fill('Pump')
  await textOf(panel('2. Recordings')).toMatch(/log of overall values: 2 rows/)
  for (const [column, unit] of Object.entries({ vel: 'mm/s', acc: 'g' })) {
    await page.getByRole('checkbox', { name: column }).click()
    await page.getByLabel(`Sensor name of ${column}`).fill('drive end')
    await page.getByLabel(`Unit of ${column}`).selectOption(unit)
  }
  await button('Import 1 file').click()
  await textOf(panel('Imported into Pump')).toMatch(/Stored 2 measurements/)

  await button('Import other files').click()
  await drop(writeFile('spectrum.csv', spectrum, folder))
  await page.getByLabel('Asset name').fill('Blower')
  await textOf(panel('2. Recordings')).toMatch(/spectrum of 4 lines/)
  expect(await button('Import 1 measurement').isDisabled()).toBe(true)
  await page.getByLabel('The amplitudes are').selectOption('rms')
  await button('Import 1 measurement').click()
  await textOf(panel('Imported into Blower')).toMatch(/Hann was assumed/)

  await button('Import other files').click()
  const manifest = writeFile('manifest.csv', `file,asset,time\n${rows.join('')}`, folder)
  await app.choose(button('Manifest…'), manifest)
  await textOf(panel('1. Asset')).toMatch(/names 2 assets: Fan, Mixer \(2 new\)/)
  await button('Import 2 files').click()
  await textOf(panel('Imported into 2 assets')).toMatch(/Stored 2 measurements.*Rejected 0/)
  await button('See the overview').click()
  await page.getByRole('link', { name: /Mixer/ }).first().waitFor()
})

test('mistakes are put right: in a past import, by importing again, and in a sensor’s name', async () => {
  const { page } = app
  const folder = writeRecordings([1, 1, 10])
  await importRecordings('Pump', folder)
  await button('Correct this import…').click()
  await page.getByLabel('Unit of drive end').selectOption('m/s²')
  await textOf(page.getByRole('dialog').getByRole('status')).toMatch(
    /unit of 3 readings, from g to m.s²/,
  )
  await button('Correct the import').click()
  await page.getByRole('dialog').waitFor({ state: 'detached' })

  // What has been typed stays when the asset is chosen, and the rest is the asset's.
  await app.choose(button('Folder…'), folder)
  await page.getByLabel('Sample rate').fill(String(2 * RATE_HZ))
  await page.getByLabel('Import into').selectOption({ label: 'Pump' })
  await expect
    .poll(() => page.getByLabel('Unit of column 2').inputValue(), { timeout: 20_000 })
    .toBe('m/s²')
  expect(await page.getByLabel('Sample rate').inputValue()).toBe(String(2 * RATE_HZ))
  await button('Import 3 measurements').click()
  await textOf(panel('Nothing new was stored')).toMatch(
    /rate of 3 readings, from 8000 Hz to 16000 Hz/,
  )
  await button('Correct what is stored').click()
  await textOf(panel('Corrected 3 files')).toMatch(/Rejected 0 files/)

  await button('See the verdict').click()
  await button('Rename or merge…').click()
  await page.getByLabel('New name').fill('motor DE')
  await button('Rename').click()
  await textOf(panel('Sensors')).toContain('motor DE')
})
