import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../support/scratch.ts'
import { writeGrids } from '../support/thermal.ts'

const LAUNCHER = join(import.meta.dirname, '../../bin/millwright.js')

test('the thermal command names regions, gives their rise, and corrects emissivity', () => {
  const where = ['--asset', 'pump', '--workspace', scratchFolder()]
  const run = (...words) =>
    spawnSync(process.execPath, [LAUNCHER, ...words, ...where], { encoding: 'utf8' })
  const thermal = (line) => run('thermal', ...line.split(' '))
  expect(run('import', writeGrids([{}, { extraK: { bearing: 25 } }])).status).toBe(0)

  const named = JSON.parse(thermal('--region bearing=52,33,10,12 --trend --json').stdout)
  expect(named).toMatchObject({
    ...{ frame: 2, frames: 2, rise: { level: 2, place: { name: 'bearing' } } },
    regions: [{ figures: { meanC: expect.closeTo(63, 1) }, riseK: expect.closeTo(25, 0) }],
    trend: { points: [{ level: null }, { level: 2 }] },
  })
  expect(thermal('--frame 3').stderr).toContain('from 1 to 2')
  const { stdout } = thermal('--frame 1 --camera-emissivity 1 --emissivity 0.5 --reflected 20')
  expect(stdout).toMatch(/Emissivity 0\.5, reflected 20\.0 °C\nHottest: 7\d\.\d °C/)
})
