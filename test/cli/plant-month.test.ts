import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import Papa from 'papaparse'
import { expect, test } from 'vitest'
import { commandLine } from '../support/command-line.ts'
import { folderOf, waveformCsv, writePlantMonth } from '../support/inbox.ts'

test('three commands take 150 machines from nothing to a work list', () => {
  const folder = writePlantMonth({ machines: 150, points: ['M1H'], count: 1024 })
  const { json } = commandLine(folder)
  json('register register.csv')
  const { assetIds, rejected } = json('import --manifest manifest.csv')
  expect([assetIds.length, rejected]).toEqual([150, []])
  const { cases } = json('cases --out work.csv')
  const shaking = Array.from({ length: 15 }, (_, at) => `Pump ${10 * (at + 1)}`)
  expect(cases.map(({ asset }) => asset).sort()).toEqual(shaking.sort())
  const rows = Papa.parse(readFileSync(join(folder, 'work.csv'), 'utf8').trim()).data.slice(1)
  expect(rows.flatMap((row) => row.filter((cell) => /^Pump \d+$/.test(cell))).sort()).toEqual(
    shaking,
  )
})

test('the inbox asks, takes its answers from options, and remembers them', () => {
  const month = (day, seed) => ({
    [`${day}/Fan/DE_a.csv`]: waveformCsv(seed, { isBare: true }),
    [`${day}/Blower/DE_a.csv`]: waveformCsv(seed + 1, { isBare: true }),
  })
  const { run, json } = commandLine(folderOf({ ...month('October', 1), ...month('November', 3) }))
  const answers = '--pattern {asset}/{sensor}_* --add-new --unit mm/s --rate 1000'
  expect(json(`inbox October ${answers} --date 2024-10-16`)).toMatchObject({
    imported: 2,
    waiting: 0,
  })
  const asked = run('inbox November')
  expect(asked.status).toBe(1)
  expect(asked.stdout).toMatch(/waiting 2.*--date or --undated/s)
  expect(json('undo-import --whole --yes')).toMatchObject({ removed: 2 })
})
