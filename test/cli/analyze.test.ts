import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { commandLine } from '../support/command-line.ts'
import { scratchFolder } from '../support/scratch.ts'
import { ORDERS_6205, sketch } from '../support/textbook-signals.ts'
import { csvText, writeFile } from '../support/write-files.ts'

function withRecord() {
  const folder = scratchFolder()
  const { samples } = sketch({ seconds: 1, noise: 0.1 })
    .velocities({ 1: 1 })
    .blows(ORDERS_6205.bpfo, 2).waveform
  const columns = { 'drive (m/s²)': samples, 'speed (rpm)': samples.map(() => 1770) }
  writeFile('pump.csv', csvText(columns, { rateHz: 12_000 }), folder)
  return { folder, ...commandLine(folder) }
}

test('a file is analyzed at its own speed, and nothing is stored', () => {
  const { folder, json, run } = withRecord()
  expect(json('analyze pump.csv --bearing 6205 --machine small')).toMatchObject({
    file: 'pump.csv',
    channels: [
      {
        ...{ name: 'drive', velocityRms: expect.closeTo(1, 1), zone: 'B', limits: [] },
        findings: [{ fault: 'outer-race', evidence: { spectrum: 'envelope' } }],
      },
    ],
  })
  expect(run('analyze pump.csv').stdout).toMatch(/No fault is named[^]*bearing is not known/)
  expect(existsSync(join(folder, 'default'))).toBe(false)
})

test('an asset’s latest measurement is analyzed by its set-up', () => {
  const { json, run } = withRecord()
  json('import pump.csv --asset pump --rpm 1770 --bearing 6205')
  expect(run('analyze --asset pump').stdout).toMatch(/Bearing outer race \(confidence \d+%\)/)
})

test.each([
  ['analyze', /nothing to analyze/],
  ['analyze --asset pump --rpm 900', /own set-up/],
  ['analyze gone.csv', /gone\.csv/],
  ['analyze pump.csv --orders 5.4,3.6,2.4,0.4', /No bearing has these orders/],
])('"%s" is refused', (line, reason) => {
  expect(withRecord().json(line, 1).error).toMatch(reason)
})
