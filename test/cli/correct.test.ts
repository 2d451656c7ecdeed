import { expect, test } from 'vitest'
import { commandLine } from '../support/command-line.ts'
import { writeRecording } from '../support/recordings.ts'
import { scratchFolder } from '../support/scratch.ts'

test('an import is shown, corrected on request, and its sensor renamed', () => {
  const folder = scratchFolder()
  const { run, json } = commandLine(folder)
  writeRecording(folder, 'data/a.csv', { drive: 1, fan: 2 })
  json('import --asset Pump data --rate 12 --rpm 148')
  const correct = 'correct-import --asset Pump'
  const wanted = `${correct} --rate 12000 --unit fan=mg --sensor drive=motor --no-rpm --start 2025-03-01T10:00Z`
  expect(run(wanted).stdout).toMatch(/from 12 Hz to 12000 Hz.*Add --yes/s)
  expect(json(correct)).toMatchObject({ speeds: [148], firstTime: null })
  expect(json(`${correct} --sensor motor`, 1).error).toMatch(/what it was called/)

  json(`${wanted} --yes`)
  json('rename-sensor --asset Pump --sensor fan --to blower')
  expect(json(correct)).toMatchObject({
    channels: [
      { sensor: 'blower', unit: 'mg', ratesHz: [12_000] },
      { sensor: 'motor', unit: 'g', ratesHz: [12_000] },
    ],
    speeds: [],
    firstTime: '2025-03-01T10:00:00.000Z',
  })
})

test('no model that learned from a wrong unit can be used again, in use or not', () => {
  const folder = scratchFolder()
  const { json } = commandLine(folder)
  for (let at = 0; at < 40; at++) {
    writeRecording(folder, `data/${at}.csv`, { drive: [0.5, 1, 2, 4][Math.floor(at / 10)] })
  }
  json('import --asset Pump data --rate 12000 --interval 10')
  json('label --asset Pump --method plain')
  const train = () => json('train --asset Pump --target level --method spectral').model
  const earlier = [train(), train()]
  json('correct-import --asset Pump --unit m/s2 --yes')
  for (const model of earlier) {
    expect(json(`runs --asset Pump --use ${model}`, 1).error).toMatch(/corrected since/)
  }
  expect(json(`runs --asset Pump --use ${train()}`).runs[0].models[0].active).toBe(true)
})
