import { expect, test } from 'vitest'
import { writeFile } from '../support/write-files.ts'
import {
  app,
  button,
  cluster,
  drag,
  importRecordings,
  launchForEachTest,
  levelCounts,
  openView,
  panel,
  textOf,
} from './actions.ts'
import { LIFE, pumpRecord, writeRecordings } from './recordings.ts'

launchForEachTest()

test('goes from an empty workspace to the PDF', async () => {
  const { page } = app
  const folder = writeRecordings(LIFE)
  writeFile('pump-999.csv', '', folder)
  await importRecordings('Pump 3', folder)
  await textOf(panel('Imported into Pump 3')).toMatch(
    /Stored 100 measurements .* Rejected 1 file .* pump-999\.csv .*empty/,
  )

  await button('Label the measurements').click()
  await cluster()
  await levelCounts().toEqual([40, 20, 20, 20])
  await textOf(page.getByLabel('Verdict')).toBe('Fault Stop the machine and repair it.')

  // Far down, so that the Fault boundary stops just above the Moderate one.
  await drag(page.getByRole('slider', { name: 'Fault boundary' }), [0.5, 0.5], [0.5, 6])
  await levelCounts().toEqual([40, 20, 0, 40])
  await button('Undo: Moving a boundary').click()
  await levelCounts().toEqual([40, 20, 20, 20])

  await drag(page.getByRole('img', { name: /^Trend of/ }), [0.15, 0.3], [0.3, 0.3])
  const brushed = Number(
    /Set (\d+) selected/.exec(await page.getByLabel('Selection').innerText())[1],
  )
  expect(brushed).toBeGreaterThan(10)
  await button('Set Fault').click()
  await levelCounts().toEqual([40 - brushed, 20, 20, 20 + brushed])
  await page.keyboard.press('Control+z')
  await levelCounts().toEqual([40, 20, 20, 20])
  await page.keyboard.press('Control+y')
  await levelCounts().toEqual([40 - brushed, 20, 20, 20 + brushed])

  // A dialog keeps its keys and its entries.
  await page.getByRole('button', { name: /^Set-up/ }).click()
  await button('Add a shaft').press('Control+z')
  await page.getByLabel('Area', { exact: true }).fill('Boiler house')
  await page.keyboard.press('Escape')
  await button('Keep editing').click()
  expect(await page.getByLabel('Area', { exact: true }).inputValue()).toBe('Boiler house')
  await page.keyboard.press('Escape')
  await button('Discard').click()
  await button(`Undo: Setting ${brushed} measurements to Fault`).click()
  await levelCounts().toEqual([40, 20, 20, 20])

  // An error goes once its cause is changed.
  await page.getByLabel('Mild starts above').fill('50')
  await page.keyboard.press('Enter')
  await page.getByRole('alert').waitFor()
  await page.getByLabel('Mild starts above').pressSequentially('0')
  await page.getByRole('alert').waitFor({ state: 'detached' })
  await page.getByLabel('Mild starts above').clear()

  await page.getByRole('group', { name: /^Trend/ }).focus()
  for (const key of ['End', 'Shift+ArrowLeft']) await page.keyboard.press(key)
  await button('Set Moderate').click()
  await textOf(panel('Measurement 99')).toMatch(/16 h 20 min after the first .* You set Moderate/)
  await button('Cluster again').click()
  await button('Undo: Clustering (baseline)').waitFor()
  await levelCounts().toEqual([40, 20, 22, 18])
  await button('Remove my level').click()
  await levelCounts().toEqual([40, 20, 20, 20])

  await openView('Train')
  await button('Train').click()
  await page.getByRole('img', { name: 'Loss curve' }).waitFor()
  await button('See the verdict').waitFor()
  await textOf(panel('How good the level model is')).toMatch(
    /Network \(joint\) [\d.]+% .* Yardstick \(spectral\) [\d.]+% .* not proof/,
  )

  await button('See the verdict').click()
  await textOf(panel('Assessments, latest first')).toMatch(
    /pump-100\.csv Fault [\d.]+% Stop the machine/,
  )
  await textOf(page.getByRole('article')).toContain('The model’s answer is Fault.')

  await page.getByText('Assess new files').click()
  await app.choose(button('Files…'), writeFile('today.csv', pumpRecord(1, 500)))
  await button('Assess').click()
  await textOf(panel('Assessed files')).toMatch(/today\.csv Normal [\d.]+% No action/)

  const pdf = await app.saved(button('Save PDF'))
  expect(pdf.name).toBe('Pump 3.pdf')
  expect(pdf.bytes.toString('latin1')).toMatch(/^%PDF-.*%%EOF\s*$/s)
  const csv = await app.saved(button('Export CSV'))
  expect(csv.bytes.toString().trim().split('\n')).toHaveLength(1 + LIFE.length)
})
