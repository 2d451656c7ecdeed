import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import Papa from 'papaparse'
import { expect, test } from 'vitest'
import { commandLine } from '../support/command-line.ts'
import { scratchFolder } from '../support/scratch.ts'

test('typed values form a visit, are exported, and can be taken back', () => {
  const folder = scratchFolder()
  const { json } = commandLine(folder)
  const enter = (rest, status) => json(`enter --asset fan ${rest}`, status)
  function exported() {
    json('export --asset fan --out table.csv')
    const text = readFileSync(join(folder, 'table.csv'), 'utf8')
    return Papa.parse(text, { header: true, skipEmptyLines: true }).data
  }
  json('asset --asset fan --create')
  const first = enter('--value de=28:mm/s --time 2026-03-14T10:30:00Z --rpm 1480')
  enter('--value nde=9:g:peak --value oil=122:degF --time 2026-03-14T10:35:00Z')
  expect(exported()).toMatchObject([
    {
      time: '2026-03-14T10:30:00.000Z',
      rpm: '1480',
      'de overall velocity RMS (mm/s)': '28',
      'nde overall peak acceleration (g)': '9',
      'oil overall temperature (°C)': '50',
      'nde time': '2026-03-14T10:35:00.000Z',
    },
  ])

  expect(enter('--value de=2.8:mm/s --time 2026-03-14T10:30:00Z', 1).error).toMatch(/has 28 mm/)
  expect(enter('--value de=2.8', 1).error).toMatch(/SENSOR=NUMBER:UNIT/)
  expect(enter('--value de=2.8:V', 1).error).toMatch(/does not say what/)
  expect(enter('--value de=2.8:mm/s --time 2099-03-14', 1).error).toMatch(/in the future/)
  expect(json('imports --asset fan').imports).toHaveLength(2)

  json(`undo-import --asset fan --import ${first.importId} --yes`)
  const [row] = exported()
  expect(row).toMatchObject({ time: '2026-03-14T10:35:00.000Z', rpm: '' })
  expect(row).not.toHaveProperty('de overall velocity RMS (mm/s)')
})
