import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ensureAsset, ensureSensor, updateAsset } from '../../src-main/history/assets.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { commandLine } from '../support/command-line.ts'
import { scratchFolder } from '../support/scratch.ts'

test('a route is made, walked in a terminal, and says what is still due', () => {
  const folder = scratchFolder()
  const workspace = openWorkspace(join(folder, 'default'))
  for (const name of ['fan', 'pump']) {
    const { id } = ensureAsset(workspace, name, false)
    updateAsset(workspace, id, { area: 'Mill', rpm: 1480, machineClass: 'medium-rigid' })
    ensureSensor(workspace, id, { name: 'de', kind: 'vibration', unit: 'mm/s' })
  }
  workspace.close()
  const { run, json } = commandLine(folder)

  const made = json('route --route Weekly --create --every-days 7 --add pump mill pump/nde')
  expect(made.points.map(({ asset, sensor }) => `${asset}/${sensor}`)).toEqual([
    'pump/de',
    'pump/nde',
    'fan/de',
  ])

  const steps = ['v 2,1:mm/s', 'v 12:mm/s', 'k', 'x', 'n Guard is loose', 'm', '']
  const { status, stdout, stderr } = run('walk --route weekly --source typed', steps.join('\n'))
  expect(status, stderr).toBe(0)
  expect(stderr).toContain('"x" is no step of a walk.')
  expect(stdout).toMatch(/Not stored yet[^]*read 2 of 3 points, and skipped 1\.\npump: Fault/)
  expect(stdout).toContain('fan: Guard is loose')

  expect(json('route --route Weekly --due --out sheet.csv')).toMatchObject({
    done: 2,
    points: [{ asset: 'fan', state: 'due', skipped: 'Not running' }],
  })
  expect(readFileSync(join(folder, 'sheet.csv'), 'utf8')).toContain('3,Mill,fan,')
})
