import fc from 'fast-check'
import { beforeEach, expect, test } from 'vitest'
import { ensureAsset } from '../../../src-main/history/assets.ts'
import { framesOfMeasurement, listFrames } from '../../../src-main/history/frames.ts'
import { storeMeasurement } from '../../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../../src-main/history/workspace.ts'
import { chooseBaseline } from '../../../src-main/workflows/thermal/baseline.ts'
import { correctAsset, correctFrame } from '../../../src-main/workflows/thermal/correct.ts'
import { frameView } from '../../../src-main/workflows/thermal/frame-view.ts'
import { nameRegion } from '../../../src-main/workflows/thermal/named-regions.ts'
import { examineFrame } from '../../../src-main/workflows/thermal/rise.ts'
import { sceneLoader } from '../../../src-main/workflows/thermal/scenes.ts'
import { thermalTrend } from '../../../src-main/workflows/thermal/trend.ts'
import { START } from '../../support/histories.ts'
import { scratchFolder } from '../../support/scratch.ts'
import { frameAlone, frameOf, PARTS, planckFrame, pumpScene, WIDTH } from '../../support/thermal.ts'

const HOUR = 3_600_000

let workspace, assetId, days, context
beforeEach(() => {
  workspace = openWorkspace(scratchFolder())
  assetId = ensureAsset(workspace, 'pump', false).id
  context = { workspace, progress() {} }
  days = 0
  return workspace.close
})

/** Stores the next day's frame, and gives its rise. */
function see(frame, facts = {}) {
  const one = frameAlone(frame, { time: START + 24 * HOUR * days++, ...facts })
  const [{ id }] = framesOfMeasurement(workspace, storeMeasurement(workspace, assetId, one).id)
  return examineFrame(workspace, sceneLoader(workspace), id).rise
}
const scene = (options = {}) => pumpScene({ seed: days + 1, ...options })
const seePump = (options = {}, facts = {}) => see(frameOf(scene(options)), facts)

test('a part that is not the hottest is judged against its own baseline', () => {
  expect(seePump()).toMatchObject({ level: null, overAmbientK: expect.closeTo(30, 0) })
  const rises = [3, 8, 15, 30, 50].map((pump) => seePump({ extraK: { pump } }))
  expect(rises.map(({ riseK }) => Math.round(riseK))).toEqual([3, 8, 15, 30, 50])
  expect(rises.map(({ level }) => level)).toEqual([0, 1, 1, 2, 3])
  expect(rises.map(({ priority }) => priority?.priority)).toEqual([undefined, 4, 3, 2, 1])
  expect(rises[4].place.box.x).toBeGreaterThanOrEqual(PARTS.pump.x)
})

test('a moved camera and a changed room neither raise an alarm nor hide one', () => {
  seePump()
  const shift = fc.tuple(fc.integer({ min: -14, max: 14 }), fc.integer({ min: -12, max: 12 }))
  const [roomC, zoom] = [fc.integer({ min: -5, max: 34 }), fc.constantFrom(0.85, 1, 1.07, 1.2)]
  fc.assert(
    fc.property(fc.record({ shift, roomC, zoom }), fc.constantFrom(0, 25), (view, bearing) => {
      const { level, riseK } = seePump({ ...view, extraK: { bearing } })
      expect([level, Math.round(riseK) + 0]).toEqual([bearing ? 2 : 0, bearing])
    }),
    { numRuns: 30, seed: 1 },
  )
})

test('another view is not judged until it is made the baseline', () => {
  seePump()
  const parts = { tank: { x: 5, y: 5, width: 30, height: 14, riseK: 70 } }
  const moved = seePump({ parts })
  expect(moved).toMatchObject({ level: null, note: expect.stringContaining('same view') })
  chooseBaseline(workspace, moved.frameId, true)
  expect(seePump({ parts, extraK: { tank: 12 } })).toMatchObject({
    level: 1,
    baseline: { chosen: true },
  })
})

test('warming up, more load, a passer-by, a bad pixel and a clear sky are no fault', () => {
  const warming = [0.2, 0.6, 0.9, 1, 1].map((gain, at) =>
    seePump({ gain }, { time: START + (at * HOUR) / 2, load: 50 }),
  )
  expect(warming.map(({ level }) => level)).toEqual([null, null, null, null, null])
  const person = { x: 2, y: 10, width: 8, height: 50, riseK: 14 }
  const later = [
    seePump({ gain: 1.4 }, { load: 60 }),
    seePump({ parts: { ...PARTS, person } }),
    see(frameOf(scene().with(1000, 150))),
    see(frameOf(scene().map((value, at) => (at < 12 * WIDTH ? value - 30 : value)))),
  ]
  expect(later.map(({ level }) => level ?? 0)).toEqual([0, 0, 0, 0])
  expect(seePump({ gain: 1.4 }, { load: 50 }).level).toBe(1)
})

test('a picture that has warmed all over is not called normal without a named ambient', () => {
  const { frameId } = seePump()
  expect(seePump({ roomC: 50 })).toMatchObject({
    level: null,
    note: expect.stringContaining('whole'),
  })
  const box = { x: 30, y: 4, width: 10, height: 10 }
  nameRegion(workspace, { frameId, name: 'wall', ambient: true, box })
  expect(seePump({ roomC: 50 })).toMatchObject({ level: 0, ambientC: expect.closeTo(50, 1) })
})

test('a covered camera and a palette picture give no rise, and are no baseline', () => {
  expect(seePump({ gain: 0 })).toBeNull()
  expect(
    see({ sensor: 'camera', width: 2, height: 1, rgb: Uint8Array.of(0, 0, 0, 99, 99, 99) }),
  ).toBeNull()
  expect(() => chooseBaseline(workspace, 1, true)).toThrow(/running machine/)
  seePump()
  expect(seePump().level).toBe(0)
})

test('a named region follows its part through time', () => {
  const { frameId } = seePump()
  const { x, y, width, height } = PARTS.bearing
  nameRegion(workspace, { frameId, name: 'bearing', ambient: false, box: { x, y, width, height } })
  const moved = seePump({ shift: [12, -9], roomC: 25, extraK: { bearing: 22 } })
  expect(moved.place.name).toBe('bearing')
  const [{ box }] = frameView(workspace, moved.frameId).regions
  expect([box.x, box.y]).toEqual([expect.closeTo(x + 12, 0), expect.closeTo(y - 9, 0)])
  const { points } = thermalTrend(context, { assetId })
  expect(
    points.map(({ regions: [{ maxC, riseK }] }) => [Math.round(maxC), riseK && Math.round(riseK)]),
  ).toEqual([
    [38, null],
    [65, 22],
  ])
})

test('corrections change stored and later frames, can be undone, and raise no alarm', () => {
  const maxima = () => listFrames(workspace, assetId).map(({ maxC }) => Math.round(maxC))
  const { frameId } = see(planckFrame(scene()))
  expect(see(planckFrame(scene(), { emissivity: 0.5 })).level).toBe(0)
  expect(maxima()).toEqual([50, 74])
  correctAsset(context, { assetId, corrections: { emissivity: 0.8 } })
  see(planckFrame(scene()))
  correctFrame(workspace, frameId, { emissivity: 0.5 })
  expect(maxima()).toEqual([74, 57, 57])
  expect(() => correctFrame(workspace, frameId, { reflectedC: 900 })).toThrow(/outshine/)
  correctAsset(context, { assetId, corrections: {} })
  correctFrame(workspace, frameId, {})
  expect(maxima()).toEqual([50, 74, 50])
})

test('a correction that could not take effect is refused', () => {
  const { frameId } = seePump()
  expect(() => correctFrame(workspace, frameId, { emissivity: 0.8 })).toThrow(/camera was set to/)
})

const DULL = { cameraEmissivity: 0.95, emissivity: 0.6, reflectedC: 20 }

test.for([
  ['finished', frameOf, DULL],
  ['FLIR', planckFrame, { emissivity: 0.6 }],
])('correcting one %s frame’s emissivity neither makes a rise nor hides one', ([, make, made]) => {
  const [before, same, hot] = [0, 0, 25].map((bearing) => see(make(scene({ extraK: { bearing } }))))
  const riseOf = ({ frameId }) => frameView(workspace, frameId).rise.riseK
  for (const corrected of [[same, hot], [before]]) {
    for (const { frameId } of corrected) correctFrame(workspace, frameId, made)
    expect(riseOf(same)).toBeCloseTo(0, 0)
    expect(riseOf(hot)).toBeGreaterThan(24)
    for (const { frameId } of corrected) correctFrame(workspace, frameId, {})
  }
})

test('correcting all frames tells of each that it did not reach', () => {
  const [own] = [see(planckFrame(scene())), see(planckFrame(scene()))]
  const finished = seePump()
  see({ sensor: 'camera', width: 2, height: 1, rgb: Uint8Array.of(0, 0, 0, 99, 99, 99) })
  correctFrame(workspace, own.frameId, { emissivity: 0.5 })
  expect(
    correctAsset(context, { assetId, corrections: { emissivity: 0.8, distanceM: 2 } }),
  ).toEqual({
    frames: 1,
    notes: [/1 frame corrected singly/, /1 frame with finished/, /1 frame without temp/].map(
      (words) => expect.stringMatching(words),
    ),
  })
  const fromOwn = {
    assetId,
    corrections: { emissivity: 0.7, distanceM: 2 },
    fromFrameId: own.frameId,
  }
  expect(correctAsset(context, fromOwn).frames).toBe(2)
  expect(frameView(workspace, own.frameId).conditions.emissivity).toBe(0.7)
  correctFrame(workspace, finished.frameId, DULL)
  expect(frameView(workspace, finished.frameId).figures.maxC).toBeGreaterThan(60)
})
