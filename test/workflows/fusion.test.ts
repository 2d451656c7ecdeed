import { expect, test } from 'vitest'
import { activateDetector } from '../../src-main/history/detectors.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { assessFiles, openAssessor } from '../../src-main/workflows/assess/assess-files.ts'
import { shippedDetector } from '../../src-main/workflows/detector/shipped.ts'
import { correctFrame } from '../../src-main/workflows/thermal/correct.ts'
import { paintThermogram } from '../../src-main/vocabulary.ts'
import { measurement, signal } from '../support/histories.ts'
import { inProcess } from '../support/in-process.ts'
import { machine } from '../support/machines.ts'
import { scratchFolder } from '../support/scratch.ts'
import { frameOf, gridRows, HEIGHT, pumpScene, WIDTH } from '../support/thermal.ts'
import { csvText, writeFile } from '../support/write-files.ts'

const HOT = { extraK: { bearing: 25 } }

/** Only the camera tells the second from the first, and only the vibration the third. */
const CONDITIONS = { good: {}, 'hot bearing': { scene: HOT }, whine: { toneHz: 2000 } }

function pictureOf(celsius) {
  const rgba = paintThermogram({ width: WIDTH, height: HEIGHT, celsius }, 'iron', [15, 60])
  const rgb = Uint8Array.from(rgba.filter((_, at) => at % 4 < 3))
  return { sensor: 'camera', width: WIDTH, height: HEIGHT, rgb }
}

const sceneAt = (seed, scene) => pumpScene({ seed, shift: [seed % 5, seed % 3], ...scene })

const specOf = (seed, { scene, ...vibration }, toFrame = frameOf) => ({
  rms: { drive: 1 },
  frames: [toFrame(sceneAt(seed, scene))],
  ...vibration,
})

async function pump(change = (spec) => spec, toFrame = frameOf) {
  const each = 15
  const names = Object.keys(CONDITIONS)
  const labels = names.flatMap((name) => Array(each).fill(name))
  const made = machine(labels.map((name, at) => change(specOf(at, CONDITIONS[name], toFrame), at)))
  for (const value of names) {
    const measurementIds = made.ids.filter((_, at) => labels[at] === value)
    const correction = { field: 'condition', value }
    await made.api.labels.correct({ assetId: made.assetId, measurementIds, correction })
  }
  return { ...made, ...inProcess(made, 'condition'), labels }
}

async function assess({ workspace, assetId }, spec) {
  const assessor = await openAssessor(workspace, assetId)
  return assessor.assess(measurement(createRandom(9), spec)).finally(assessor.dispose)
}

const conditionsOf = (results) => results.map(({ condition }) => condition)

test('joint fuses frames with vibration, says what it left out, and keeps its detector', async () => {
  const made = await pump()
  const { workspace, context, assetId, train, assessStored, labels } = made
  const outcome = await train({ method: 'joint', epochs: 100 })
  expect(outcome.sensors).toEqual(['drive', 'camera'])
  for (const { accuracy, withoutKind } of outcome.results) {
    expect(accuracy).toBe(1)
    expect(withoutKind.map(({ kind }) => kind)).toEqual(['vibration', 'thermal'])
    for (const without of withoutKind) expect(without.accuracy).toBeLessThan(1)
  }
  const stored = await assessStored()
  expect(conditionsOf(stored)).toEqual(labels)

  const folder = scratchFolder()
  writeFile('hot.csv', `Unit: °C\n${gridRows(sceneAt(77, HOT)).join('\n')}\n`, folder)
  const drive = { 'drive [g]': signal(createRandom(3), 1) }
  writeFile('drive.csv', csvText(drive, { rateHz: 12_000 }), folder)
  const rows = ['file,time', 'drive.csv,2026-05-01T08:00Z', 'hot.csv,2026-05-01T08:00Z']
  const manifest = writeFile(
    'manifest.csv',
    [...rows, 'hot.csv,2026-05-02T08:00Z'].join('\n'),
    folder,
  )
  expect((await assessFiles(context, { assetId, manifest, reading: {} })).results).toMatchObject([
    { condition: 'hot bearing', sensors: ['drive', 'camera'], notes: [] },
    { condition: 'hot bearing', sensors: ['camera'], notes: [expect.stringMatching(/"drive"/)] },
  ])

  const capped = frameOf(new Float32Array(WIDTH * HEIGHT).fill(20))
  for (const [frames, reason] of [
    [[], /missing/],
    [[capped], /blank/],
    [[pictureOf(sceneAt(1))], /palette picture, where the model learned from temperatures/],
  ]) {
    expect(await assess(made, { rms: { drive: 1 }, toneHz: 2000, frames })).toMatchObject({
      condition: 'whine',
      sensors: ['drive'],
      notes: [expect.stringMatching(reason)],
    })
  }
  const scorching = await assess(made, specOf(3, { scene: { gain: 4 } }))
  expect(scorching).toMatchObject({ unfamiliar: true })

  const unusable = { ...shippedDetector().files, head: Uint8Array.of(1) }
  activateDetector(workspace, unusable, { time: 0, folder: null, pictures: 1, boxes: 1 })
  for (const table of ['assessments', 'frame_features']) workspace.sql(`DELETE FROM ${table}`).run()
  expect(await assessStored()).toEqual(stored)
})

test('conditions with frames go to joint, unless the camera saw few of them', async () => {
  const methodsOf = async ({ train }) => (await train({ epochs: 1 })).results[0].method
  expect(await methodsOf(await pump())).toBe('joint')
  const seldom = await pump((spec, at) => (at % 15 < 2 ? spec : { ...spec, frames: [] }))
  expect(await methodsOf(seldom)).toBe('mvda')
  expect(
    (await seldom.train({ method: 'spectral', sensors: ['CAMERA', 'drive'] })).sensors,
  ).toEqual(['drive', 'camera'])
})

test('mvda reads frames too, and a corrected frame is worked out and assessed again', async () => {
  const { workspace, train, assessStored, labels } = await pump()
  await train({ method: 'mvda' })
  expect(conditionsOf(await assessStored())).toEqual(labels)

  const features = () =>
    workspace.sql('SELECT features FROM frame_features ORDER BY frame_id').all()
  const before = features()
  correctFrame(workspace, 1, { cameraEmissivity: 1, emissivity: 0.2, reflectedC: 20 })
  expect((await assessStored())[0].unfamiliar).toBe(true)
  expect(features()[0]).not.toEqual(before[0])
  expect(features().slice(1)).toEqual(before.slice(1))
  await expect(train({ method: 'mvda', preset: 'published', sensors: ['camera'] })).rejects.toThrow(
    /waveforms only/,
  )
})

test('an asset with only palette pictures is learned, and refuses temperatures', async () => {
  const made = await pump((spec) => ({ ...spec, rms: {} }), pictureOf)
  for (const method of ['spectral', 'mvda']) {
    expect((await made.train({ method })).sensors).toEqual(['camera'])
    const hot = { rms: {}, frames: [pictureOf(sceneAt(88, HOT))] }
    expect(await assess(made, hot)).toMatchObject({ condition: 'hot bearing' })
  }
  const answer = await assess(made, { rms: {}, frames: [frameOf(sceneAt(88, HOT))] })
  expect(answer.condition).toBeNull()
  expect(answer.notes[0]).toMatch(/temperatures, where the model learned from palette pictures/)
})

test('a level from the camera alone is given, but not as one to rely on', async () => {
  const stage = (at) => (at < 20 ? {} : { rms: { drive: 7 }, scene: HOT })
  const made = machine(Array.from({ length: 35 }, (_, at) => specOf(at, stage(at))))
  await made.api.labels.cluster({ assetId: made.assetId })
  const own = { ...made, ...inProcess(made, 'level') }
  await own.train({ method: 'spectral' })
  expect(await assess(own, specOf(50, {}))).toMatchObject({ level: 0, unfamiliar: false })
  const alone = await assess(own, { ...specOf(50, {}), rms: {} })
  expect(alone).toMatchObject({ level: 0, unfamiliar: true, action: null, sensors: ['camera'] })
  expect(alone.confidence).toBeLessThanOrEqual(0.5)
  await own.train({ method: 'spectral', sensors: ['camera'] })
  expect(await assess(own, specOf(50, {}))).toMatchObject({ level: 0, unfamiliar: true })
})

test('thinned measurements are skipped, unless their features were kept', async () => {
  const { workspace, train, assessStored, labels } = await pump()
  const thin = (id) => workspace.sql('DELETE FROM waveform_samples WHERE waveform_id = ?').run(id)
  thin(1)
  expect((await train({ method: 'spectral' })).classCounts).toEqual([14, 15, 15])
  thin(2)
  expect((await train({ method: 'spectral' })).classCounts).toEqual([14, 15, 15])
  const stored = await assessStored()
  expect(conditionsOf(stored)).toEqual([null, ...labels.slice(1)])
  expect(stored[0].notes[0]).toMatch(/no longer kept/)
})

test('where thinning leaves nothing to learn from, the message says so', async () => {
  const { workspace, train } = await pump()
  workspace.sql('DELETE FROM waveform_samples').run()
  await expect(train({ method: 'spectral' })).rejects.toThrow(
    /Thinning has deleted .* 45 of the 45/,
  )
})
