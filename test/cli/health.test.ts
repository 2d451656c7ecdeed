import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { strFromU8, unzipSync } from 'fflate'
import Papa from 'papaparse'
import { expect, test } from 'vitest'
import { openFile } from '../../src-main/formats/file.ts'
import { readSheets } from '../../src-main/formats/xlsx/sheets.ts'
import { commandLine } from '../support/command-line.ts'
import { scratchFolder } from '../support/scratch.ts'
import { writeFile } from '../support/write-files.ts'

const dayOf = (at) => new Date(Date.UTC(2026, 0, 5 + at, 12)).toISOString()

/** Imports a daily log of two sensors. Both are steady for eight days, and then `motor` reads `last`. */
function withLog(last, { asset = 'fan', options = '' } = {}, folder = scratchFolder()) {
  const rows = [1, 1.02, 0.98, 1.01, 1, 0.99, 1.02, 1, ...last].map(
    (value, at) => `${dayOf(at)},${value},${(0.8 + 0.01 * (at % 3)).toFixed(2)}\n`,
  )
  writeFile('log.csv', `Time,motor (mm/s),pump (mm/s)\n${rows.join('')}`, folder)
  const { run, json } = commandLine(folder)
  json(`import log.csv --asset ${asset} ${options}`.trim())
  return { run, json, folder }
}

const WITH_CLASS = { options: '--machine medium-rigid' }

test('trend gives each measurement the verdict as it then stood', () => {
  const { run, json } = withLog([3, 6], WITH_CLASS)
  const { measurements, units } = json('trend --asset fan')
  expect(measurements.map(({ time }) => time)).toEqual(measurements.map((_, at) => dayOf(at)))
  expect(measurements.slice(-3).map(({ level }) => level)).toEqual([0, 2, 3])
  expect(measurements.at(-1)).toMatchObject({
    file: expect.stringMatching(/log\.csv$/),
    sensors: [
      { name: 'motor', level: 3, indicators: { velocity: 6 } },
      { name: 'pump', level: 0, indicators: { velocity: 0.8 } },
    ],
  })
  expect(units.motor).toEqual({ velocity: 'mm/s' })

  expect(run('trend --asset fan').stdout).toMatch(
    /^Time +Verdict +motor velocity \(mm\/s\) +pump velocity \(mm\/s\) +File\n(.*\n){9}.*2026.* Fault +6 +0\.8 +log\.csv\n$/,
  )
  expect(run('trend --asset fan --sensor PUMP').stdout).not.toContain('motor')
  expect(json('trend --asset fan --sensor gearbox', 1).remedy).toBe('It has motor, pump.')
})

test('limits are shown, set for one sensor, and given back to the engine', () => {
  const { run, json } = withLog([])
  const motor = 'limits --asset fan --sensor motor --indicator velocity'
  const own = json(motor).sensors
  expect(own).toMatchObject([
    { name: 'motor', indicators: [{ value: 1, baseline: expect.closeTo(1, 1), edited: false }] },
  ])
  expect(json(`${motor} --set none,0.5,4`).sensors[0].indicators).toMatchObject([
    { limits: [null, 0.5, 4], level: 2, edited: true },
  ])
  expect(json('asset --asset fan').verdict).toMatchObject({
    level: 2,
    sensor: 'motor',
    fault: null,
    sensors: [
      { name: 'motor', level: 2 },
      { name: 'pump', level: 0 },
    ],
  })
  expect(run('limits --asset fan').stdout).toMatch(
    /^Sensor +Indicator +Level .*\nmotor +velocity +Moderate .* 0\.5 +4 +mm\/s \(your limits\)\npump +velocity +Normal .*mm\/s\n$/,
  )
  expect(json(`${motor} --set 3,2,4`, 1).error).toMatch(/do not ascend/)
  expect(json(`${motor} --set 1,2`, 1).error).toMatch(/not three limits/)
  expect(json('limits --asset fan --set 1,2,3', 1).remedy).toMatch(/--sensor and --indicator/)
  expect(json(`${motor} --set auto`).sensors).toEqual(own)
})

test('imported data at Fault opens one case and one alarm, which a limit keeps open', () => {
  const { run, json } = withLog([6, 6.2, 6.4], WITH_CLASS)
  expect(json('alarms').alarms).toMatchObject([{ severity: 3, caseNumber: 1 }])
  const expected = { number: 1, asset: 'fan', sensor: 'motor', fault: null, level: 3 }
  expect(json('cases').cases).toMatchObject([
    { ...expected, status: 'open', openedAt: dayOf(8), dueBy: dayOf(8) },
  ])
  expect(json('cases --close 1', 1).error).toMatch(/^Case 1 stays open.*Zone D/)
  expect(run('cases').stdout).toMatch(
    /^Case +Asset +Level .*\n *1 +fan +Fault +Raised vibration at motor .*Open\n$/,
  )
  expect(json('alarms').alarms).toHaveLength(1)
})

test('a false alarm is closed, and then listed only with --all', () => {
  const { run, json, folder } = withLog([3, 3.1])
  withLog([], { asset: 'mill' }, folder)
  expect(json('cases --asset mill').cases).toEqual([])
  expect(run('cases --close 1').stdout).toMatch(/^Closed case 1\..*undo.*\nNo open cases/)
  expect(json('cases --all').cases).toMatchObject([
    { number: 1, status: 'closed', ending: 'false-alarm' },
  ])
  expect(json('asset --asset fan').verdict.level).toBe(0)
  expect(json('cases --close 1', 1).error).toMatch(/already closed/)
  expect(json('cases --close 2', 1).error).toMatch(/case 2/i)
})

test('a work list keeps users’ text as text, in CSV and in a workbook', async () => {
  const { json, folder } = withLog([6], { asset: '=1+1', ...WITH_CLASS })
  const pathOf = (name) => join(folder, name)
  // The second time replaces the first's file.
  for (const name of ['work.csv', 'work.xlsx', 'work.csv', 'work.xlsx']) json(`cases --out ${name}`)
  const expected = { case: '1', sensor: 'motor', level: 'Fault', status: 'open' }

  const text = readFileSync(pathOf('work.csv'), 'utf8')
  expect(Papa.parse(text, { header: true, skipEmptyLines: true }).data).toMatchObject([
    { ...expected, asset: "'=1+1" },
  ])
  const [{ rows }] = readSheets(openFile(pathOf('work.xlsx')))
  expect(Object.fromEntries(rows[0].map((name, at) => [name, rows[1][at]]))).toMatchObject({
    ...expected,
    asset: '=1+1',
  })
  const sheet = unzipSync(readFileSync(pathOf('work.xlsx')))['xl/worksheets/sheet1.xml']
  expect(strFromU8(sheet)).not.toMatch(/<f[ >]/)

  expect(json('cases --out work.txt', 1).remedy).toMatch(/\.csv or \.xlsx/)
  expect(existsSync(pathOf('work.txt'))).toBe(false)
})

test('a work list that cannot be written closes no case', () => {
  const { json } = withLog([3, 3.1])
  json('cases --close 1 --out work.txt', 1)
  expect(json('cases').cases).toHaveLength(1)
})
