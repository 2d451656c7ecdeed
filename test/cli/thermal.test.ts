import { expect, test } from 'vitest'
import { commandLine } from '../support/command-line.ts'
import { writeGrids } from '../support/thermal.ts'

test('the thermal command names regions, gives their rise, and corrects emissivity', () => {
  const { run, json } = commandLine(writeGrids([{}, { extraK: { bearing: 25 } }]))
  const thermal = (line) => run(`thermal --asset pump ${line}`)
  json('import --asset pump .')

  expect(json('thermal --asset pump --region bearing=52,33,10,12 --trend')).toMatchObject({
    ...{ frame: 2, frames: 2, rise: { level: 2, place: { name: 'bearing' } } },
    regions: [{ figures: { meanC: expect.closeTo(63, 1) }, riseK: expect.closeTo(25, 0) }],
    trend: { points: [{ level: null }, { level: 2 }] },
  })
  expect(thermal('--region bearing=52,33,10,12').stderr).toBe('')
  expect(thermal('--region Bearing=16,26,26,26').stderr).toContain('already has a region named')
  expect(json('thermal --asset pump').regions).toMatchObject([{ box: { x: 52 } }])
  const moved = json('thermal --asset pump --remove-region bearing --region bearing=50,33,10,12')
  expect(moved.regions).toMatchObject([{ box: { x: 50 } }])
  expect(thermal('--frame 3').stderr).toContain('from 1 to 2')
  const { stdout } = thermal('--frame 1 --camera-emissivity 1 --emissivity 0.5 --reflected 20')
  expect(stdout).toMatch(/Emissivity 0\.5, reflected 20\.0 °C\nHottest: 7\d\.\d °C/)
  const forAll = thermal('--camera-emissivity 1 --emissivity 0.9 --reflected 20')
  expect(forAll.stdout).toContain('This did not reach 1 frame corrected singly.')
})
