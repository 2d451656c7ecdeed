import { expect, test } from 'vitest'
import { ensureAsset } from '../../src-main/history/assets.ts'
import { storeMeasurement } from '../../src-main/history/store-measurement.ts'
import { saveEvent } from '../../src-main/workflows/plant/events.ts'
import { simulate } from '../../src-main/workflows/simulate.ts'
import { nameRegion } from '../../src-main/workflows/thermal/named-regions.ts'
import { fourStages, steady, storeHistory } from '../support/histories.ts'
import { machine } from '../support/machines.ts'
import { frameAlone, HEIGHT, PARTS, planckFrame, pumpScene, WIDTH } from '../support/thermal.ts'
import { daily, noon, reporter } from './read.ts'

test('holds the verdict, the plots as vectors, and the model’s measured quality', async () => {
  const name = 'Насос Ω-7 <b>&amp;</b> (A\\B)'
  const { api, assetId, workspaceFolder } = machine(fourStages(), { name })
  await api.labels.cluster({ assetId })
  await api.training.train({ assetId, target: 'level', method: 'spectral' })
  const { asset } = reporter(workspaceFolder)
  const { bytes, pages, all } = await asset({ assetId })
  expect(pages[0]).toContain(name)
  expect(pages[0]).toMatch(
    /Fault.*Cause.*Action Stop the machine.*By when Now.*days old.*Moderate \d/,
  )
  for (const words of [
    'Acceleration (g)',
    'Frequency (Hz)',
    'Accuracy',
    'not proof',
    'Called Moderate',
  ]) {
    expect(all).toContain(words)
  }
  pages.forEach((page, at) => expect(page).toContain(`Page ${at + 1} of ${pages.length}`))
  expect(bytes.includes('/Subtype /Image')).toBe(false)
  expect(bytes.includes('NotoSans')).toBe(false)
  expect((await asset({ assetId })).bytes.equals(bytes)).toBe(true)
})

test('one measurement concludes nothing, and names each of its files', async () => {
  const { folder, asset } = reporter()
  const file = 'C:\\Users\\Ann\\drive.wav, /home/ann/fan.wav'
  const one = storeHistory(folder, steady(1, 1, { time: null, unit: 'unknown', file }))
  const { pages, all, size } = await asset({ assetId: one.assetId, paper: 'Letter' })
  expect(pages[0]).toMatch(
    /No level.*Nothing can be concluded.*Date not recorded.*drive.wav, fan.wav/,
  )
  expect(all).toMatch(/unknown unit.*drive Undated No level/)
  expect(all).not.toMatch(/baseline \d|Trends|What each source says|Alarms/)
  expect(all).not.toMatch(/Users|home/)
  expect(size).toEqual([612, 792])
})

test('a simulated life shows its finding, events and thermogram, and is called simulated', async () => {
  const { workspace, context, asset } = reporter()
  const { assetId } = await simulate(context, { asset: 'rig', count: 20, seed: 1 })
  saveEvent(workspace, { assetId, kind: 'lubrication', note: 'Two strokes' })
  const { pages, all } = await asset({ assetId })
  expect(pages.filter((page) => page.includes('SIMULATED'))).toEqual(pages)
  expect(pages[0]).toMatch(/Cause Bearing inner race.*Lubrication/)
  expect(all.match(/The bearing needs replacing/g)).toHaveLength(1)
  expect(all).toMatch(/Zone D.*Marked: .*BPFI 13\d.*Thermogram.*Emissivity.*Two strokes/)
})

test('frames alone give a report, and a palette picture shows no temperature', async () => {
  const { workspace, asset } = reporter()
  const [warm, painted] = ['warm', 'painted'].map((name) => ensureAsset(workspace, name, false).id)
  for (const [at, bearing] of [0, 1, 25].entries()) {
    const frame = planckFrame(pumpScene({ seed: at + 1, extraK: { bearing } }))
    storeMeasurement(workspace, warm, frameAlone(frame, { time: noon(7 * at) }))
  }
  nameRegion(workspace, { frameId: 1, name: '轴承', ambient: false, box: PARTS.bearing })
  const { pages, all } = await asset({ assetId: warm })
  expect(pages[0]).toMatch(/Moderate.*Running hot at 轴承.*Overdue since 29 March 2026/)
  expect(all).toMatch(
    /Emissivity 1 Reflected temperature 20.0 °C.*轴承 63\.\d °C 63\.\d °C \+2[45]\.\d °C/,
  )

  const rgb = Uint8Array.from([...pumpScene()].flatMap((value) => [4 * value, 2 * value, 0]))
  const picture = { sensor: 'camera', width: WIDTH, height: HEIGHT, rgb }
  storeMeasurement(workspace, painted, frameAlone(picture))
  const palette = await asset({ assetId: painted })
  expect(palette.all).toContain('holds no temperatures')
  expect(palette.all).not.toContain('°C')
})

test('thinned measurements keep their values and trends', async () => {
  const { folder, workspace, asset } = reporter()
  const { assetId } = storeHistory(folder, daily(steady(30, 0.5), steady(3, 4)))
  workspace.sql('DELETE FROM waveform_samples').run()
  const { level, all } = await asset({ assetId })
  expect(level).toBe(3)
  expect(all).toMatch(/Acceleration at drive.*Sensors and indicators.*cannot be diagnosed/)
  expect(all).not.toContain('Frequency (Hz)')
})

test('Chinese, Cyrillic and Greek are selectable text, and an unknown character breaks nothing', async () => {
  const { folder, asset } = reporter()
  const [name, sensor] = ['二号齿轮箱 壓縮機 Насос Αντλία', '驱动端 </text>{a}']
  const specs = daily(steady(8, 1)).map((spec) => ({ ...spec, rms: { [sensor]: spec.rms.drive } }))
  const { assetId } = storeHistory(folder, specs, { name })
  const { pages, all } = await asset({ assetId, comments: 'Loud 😀\u202e\0 today' })
  expect(pages[0]).toContain(name)
  expect(pages[0]).toContain('Loud \ufffd today')
  expect(all).toContain(`Acceleration at ${sensor}`)
})

test.for([
  ['one word', 'W'.repeat(4000)],
  ['short lines', 'a\n'.repeat(300)],
  ['Chinese', '轴承噪音很大。'.repeat(900)],
])('page one holds the verdict beside long comments: %s', async ([, text]) => {
  const { folder, asset } = reporter()
  const rms = (value) => Object.fromEntries([...'甲乙丙丁'].map((one) => [one.repeat(120), value]))
  const specs = daily(steady(12, 0.5), steady(2, 4)).map((one) => ({
    ...one,
    rms: rms(one.rms.drive),
  }))
  const settings = { name: '泵'.repeat(120), machineClass: 'small', rpm: 1500 }
  const { assetId } = storeHistory(folder, specs, settings)
  const notes = { comments: `${text} END`, recommendations: text }
  const { pages, all } = await asset({ assetId, paper: 'Letter', ...notes })
  expect(pages[0]).toMatch(/By when.*recommendations.*overleaf.*comments.*In full overleaf/)
  expect(pages[1]).toMatch(/^(The verdict in full|Engineer’s recommendations)/)
  expect(all).toContain('END')
})
