import fc from 'fast-check'
import { encode } from 'jpeg-js'
import { beforeEach, expect, test } from 'vitest'
import { ensureAsset, findAsset } from '../../../src-main/history/assets.ts'
import { listCases, storeWork } from '../../../src-main/history/cases.ts'
import { loadPhotograph } from '../../../src-main/history/frame-photographs.ts'
import { listFrames } from '../../../src-main/history/frames.ts'
import { openWorkspace } from '../../../src-main/history/workspace.ts'
import { storedSummary } from '../../../src-main/workflows/health/stored.ts'
import { updateHealth } from '../../../src-main/workflows/health/update.ts'
import { importSources } from '../../../src-main/workflows/import/import.ts'
import { previewInbox } from '../../../src-main/workflows/inbox/preview.ts'
import { scanFiles } from '../../../src-main/workflows/inbox/scan.ts'
import { saveEvent } from '../../../src-main/workflows/plant/events.ts'
import { createSurveyReport } from '../../../src-main/workflows/thermal-survey/report.ts'
import { surveyResults } from '../../../src-main/workflows/thermal-survey/results.ts'
import { sortPictures } from '../../../src-main/workflows/thermal-survey/sort.ts'
import { storePictures } from '../../../src-main/workflows/thermal-survey/store.ts'
import { frameView } from '../../../src-main/workflows/thermal/frame-view.ts'
import { nameRegion } from '../../../src-main/workflows/thermal/named-regions.ts'
import { overLikeParts } from '../../../src-main/workflows/thermal/single-picture.ts'
import { thermalTimeline, thermalTrend } from '../../../src-main/workflows/thermal/trend.ts'
import { flirBlock } from '../../formats/thermal/write-flir.ts'
import { readPdf } from '../../reports/read.ts'
import { retaken } from '../../support/hand-held.ts'
import { scratchFolder } from '../../support/scratch.ts'
import {
  FUSES,
  fuseScene,
  gridText,
  planckFrame,
  pumpScene,
  WIDTH,
  writeGrids,
} from '../../support/thermal.ts'
import { writeFile } from '../../support/write-files.ts'

const reading = { frames: { unit: '°C' } }
const [START, DAY] = [Date.UTC(2025, 0, 6), 86_400_000]
const pump = () =>
  retaken({ width: WIDTH, height: 72, celsius: pumpScene() }, { field: 80 / WIDTH })

let workspace, context, taken
beforeEach(() => {
  workspace = openWorkspace(scratchFolder())
  context = { workspace, progress() {} }
  taken = 0
  return workspace.close
})

const panelId = () => findAsset(workspace, 'Panel').id
const lastFrameId = () => listFrames(workspace, panelId()).at(-1).id

async function verdict() {
  await updateHealth(context, {})
  return storedSummary(workspace, panelId()).summary.verdict
}

/** Stores the next month's picture of the panel, which is a scene or its fuses' temperatures. */
async function survey(scene, { airC, ...more } = {}) {
  const picture = Array.isArray(scene) ? fuseScene(scene, taken + 1) : scene
  const path = more.path ?? writeFile('grid.csv', gridText(picture))
  const place = {
    asset: 'Panel',
    viewpoint: 'fuses',
    scale: 'electrical',
    time: START + 30 * DAY * taken++,
  }
  const { rejected } = await storePictures(context, {
    pictures: [{ file: path, path, ...place, ...more }],
    reading,
    airC,
  })
  expect(rejected).toEqual([])
  return verdict()
}

function markFuses(frameId = lastFrameId()) {
  for (const [name, [x, y, width, height]] of Object.entries(FUSES)) {
    const box = { x: x - 2, y: y - 2, width: width + 4, height: height + 4 }
    nameRegion(workspace, { frameId, name, box, likeGroup: 'phases' })
  }
  return verdict()
}

test('one picture opens a case, which only a repair and a picture of the same parts can end', async () => {
  expect((await survey([38, 98, 39])).level).toBe(2)
  expect(await markFuses()).toMatchObject({
    level: 3,
    cause: expect.stringMatching(/^Running hot at L2, (58\.9|59\.\d) K over its like parts$/),
  })
  const elsewhere = await survey(pump())
  expect([elsewhere.level, elsewhere.cautions.join()]).toEqual([
    3,
    expect.stringContaining('cannot be matched'),
  ])
  const cooler = await survey([38, 38.3, 38])
  expect([cooler.level, cooler.reasons.join()]).toEqual([
    2,
    expect.stringContaining('looked cooler'),
  ])
  saveEvent(workspace, { assetId: panelId(), kind: 'repair', time: START + 30 * DAY * taken - DAY })
  const tilted = { degrees: 14, shift: [0.08, -0.05], zoom: 0.9 }
  expect((await survey(retaken(fuseScene([38, 38.3, 38]), tilted))).level).toBe(0)
  expect(listCases(workspace, panelId())).toMatchObject([{ level: 3, ending: 'repaired' }])
  expect((await survey(retaken(fuseScene([38, 38, 46]), { degrees: -15 }))).cause).toMatch(
    /at L3, (7\.9|8\.\d) K/,
  )
})

test.for([
  ['two of three hot', [60, 60, 38], {}, 3],
  ['a difference of 8 K, electrical', [38, 46, 38], {}, 2],
  ['the same, mechanical', [38, 46, 38], { scale: 'mechanical' }, 1],
  ['parts that agree', [38, 38.4, 38], {}, 0],
  ['the same, with no scale', [38, 38.4, 38], { scale: null }, null],
  ['the same, without load', [38, 38.4, 38], { load: 0 }, null],
  ['the same, with air that cannot be', [38, 38.4, 38], { airC: 40 }, null],
  ['three warm, with no air', [58, 58, 58], {}, null],
  ['three hot, with no air', [70, 70, 70], {}, null],
  ['three hot, against the air', [70, 70, 70], { airC: 24 }, 3],
  ['warm bearings, against the air', [70, 70, 70], { airC: 24, scale: 'mechanical' }, 0],
  ['parts that may be switched off', [25, 25, 25], {}, null],
])('one picture of %s', async ([, fusesC, stated, level]) => {
  await survey(fusesC, stated)
  expect((await markFuses()).level).toBe(level)
  expect(frameView(workspace, lastFrameId()).alone.level).toBe(level)
})

test('a picture of another place, or a warm one with no air, leaves the machine in doubt', async () => {
  await survey([38, 38, 38])
  await markFuses()
  expect(await survey(pump())).toMatchObject({
    level: null,
    isInDoubt: true,
    cause: expect.stringContaining('does not match'),
  })
  expect(await survey([38, 38, 38])).toMatchObject({ level: 0, isInDoubt: false })
  expect(await survey([41, 41, 41])).toMatchObject({
    isInDoubt: true,
    action: expect.stringContaining('air'),
  })
  expect((await survey([60, 59, 38])).cause).toContain('at L1 (and L2)')
})

test('an undated picture has its finding, and is neither the latest nor in the trend', async () => {
  await survey([38, 38, 38])
  await survey([38, 38, 38])
  await survey([38, 87, 38], { time: null })
  await survey([38, 88, 38], { time: null, viewpoint: 'wire' })
  const request = { assetId: panelId(), camera: 'fuses' }
  const { axis, ids } = thermalTimeline(workspace, request)
  expect([axis.kind, frameView(workspace, ids[0]).rise.note]).toEqual([
    'date',
    expect.stringContaining('no date'),
  ])
  expect(thermalTrend(context, request).points.map(({ time }) => time)).toEqual([
    START,
    START + 30 * DAY,
  ])
  expect(surveyResults(workspace)[0]).toMatchObject({
    viewpoint: 'wire',
    evidence: { indicator: 'temperature' },
  })
})

test('differing pictures of one survey that paths put on one viewpoint are a question', async () => {
  ensureAsset(workspace, 'Panel', false)
  const folder = scratchFolder()
  const days = { '2025-01-06': 38, '2025-02-06': 75, '2025-02-07': 38 }
  for (const [day, celsius] of Object.entries(days))
    writeFile(`Panel_IR_${day}.csv`, `Unit: °C\n${gridText(fuseScene([38, celsius, 38]))}`, folder)
  const pattern = '{asset}_{sensor}_*'
  const { pictures } = await sortPictures(context, { paths: [folder], reading, pattern })
  expect(pictures.map(({ viewpoint }) => viewpoint)).toEqual(['IR', null, null])
  const given = await sortPictures(context, {
    paths: [folder],
    reading,
    asset: 'Panel',
    viewpoint: 'fuses',
  })
  expect(given.pictures.map(({ doubt }) => doubt)).toEqual([null, null, null])

  const inbox = { workspace, jobs: { run: (_, input) => scanFiles(context, input) } }
  const answers = [{ rule: { kind: 'pattern', word: pattern } }]
  const { ready, questions } = await previewInbox(inbox, { paths: [folder], answers })
  expect([ready, questions]).toMatchObject([1, [{ hasPictures: true, reason: pictures[1].doubt }]])
  answers.push({ file: { files: questions[0].files, trusts: 'path' } })
  expect((await previewInbox(inbox, { paths: [folder], answers })).ready).toBe(3)
})

test('a retake decides by itself, and a raised comparison must be repeated to clear', async () => {
  await survey([38, 38, 38])
  await markFuses()
  expect((await survey([38, 38, 38], { time: START + 60_000, airC: 24 })).level).toBe(2)
  expect((await survey([38, 38, 38])).level).toBe(2)
  expect((await survey([30, 30, 30], { airC: 24 })).level).toBe(1)
})

test('the excess over like parts is neither hidden by other hot ones nor changed by their order', () => {
  const parts = fc.array(fc.integer({ min: 20, max: 150 }), { minLength: 2, maxLength: 8 })
  const worst = (maxima) => {
    const all = maxima.map((maxC) => ({ likeGroup: 'a', figures: { maxC } }))
    return Math.max(...all.map((part) => overLikeParts(part, all)))
  }
  fc.assert(
    fc.property(parts, (maxima) => {
      const spanK = Math.max(...maxima) - Math.min(...maxima)
      expect(worst(maxima)).toBe(worst(maxima.toReversed()))
      expect(worst(maxima)).toBeGreaterThanOrEqual(0.95 * spanK - 1e-9)
      expect(worst(maxima)).toBeLessThanOrEqual(spanK)
    }),
    { seed: 1 },
  )
})

test('a redrawn region keeps its earlier trend, also across a change of view', async () => {
  await survey([38, 50, 38])
  const draw = (box) => nameRegion(workspace, { frameId: lastFrameId(), name: 'part', box })
  draw({ x: 36, y: 18, width: 8, height: 24 })
  await survey([38, 55, 38])
  await survey([41, 60, 38])
  draw({ x: 16, y: 18, width: 8, height: 24 })
  await survey([43, 60, 38])
  await survey(pump())
  draw({ x: 12, y: 24, width: 10, height: 10 })
  const { points } = thermalTrend(context, { assetId: panelId() })
  expect(points.map(({ regions: [{ maxC }] }) => Math.round(maxC))).toEqual([50, 55, 41, 43, 50])
})

test('pictures are sorted by pattern and remembered names, and a likeness is only suggested', async () => {
  await survey([38, 38, 38])
  ensureAsset(workspace, 'Pump', false)
  const folder = scratchFolder()
  const files = {
    'panel_Fuses.csv': 2,
    'pump_side.csv': 3,
    'panel_door.csv': 4,
    'MCC_fuses.csv': 5,
  }
  for (const [name, seed] of Object.entries(files))
    writeFile(name, gridText(fuseScene([38, 38, 38], seed)), folder)
  const sort = async (more) =>
    (await sortPictures(context, { paths: [folder], reading, ...more })).pictures
  const pattern = '{asset}_{viewpoint}'
  const pictures = await sort({ pattern })
  expect(pictures).toMatchObject([
    { asset: null, viewpoint: null, likeness: { asset: 'Panel', viewpoint: 'fuses' } },
    { asset: 'Panel', viewpoint: null, doubt: expect.stringContaining('no viewpoint "door"') },
    { asset: 'Panel', viewpoint: 'fuses', doubt: null },
    { asset: 'Pump', viewpoint: 'side' },
  ])
  const rules = [
    { kind: 'pattern', word: pattern },
    { kind: 'asset', word: 'MCC', asset: 'Panel' },
  ]
  await storePictures(context, { pictures: pictures.slice(2), reading, rules })
  expect((await sort({}))[0]).toMatchObject({ asset: 'Panel', viewpoint: 'fuses' })
})

test('a plain import makes no trend of different scenes, but does of one moved camera', async () => {
  const folder = scratchFolder()
  writeFile('a.csv', gridText(pump()), folder)
  writeFile('b.csv', gridText(fuseScene([38, 98, 39])), folder)
  const { notes } = await importSources(context, {
    asset: 'Mixed',
    paths: [folder],
    reading,
    settings: {},
  })
  expect(notes.join()).toContain('different scenes')
  const paths = [writeGrids([{}, { shift: [12, -6] }, { extraK: { pump: 40 } }])]
  await importSources(context, { asset: 'Pump', paths, reading, settings: {} })
  const names = surveyResults(workspace).map(({ asset, viewpoint }) => `${asset} ${viewpoint}`)
  expect(names.sort()).toEqual(['Mixed a', 'Mixed b', 'Pump camera'])
})

test('an exception’s page has the visual photograph and the engineer’s words, but not the camera’s air', async () => {
  const photograph = encode({ width: 16, height: 12, data: Buffer.alloc(768, 128) }).data
  const frame = { ...planckFrame(fuseScene([38, 70, 38]).celsius), width: 80, height: 60 }
  await survey(null, { path: writeFile('a.fff', flirBlock(frame, { photograph })), load: 63 })
  expect(loadPhotograph(workspace, lastFrameId())).toEqual(photograph)
  expect((await verdict()).level).toBeNull()
  await markFuses()
  storeWork(workspace, listCases(workspace, panelId())[0].number, { diagnosis: 'Loose <clip>' })

  const options = { paper: 'A4', comments: '', recommendations: '', preview: true }
  const { pages, bytes } = await readPdf((await createSurveyReport(context, options)).pdf)
  expect(pages).toHaveLength(3)
  for (const words of [
    'Loose <clip>',
    'Visual photograph',
    '1 / 3 / 15 K',
    'Not stated; camera set to 20.0 °C',
    'Load 63',
  ])
    expect(pages[2]).toContain(words)
  expect(bytes.includes(photograph)).toBe(true)
})
