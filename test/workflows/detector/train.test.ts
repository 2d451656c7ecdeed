import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { encode } from 'fast-png'
import { expect, onTestFinished, test } from 'vitest'
import { activateDetector, deactivateDetector } from '../../../src-main/history/detectors.ts'
import { listFrames } from '../../../src-main/history/frames.ts'
import { openWorkspace } from '../../../src-main/history/workspace.ts'
import { overlap } from '../../../src-main/learning/detector/boxes.ts'
import { exportDetector } from '../../../src-main/learning/detector/network.ts'
import { importWeights } from '../../../src-main/learning/engine/export.ts'
import { range } from '../../../src-main/signal/statistics.ts'
import {
  activeDetectorDigest,
  detectorFiles,
  openDetector,
  pinDetector,
} from '../../../src-main/workflows/detector/detectors.ts'
import { shippedDetector } from '../../../src-main/workflows/detector/shipped.ts'
import { storeHistory } from '../../support/histories.ts'
import { GEARBOX_BOXES, gearboxFrame, inPalette } from '../../support/scenes.ts'
import { scratchFolder } from '../../support/scratch.ts'
import { openService } from '../../support/service.ts'
import { writeFile } from '../../support/write-files.ts'

const LAUNCHER = join(import.meta.dirname, '../../../bin/millwright.js')

function withFrames(count) {
  const service = openService()
  const workspace = openWorkspace(service.workspaceFolder)
  onTestFinished(() => service.close().then(workspace.close))
  const specs = range(count).map((at) => ({ rms: {}, frames: [gearboxFrame({ seed: at + 1 })] }))
  const { assetId } = storeHistory(service.workspaceFolder, specs)
  const ids = listFrames(workspace, assetId).map(({ id }) => id)
  return { detector: service.api.detector, workspace, ids }
}

const scoreOf = (regions, box) => regions.find((region) => overlap(region, box) > 0.45)?.score ?? 0

function greyPng(frame) {
  const { width, height, rgb } = inPalette(frame, (heat) => [heat, heat, heat])
  return encode({ width, height, data: rgb, channels: 3 })
}

test('corrected frames teach it a new region and unteach an old one, until it is reset', async () => {
  const { detector, ids } = withFrames(3)
  const { motor, housing, brake } = GEARBOX_BOXES
  const outputCap = { x: 98, y: 48, width: 20, height: 20 }
  const unseen = { frameId: ids[2] }
  const before = await detector.regions(unseen)
  expect(scoreOf(before, outputCap)).toBeLessThan(0.4)

  for (const frameId of ids.slice(0, 2)) {
    await detector.setBoxes({ frameId, boxes: [motor, housing, outputCap] })
  }
  const result = await detector.train({ epochs: 250 })
  expect(result).toMatchObject({ shipped: false, training: { pictures: 2, boxes: 6 } })
  const after = await detector.regions(unseen)
  for (const box of [motor, housing, outputCap]) expect(scoreOf(after, box)).toBeGreaterThan(0.5)
  expect(scoreOf(after, brake)).toBeLessThan(0.4)

  expect(await detector.reset()).toMatchObject({ shipped: true, correctedFrames: 2 })
  expect(await detector.regions(unseen)).toEqual(before)
})

test('boxes are cut to the frame, refused when empty, and can be taken back', async () => {
  const {
    detector,
    ids: [frameId],
  } = withFrames(1)
  await expect(detector.train({})).rejects.toThrow(/No frame has been corrected/)
  await detector.setBoxes({ frameId, boxes: [{ x: 150, y: -5, width: 30, height: 20 }] })
  for (const empty of [
    { x: 5, y: 5, width: 0, height: 9 },
    { x: 170, y: 5, width: 9, height: 9 },
  ]) {
    await expect(detector.setBoxes({ frameId, boxes: [empty] })).rejects.toThrow(/box is empty/)
  }
  expect(await detector.boxes({ frameId })).toEqual([{ x: 150, y: 0, width: 10, height: 15 }])
  await detector.setBoxes({ frameId, boxes: null })
  expect(await detector.boxes({ frameId })).toBeNull()
})

test('a pinned detector outlives its replacement, and an unpinned one does not', async () => {
  const { workspace } = withFrames(0)
  const { proposer, head } = shippedDetector().files
  const weights = { ...importWeights(proposer), ...importWeights(head) }
  const [pinned, dropped] = [1, 2].map((bias) => {
    const files = exportDetector({ ...weights, 'answers/bias': new Float32Array(5).fill(bias) })
    activateDetector(workspace, files, { time: 0, folder: null, pictures: 1, boxes: 1 })
    if (bias === 1) pinDetector(workspace, activeDetectorDigest(workspace))
    return { digest: activeDetectorDigest(workspace), files }
  })
  deactivateDetector(workspace)
  expect(activeDetectorDigest(workspace)).toBe(shippedDetector().digest)
  expect(Buffer.compare(detectorFiles(workspace, pinned.digest).head, pinned.files.head)).toBe(0)
  await expect(openDetector(workspace, dropped.digest)).rejects.toThrow(/missing/)

  pinDetector(workspace, shippedDetector().digest)
  expect(workspace.sql('SELECT digest FROM detectors').all()).toHaveLength(2)
})

test('the built commands learn a folder, pictures without boxes too, and then detect', () => {
  const folder = scratchFolder()
  const workspace = scratchFolder()
  function run(...words) {
    const line = [LAUNCHER, ...words, '--workspace', workspace, '--json']
    const { status, stdout } = spawnSync(process.execPath, line, { cwd: folder, encoding: 'utf8' })
    return { status, ...JSON.parse(stdout) }
  }
  writeFile('running.png', greyPng(gearboxFrame()), folder)
  writeFile('cold.png', greyPng(gearboxFrame({ rpm: 0 })), folder)
  writeFile('running.txt', '0 0.16 0.57 0 0.43', folder)
  expect(run('detector', 'train', '.')).toMatchObject({
    status: 1,
    error: expect.stringMatching(/running\.txt.*empty/),
  })

  writeFile('running.txt', '0 0.16 0.57 0.26 0.43', folder)
  const trained = run('detector', 'train', '.', '--epochs', '10')
  expect(trained).toMatchObject({ status: 0, shipped: false, picturesWithoutBoxes: 1 })

  const { status, results, rejected } = run('detect', 'running.png', 'absent.png')
  expect([status, results[0].file, rejected[0].file]).toEqual([1, 'running.png', 'absent.png'])
  expect(scoreOf(results[0].regions, GEARBOX_BOXES.motor)).toBeGreaterThan(0.5)
})
