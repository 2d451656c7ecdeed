import { afterAll, expect, test } from 'vitest'
import { generateScene } from '../../../src-main/acquisition/scenes/scene.ts'
import { readFrames } from '../../../src-main/formats/thermal/read-frames.ts'
import { overlap } from '../../../src-main/learning/detector/boxes.ts'
import { loadDetector } from '../../../src-main/learning/detector/detect.ts'
import { averagePrecision } from '../../../src-main/learning/detector/precision.ts'
import { clamp, range } from '../../../src-main/signal/statistics.ts'
import { shippedDetector } from '../../../src-main/workflows/detector/shipped.ts'
import { NEEDS_DATA, noPublicData, publicData } from '../../support/public-data.ts'
import { GEARBOX_BOXES, gearboxFrame, inPalette, resized } from '../../support/scenes.ts'

const detector = await loadDetector(shippedDetector().files)
afterAll(detector.dispose)

async function partsIn(frame) {
  const sure = (await detector.examine(frame)).filter(({ score }) => score > 0.5)
  return Object.keys(GEARBOX_BOXES).filter((part) =>
    sure.some((region) => overlap(region, GEARBOX_BOXES[part]) > 0.45),
  )
}

const ramp = (value) => clamp(value, 0, 1)
const PALETTES = {
  grey: (heat) => [heat, heat, heat],
  'black, red, yellow and white': (heat) => [0, 1, 2].map((third) => ramp(3 * heat - third)),
  rainbow: (heat) => [3, 2, 1].map((peak) => ramp(1.5 - Math.abs(4 * heat - peak))),
}

test('does not load TensorFlow.js', () => {
  expect(globalThis).not.toHaveProperty('_tfengine')
})

test('finds the simulated gearbox’s parts, and its bearing only once that is hot', async () => {
  expect(await partsIn(gearboxFrame())).toEqual(['motor', 'housing', 'brake'])
  expect(await partsIn(gearboxFrame({ friction: 0.8 }))).toEqual(Object.keys(GEARBOX_BOXES))
})

test.for(Object.keys(PALETTES))('finds the same in a %s picture', async (name) => {
  const picture = inPalette(gearboxFrame({ friction: 0.8 }), PALETTES[name])
  expect(await partsIn(picture)).toEqual(Object.keys(GEARBOX_BOXES))
})

test('a dead pixel and a stuck one hide nothing', async () => {
  const frame = gearboxFrame()
  frame.counts[500] = 0
  frame.counts[900] = 65_535
  expect(await partsIn(frame)).toEqual(['motor', 'housing', 'brake'])
})

test('a cold machine, a flat frame and a tiny one have no regions, but have an embedding', async () => {
  const cold = gearboxFrame({ rpm: 0 })
  const flat = { ...cold, counts: cold.counts.map(() => 29_300) }
  const { length } = (await detector.detect(gearboxFrame())).embedding
  for (const frame of [cold, flat, resized(cold, 1, 1), resized(flat, 4000, 2)]) {
    const { regions, embedding } = await detector.detect(frame)
    expect(regions.filter(({ score }) => score > 0.3)).toEqual([])
    expect(embedding.filter(Number.isFinite)).toHaveLength(length)
  }
})

test('the embedding moves more with a hot bearing than with the camera’s aim', async () => {
  const frames = [{}, { seed: 2 }, { friction: 0.8 }].map(gearboxFrame)
  const [sound, again, hot] = await Promise.all(frames.map(detector.detect))
  const distance = ({ embedding }) =>
    Math.hypot(...embedding.map((value, at) => value - sound.embedding[at]))
  expect(distance(hot)).toBeGreaterThan(2 * distance(again))
})

test('finds most of what is in generated scenes that it was not trained on', async () => {
  const scenes = []
  for (const { frame, boxes } of range(60).map((at) => generateScene(1e6 + at))) {
    scenes.push({ boxes, regions: (await detector.detect(frame)).regions })
  }
  expect(averagePrecision(scenes)).toBeGreaterThan(0.85)
})

test.skipIf(noPublicData)(`finds a real motor${NEEDS_DATA}`, async () => {
  const [{ frame }] = readFrames(publicData('thermal-motor', 'A&B50', '291.bmp'), {})
  const [best] = await detector.examine(frame)
  expect(overlap(best, { x: 60, y: 75, width: 180, height: 135 })).toBeGreaterThan(0.5)
})
