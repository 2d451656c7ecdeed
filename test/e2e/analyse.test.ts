import { expect, test } from 'vitest'
import { ensureAsset } from '../../src-main/history/assets.ts'
import { storeMeasurement } from '../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { NEEDS_DATA, noPublicData, publicData } from '../support/public-data.ts'
import { minute, overall, spectrum, velocity } from '../support/readings.ts'
import { app, button, drag, launchForEachTest, openView, panel, textOf } from './actions.ts'

launchForEachTest()

const field = (name) => app.page.getByLabel(name, { exact: true })
const plot = (name) => app.page.getByRole('img', { name, exact: true })
const marks = () => app.page.getByRole('list', { name: 'Marks' })
const marked = () => expect.poll(() => marks().locator('span').allInnerTexts(), { timeout: 20_000 })
const finding = (name) => panel('Findings').getByRole('button', { name: new RegExp(`^${name}`) })

test('the simulated gearbox is studied as an analyst would', async () => {
  const { page } = app
  await button('Explore a simulated gearbox').click()
  await button('Cluster into levels').waitFor()
  await openView('Analyse')
  await textOf(panel('Overall')).toMatch(
    /Zone D.* mm\/s RMS over 10–1000 Hz After ISO 10816-1:1995/,
  )

  await finding('Bearing inner race').click()
  await plot('Envelope spectrum').waitFor()
  await marked().toContain('BPFI')
  await field('Band from').fill('1234')
  await field('Band from').press('Enter')
  await textOf(panel('Plots')).toContain('Envelope of 1234–')

  await button('Spectrum').click()
  await field('Quantity').selectOption('Velocity')
  await textOf(panel('Peaks')).toMatch(/mm\/s RMS 24\.\d+ 1\.00/)
  await field('Cursor').selectOption('Harmonic cursor')
  const cursors = page.getByRole('group', { name: /^Spectrum cursors/ })
  await cursors.press('ArrowRight')
  await textOf(field('Cursor reading')).toMatch(/^A 24\.\d+ Hz \([\d.]+×\): [\d.]+ mm\/s RMS$/)
  await cursors.press('ArrowUp')
  await textOf(field('Cursor reading')).toMatch(/^A 48\./)
  await field('Order of the cursor').selectOption('A is 2×')
  await page.getByRole('button', { name: /^Set 14[\d.]+ rpm$/ }).click()
  await textOf(field('Speed')).toContain('set from a peak')
  await button('Undo').click()
  await textOf(field('Speed')).toContain('as recorded')

  await field('Overlay').selectOption('Over the baseline')
  await textOf(panel('Plots')).toContain('Baseline: no. 1')
  await field('Cursor').selectOption('Sideband cursor')
  for (const peak of [0, 1]) await panel('Peaks').getByRole('button').nth(peak).click()
  await textOf(field('Cursor reading')).toMatch(/^A 24\..* \(overlay [\d.]+\) · spacing/)
  await button('Gear mesh').click()
  await marked().toContain('GMF1')
  const asked = []
  page.on('request', (request) => request.url().includes('spectrum') && asked.push(request))
  await drag(plot('Spectrum'), [0.07, 0.5], [0.3, 0.5])
  await marked().not.toContain('GMF1')
  expect(asked).toEqual([])

  await field('Sensor').selectOption('input-sound')
  await field('Weighting').selectOption('A')
  await textOf(panel('Overall')).toMatch(/Sound level \d+\.\d dB\(A\) SPL re 20 µPa/)
  await page.evaluate(() => {
    AudioBufferSourceNode.prototype.start = function () {
      globalThis.heardSeconds = this.buffer.duration
    }
  })
  await button('Listen').click()
  await expect.poll(() => page.evaluate(() => globalThis.heardSeconds), { timeout: 20_000 }).toBe(1)
  await button('Stop').click()

  await button('Wavelet map').click()
  await plot('Wavelet map').waitFor()
  await button('Waterfall').click()
  await panel('Plots')
    .getByTitle(/simulated 1$/)
    .click()
  await textOf(page.getByRole('main')).toContain('1 of 300')
  await textOf(panel('Findings')).toContain('No fault can be named')

  await button('Set-up…').click()
  await field('Asset name').fill('Reducer')
  await field('Name of shaft 4').fill('drum')
  await field('Limit B/C').fill('9')
  await button('Save').click()
  await textOf(page.getByRole('dialog').getByRole('alert')).toContain('do not ascend')
  await field('Limit B/C').fill('2')
  await button('Save').click()
  await textOf(page.getByRole('heading', { level: 1 })).toBe('Reducer')
  await field('Sensor').selectOption('output-vertical')
  await textOf(panel('Overall')).toMatch(/B ≤ 2 .* with edited limits/)

  await button('New asset…').click()
  await field('Asset name').fill('Fan')
  await button('Create').click()
  await textOf(page.getByRole('heading', { level: 1 })).toBe('Fan')
  await openView('Analyse')
  await textOf(page.getByRole('main')).toContain('There is nothing to analyse yet')
})

async function openRecord(file) {
  const option = field('Measurement').getByText(new RegExp(` ${file}$`))
  await field('Measurement').selectOption(await option.getAttribute('value'))
}

test.skipIf(noPublicData)(
  `the CWRU manifest leads to a named fault on its marked spectrum${NEEDS_DATA}`,
  async () => {
    const { page } = app
    await openView('Import')
    await field('Asset name').fill('motor')
    await app.choose(button('Manifest…'), publicData('cwru/manifest.csv'))
    await page.getByRole('checkbox', { name: /DE_time/ }).click()
    await page.getByLabel(/^Unit of .*DE_time/).selectOption('g')
    await button('Import 39 files').click()
    await button('Label the measurements').waitFor()
    await page.getByRole('navigation', { name: 'Assets' }).getByRole('link').click()
    await openView('Analyse')
    await openRecord('130.mat')
    await textOf(panel('Findings')).toContain('The bearing is not known')

    await button('Set-up…').click()
    await field('The machine’s bearing').selectOption('6205')
    await button('Save').click()
    await finding('Bearing outer race').click()
    await plot('Envelope spectrum').waitFor()
    await marked().toEqual(expect.arrayContaining(['BPFO', '2 × BPFO']))
    await textOf(panel('Peaks')).toMatch(/g RMS 107\.\d+ 3\.59/)

    await openRecord('133.mat')
    await page.getByRole('button', { name: /^Use 17[\d.]+ rpm$/ }).click()
    await textOf(field('Speed')).toMatch(/^17[\d.]+ rpm set from a peak Undo$/)

    await openRecord('97.mat')
    await textOf(panel('Findings')).toContain('No fault can be named')
    await marked().toEqual([])
  },
)

test('an instrument’s spectrum is plotted, and overall values say what they cannot show', async () => {
  const workspace = openWorkspace(app.workspace)
  const { id } = ensureAsset(workspace, 'fan', false)
  const spectra = [spectrum('drive', 4)]
  storeMeasurement(workspace, id, overall(minute(0), [velocity('foot', 2)], { spectra, rpm: 1500 }))
  storeMeasurement(workspace, id, overall(minute(60), [velocity('drive', 3.5)]))
  workspace.close()
  await app.page.reload()
  await app.page.getByRole('link', { name: /fan/ }).first().click()
  await openView('Analyse')
  await textOf(panel('Overall values')).toMatch(/no spectrum or waveform.*drive velocity RMS 3.5/)

  await button('Earlier measurement').click()
  await textOf(panel('Peaks')).toMatch(/25\S* 1\.00 4/)
  expect(await button('Listen').isDisabled()).toBe(true)
  await button('Envelope').click()
  await textOf(panel('Plots')).toContain('This plot needs the waveform.')
})
