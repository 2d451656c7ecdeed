import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { commandLine } from '../support/command-line.ts'
import { scratchFolder } from '../support/scratch.ts'

test('a register is previewed, imported but for its bad row, edited, copied and exported', () => {
  const folder = scratchFolder()
  const { run, json } = commandLine(folder)
  const rows = ['asset,area,rpm,template', 'P1,Hall,2960,pump', 'P2,Hall,,', 'P3,Hall,fast,']
  writeFileSync(join(folder, 'plant.csv'), rows.join('\n'))

  const preview = run('register plant.csv --dry-run')
  expect(preview.stdout).toMatch(/2 new, 1 refused.\nNothing was stored/)
  expect(preview.stderr).toMatch(/^Line 4 \(P3\): rpm: "fast" is not a number/)
  expect(existsSync(join(folder, 'default/millwright.db'))).toBe(false)

  expect(json('register plant.csv', 1)).toMatchObject({ created: 2, rejected: [{ line: 4 }] })
  expect(run('copy-set-up --from P1 --in-area hall').stdout).toMatch(/P2\n {2}rpm: none → 2960/)
  expect(json('edit-assets --in-twins P1 --set criticality=high --set area=').updated).toBe(2)
  expect(json('register --out plant.xlsx').rows).toBe(2)
  expect(json('register').assets[1]).toMatchObject({ area: null, criticality: 'high', points: 10 })
})
