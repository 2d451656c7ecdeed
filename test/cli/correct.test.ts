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
