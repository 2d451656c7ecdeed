import { afterEach, expect, test } from 'vitest'
import { listMeasurements } from '../../src-main/history/measurements.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { wavBytes, writeFile } from '../support/write-files.ts'
import { launch } from './launch.ts'
import { openLive } from './live-actions.ts'

let app
afterEach(async () => {
  await app.close()
  expect(app.errors).toEqual([])
})

const button = (name) => app.page.getByRole('button', { name, exact: true })
const panel = (name) => app.page.getByRole('region', { name, exact: true })
const shows = (place, text) => place.getByText(text).first().waitFor()

/** Gain control would change this tone's level, and noise suppression would remove it. */
function toneFile(rateHz = 44_100) {
  const tone = Float32Array.from(
    { length: 30 * rateHz },
    (_, at) => 0.1 * Math.sin((2 * Math.PI * 1000 * at) / rateHz) + 1e-3 * Math.sin(at ** 1.5),
  )
  return writeFile('tone.wav', wavBytes([tone, tone], { rateHz }))
}

test('the simulated gearbox goes live, a broken sensor raises an alarm, and a gap is told', async () => {
  app = await launch()
  const { page } = app
  await openLive(app, 'Simulated gearbox', { 'One every': '0', 'Length of a measurement': '0.5' })
  await page.getByRole('img', { name: 'Live thermal frame' }).waitFor()
  // The axes and their labels alone cover far less.
  const inked = (canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height)
    return data.filter((alpha, at) => at % 4 === 3 && alpha > 0).length / (data.length / 4)
  }
  const waveforms = page.getByRole('img', { name: 'Waveforms' })
  await expect.poll(() => waveforms.evaluate(inked), { timeout: 60_000 }).toBeGreaterThan(0.1)
  await page.getByLabel('Broken sensor').selectOption({ label: 'Dead microphone' })
  await shows(page.getByRole('listitem', { name: 'output-sound' }), 'No signal')

  await button('Start recording').click()
  await shows(panel('Alarms'), '“output-sound” gives no signal')
  const sideBar = page.getByRole('navigation', { name: 'Assets' })
  await shows(sideBar, 'Recording')
  await shows(sideBar, /\d alarm/)
  await shows(sideBar, '1 failed sensor')

  // The verdict stays on show while measurements come in, and is the same in both views.
  await shows(panel('Condition'), 'Sensor “output-sound” gives no signal')
  await page.getByRole('link', { name: 'Status', exact: true }).click()
  await shows(page.getByRole('article'), 'Sensor “output-sound” gives no signal')
  await shows(panel('Sensors'), 'Gives no signal')
  const count = () => page.getByText(/^\d+ measurements ·/).innerText()
  for (let looks = 0; looks < 2; looks++) {
    await expect.poll(count, { timeout: 60_000 }).not.toBe(await count())
    expect(await page.locator('body').innerText()).not.toMatch(/updating/i)
  }
  await page.getByRole('link', { name: 'Live', exact: true }).click()
  await button('Stop recording').click()
  await page.getByRole('checkbox', { name: 'Unplugged' }).click()
  await shows(panel('Gaps and past alarms'), 'The simulated gearbox is unplugged.')

  await panel('Alarms')
    .getByRole('listitem')
    .filter({ hasText: 'output-sound' })
    .getByRole('button')
    .click()
  await page.getByLabel('Your name').fill('Night shift')
  await page.getByLabel('What was found or done').fill('Cable <b>cut</b>')
  await button('Acknowledge').click()
  await shows(panel('Alarms'), /Acknowledged by Night shift, .*: Cable <b>cut<\/b>/)
})

test('a Digiducer’s name gives its calibration', async () => {
  app = await launch({ sound: toneFile() })
  const label = 'Microphone (333D01 10544543667971972140623)'
  await app.page.evaluate((label) => {
    const { get } = Object.getOwnPropertyDescriptor(MediaDeviceInfo.prototype, 'label')
    Object.defineProperty(MediaDeviceInfo.prototype, 'label', {
      get() {
        return get.call(this).replace('Fake Audio Input 1', label)
      },
    })
  }, label)
  await openLive(app, 'Microphone or USB accelerometer', { Device: { label } })
  // Its full scale is 23.32 g, and the tone's RMS is 0.0707 of that.
  await shows(app.page.getByRole('listitem', { name: 'accelerometer 0' }), '1.65 g RMS')
})

test('a sound card is captured unprocessed, calibrated, and taken on a round', async () => {
  app = await launch({ sound: toneFile() })
  const { page } = app
  await openLive(app, 'Microphone or USB accelerometer', {
    'Length of a measurement': '0.25',
    Device: { label: 'Fake Audio Input 1' },
  })
  const meter = page.getByRole('listitem', { name: 'microphone 0' })
  await shows(meter, /0\.070\d* +RMS/)

  await button('Calibrator…').click()
  await page.getByLabel('Calibrator', { exact: true }).selectOption({ label: '94 dB at 1 kHz' })
  await button('Check').click()
  await button('Correct the sensitivity').click()
  await shows(meter, /^\s*1(\.0\d)? Pa RMS/)

  // The card is taken up again by a page that is loaded anew.
  await page.reload()
  await button('Take a round').click()
  await page.getByLabel('The points in order').fill('motor\nfan')
  await button('Start').click()
  for (const point of ['motor', 'fan']) {
    await shows(panel('Go to').locator('.point'), point)
    await button('Take the reading').click()
    await shows(panel('Reading'), point)
    // On a busy computer the fake microphone clicks, which the engine may take for impacts.
    if (await button('Keep it').isVisible()) await button('Keep it').click()
  }
  await button('Finish the walk').click()
  await shows(panel('Summary'), '2 of 2')

  const workspace = openWorkspace(app.workspace)
  const [{ waveforms }] = listMeasurements(workspace, 1)
  workspace.close()
  expect(waveforms.map(({ sensor }) => sensor)).toEqual(['motor', 'fan'])
  for (const { rms } of waveforms) expect(rms).toBeCloseTo(1, 1)
})
