import { hash } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { commandLine } from '../support/command-line.ts'
import { fourStages } from '../support/histories.ts'
import { writeRecording } from '../support/recordings.ts'
import { scratchFolder } from '../support/scratch.ts'
import { writeFile } from '../support/write-files.ts'

test('the main job, from files to a PDF', () => {
  const folder = scratchFolder()
  const { json, run } = commandLine(folder)
  fourStages().forEach(({ rms }, at) => writeRecording(folder, `life/${at + 1}.csv`, rms))
  writeFile('life/999.csv', '', folder)
  const reading = '--rate 12000 --channel 1=de:vibration:g --channel f*=nde:vibration:g'
  const pump = '--asset pump --workspace plant'

  expect(json('inspect life/1.csv --rate 12000').channels[1]).toMatchObject({
    ...{ name: 'fan', unit: 'g', rate: 12_000, samples: 512 },
    mean: expect.closeTo(0, 5),
  })
  expect(existsSync(join(folder, 'default'))).toBe(false)
  expect(
    json(`import ${pump} life ${reading} --interval 10 --rpm 1500 --bearing 6205`, 1),
  ).toMatchObject({
    ...{ imported: 120, duplicates: 0 },
    rejected: [{ file: join('life', '999.csv'), reason: expect.stringMatching(/empty/) }],
  })
  expect(json('status --workspace plant').assets).toMatchObject([
    { name: 'pump', measurements: 120 },
  ])

  const { centres, measurements } = json(`label ${pump} --method plain --sensor de`)
  expect(centres).toEqual([0.5, 1, 1.8, 4].map((centre) => expect.closeTo(centre, 1)))
  expect(measurements[119]).toMatchObject({ file: join('life', '120.csv'), level: 3 })
  expect(Date.parse(measurements[1].time) - Date.parse(measurements[0].time)).toBe(10_000)
  expect(json(`correct 1-2 ${pump} --level Fault`).measurements[1]).toMatchObject({
    level: 3,
    origin: 'engineer',
  })
  const levels = ['undo', 'redo', 'undo'].map(
    (move) => json(`${move} ${pump}`).measurements[1].level,
  )
  expect(levels).toEqual([0, 3, 0])

  const trained = json(`train ${pump} --target level --method spectral --folds 3 --fresh`)
  expect(trained).toMatchObject({ model: 1, method: 'spectral', accuracy: 1, macroF1: 1 })
  expect(trained.seconds).toBeGreaterThan(0)
  expect(json(`runs ${pump} --use 1`).runs[0].models).toMatchObject([{ id: 1, active: true }])
  expect(run(`runs ${pump}`).stdout).toMatch(
    /F1 .*\n.*100% +100% +in use +method spectral, 3 folds, seed 1/,
  )

  expect(json(`assess ${pump}`).results.map(({ level }) => level)).toEqual(
    measurements.map(({ level }) => level),
  )
  expect(json(`assess ${pump} life/70.csv ${reading}`).results).toMatchObject([
    { file: 'life/70.csv', level: 1, condition: null, confidence: expect.any(Number) },
  ])
  expect(run(`asset ${pump} --machine small`).stdout).toMatch(/pump: Fault.*Up to 15 kW/s)
  expect(json(`report ${pump} --out reports/pump.pdf`).level).toBe(3)
  expect(readFileSync(join(folder, 'reports/pump.pdf'), 'latin1')).toMatch(/^%PDF/)
  json(`export ${pump} --out pump.csv`)
  expect(readFileSync(join(folder, 'pump.csv'), 'utf8').match(/^pump,/gm)).toHaveLength(120)

  json(`export ${pump} --out pump.onnx`)
  expect(json(`export ${pump} --out pump.onnx`)).toMatchObject({ description: 'pump.json' })
  const described = JSON.parse(readFileSync(join(folder, 'pump.json'), 'utf8'))
  expect(described).toMatchObject({
    sha256: hash('sha256', readFileSync(join(folder, 'pump.onnx'))),
    inputs: { views: { shape: ['batch', 3], meaning: expect.any(String) } },
    outputs: { logits: { shape: ['batch', 4] } },
    card: { classes: [0, 1, 2, 3] },
  })
  expect(json(`export ${pump} --waveforms wav --range 3-4 --out waves`).files).toBe(2)
  expect(json(`undo-import ${pump}`)).toMatchObject({ undone: false, removed: 120 })
  expect(json(`undo-import ${pump} --yes`).retiredModels).toMatchObject([{ id: 1 }])
  expect(json(`imports ${pump}`).imports).toEqual([])
})

test('an output replaces an earlier one, but never a file of another kind', () => {
  const folder = scratchFolder()
  const { json } = commandLine(folder)
  json('simulate --asset rig --count 2')
  const recording = writeFile('life.csv', 'drive (g)\n1\n2\n', folder)
  for (const out of ['life.csv', 'default/millwright.db', 'default']) {
    expect(json(`export --asset rig --out ${out}`, 1).error).toContain(out)
  }
  expect(readFileSync(recording, 'utf8')).toBe('drive (g)\n1\n2\n')
  json('export --asset rig --out table.csv')
  expect(json('export --asset rig --out table.csv').rows).toBe(2)
})

test('demo leaves a PDF, and keeps out of the user’s own workspace', () => {
  const folder = scratchFolder()
  const { file, level, simulated, training } = commandLine(folder).json('demo --out tour')
  expect([level, simulated, training.classes]).toEqual([3, true, [0, 1, 2, 3]])
  expect(training.accuracy).toBeGreaterThan(0.95)
  expect(readFileSync(join(folder, file), 'latin1')).toMatch(/^%PDF/)
  expect(existsSync(join(folder, 'default'))).toBe(false)
})

describe('bad input gets a cause, a failing status and no stack trace', () => {
  test.each([
    ['inspect gone.csv', /gone\.csv: /],
    ['label --asset pump', /no workspace in/],
    ['import --asset pump', /files and folders, or a manifest/],
    ['import --asset pump --manifest gone.csv', /gone\.csv: /],
    ['import --asset pump a.csv --rate 25,600', /--rate: "25,600" could mean/],
    ['import --asset pump a.csv --rate 0', /sample rate must be above 0/],
    ['import --asset pump a.csv --channel 1=a:vibration:furlong', /"furlong" is not a known unit/],
    ['import --asset pump a.csv --orders 1,2', /four numbers/],
    ['simulate --asset rig --count 2.5', /count must be a whole number/],
    ['train --asset pump --target mood', /level, condition/],
  ])('%s', (line, message) => {
    const { status, stderr } = commandLine(scratchFolder()).run(line)
    expect(status).toBe(1)
    expect(stderr).toMatch(message)
    expect(stderr).not.toMatch(/^\s+at |fault in Millwright/m)
  })
})
