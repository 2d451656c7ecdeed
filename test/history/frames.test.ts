import { join } from 'node:path'
import Database from 'better-sqlite3'
import fc from 'fast-check'
import { beforeEach, expect, test } from 'vitest'
import { ensureAsset, listSensors } from '../../src-main/history/assets.ts'
import { listFrames, loadFrame } from '../../src-main/history/frames.ts'
import { listMeasurements } from '../../src-main/history/measurements.ts'
import { migrate } from '../../src-main/history/migrate.ts'
import initial from '../../src-main/history/migrations/001-initial.ts'
import { storeMeasurement } from '../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { measurement, START } from '../support/histories.ts'
import { scratchFolder } from '../support/scratch.ts'
import { frameAlone, frameOf, planckFrame, pumpScene } from '../support/thermal.ts'

let workspace, assetId
beforeEach(() => {
  workspace = openWorkspace(scratchFolder())
  assetId = ensureAsset(workspace, 'pump', false).id
  return workspace.close
})

const store = (one) => storeMeasurement(workspace, assetId, one)
const at = (second) => (second === null ? null : START + 1000 * second)
/** Its lowest temperature tells when it was taken. */
const picture = (second, facts = {}) =>
  frameAlone(frameOf(Float32Array.of(second / 10, 300), 2), { time: at(second), ...facts })
const shaking = (second, facts = {}) =>
  measurement(createRandom(second + 1), { rms: { a: 1 }, length: 64, time: at(second), ...facts })

/** For each measurement, the seconds of its waveform and of its frame. */
function pairs() {
  const frames = listFrames(workspace, assetId)
  return listMeasurements(workspace, assetId).map(({ id, time, waveforms }) => {
    const frame = frames.find(({ measurementId }) => measurementId === id)
    return [
      waveforms.length ? (time - START) / 1000 : null,
      frame ? Math.round(10 * frame.minC) + 0 : null,
    ]
  })
}

test('both kinds of frame come back as they were, and only one has temperatures', () => {
  const palette = { sensor: 'eye', width: 2, height: 1, rgb: Uint8Array.of(0, 0, 0, 9, 99, 200) }
  const frames = [planckFrame(pumpScene()), palette]
  store(frameAlone(null, { frames }))
  const listed = listFrames(workspace, assetId)
  expect(listed.map(({ id }) => loadFrame(workspace, id))).toEqual(frames)
  expect(listed).toMatchObject([
    { radiometric: true, maxC: expect.closeTo(50, 0), flaw: null },
    { radiometric: false, maxC: null },
  ])
})

test('a repeated frame is stored once, under any name, and another scale is a conflict', () => {
  const [frame] = picture(1).frames
  store(picture(1))
  expect(store(frameAlone({ ...frame, sensor: 'other' })).duplicate).toBe(true)
  expect(listSensors(workspace, assetId).map(({ name }) => name)).toEqual(['camera'])
  const scale = { ...frame.scale, kelvinPerCount: 0.04 }
  expect(() => store(frameAlone({ ...frame, scale }))).toThrow(/another temperature scale/)
})

test('new waveforms beside a frozen picture are a new measurement', () => {
  for (const second of [0, 30]) store(shaking(second, { frames: picture(0).frames }))
  expect(pairs()).toEqual([
    [0, 0],
    [30, 0],
  ])
})

test('frames and waveforms pair within the tolerance, whichever comes first', () => {
  const stored = [
    picture(10),
    shaking(0),
    shaking(1000),
    picture(1120),
    picture(2000),
    shaking(2121),
  ]
  expect(stored.map((one) => store(one).paired)).toEqual([false, true, false, true, false, false])
  expect(pairs()).toEqual([
    [0, 10],
    [1000, 1120],
    [null, 2000],
    [2121, null],
  ])
  expect(stored.map((one) => store(one).duplicate)).not.toContain(false)
})

test('a measurement that gains a frame loses its assessments, and a repeat does not', () => {
  const { id } = store(shaking(0))
  const run = `INSERT INTO runs (asset_id, target, options, status, process_id, started_at)
    VALUES (1, 'level', '{}', 'finished', 0, 0)`
  const model = `INSERT INTO models (run_id, method, digest, card) VALUES (1, 'joint', '', '{}')`
  const answer = `INSERT INTO assessments (model_id, measurement_id, time, stopped, unfamiliar, sensors, notes)
    VALUES (1, ${id}, 0, 0, 0, '[]', '[]')`
  for (const text of [run, model, answer]) workspace.sql(text).run()
  const left = [shaking(0), picture(5)].map((one) => {
    store(one)
    return workspace.sql('SELECT 1 FROM assessments').all().length
  })
  expect(left).toEqual([1, 0])
})

test.each([{ time: null }, { spaced: true }, { group: 'other' }])('%o never pairs', (facts) => {
  const one = { group: 'one' }
  const apart = [shaking(0, facts), picture(0, one), picture(900, facts), shaking(900, one)]
  expect(apart.map((each) => store(each).paired)).not.toContain(true)
})

test('in any order, nothing is lost and those that are nearest each other are paired', () => {
  let round = 0
  const arrivals = fc.uniqueArray(fc.nat(400), { minLength: 2, maxLength: 10 })
  fc.assert(
    fc.property(arrivals, (seconds) => {
      assetId = ensureAsset(workspace, `round ${round++}`, false).id
      workspace.transaction(() =>
        seconds.forEach((one) => store(one % 2 ? picture(one) : shaking(one))),
      )
      const found = pairs()
      expect(
        found
          .flat()
          .filter((one) => one !== null)
          .sort(),
      ).toEqual(seconds.toSorted())
      const isNearest = (from, to) =>
        seconds.every(
          (other) =>
            other === to || other % 2 !== to % 2 || Math.abs(other - from) > Math.abs(to - from),
        )
      for (const wave of seconds.filter((one) => one % 2 === 0)) {
        const frame = seconds.find((one) => one % 2 && isNearest(wave, one) && isNearest(one, wave))
        if (Math.abs(frame - wave) <= 120) expect(found).toContainEqual([wave, frame])
      }
    }),
    { numRuns: 60, seed: 1 },
  )
})

test('the frames of a first-version workspace are carried over', () => {
  const folder = scratchFolder()
  const database = new Database(join(folder, 'millwright.db'))
  migrate(database, [initial])
  database.exec(`INSERT INTO assets (name, simulated) VALUES ('old', 1);
    INSERT INTO sensors VALUES (1, 1, 'thermal', 'thermal', '°C');
    INSERT INTO measurements (asset_id, spaced) VALUES (1, 0);
    INSERT INTO frames VALUES (1, 1, 2, 1, x'6b76537a')`)
  database.close()
  const old = openWorkspace(folder)
  expect(listFrames(old, 1)).toMatchObject([{ minC: expect.closeTo(30), maxC: expect.closeTo(40) }])
  old.close()
})
