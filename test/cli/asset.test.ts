import { expect, test } from 'vitest'
import { commandLine } from '../support/command-line.ts'
import { scratchFolder } from '../support/scratch.ts'

test('an asset is created, set up and renamed from the command line', () => {
  const { json, run } = commandLine(scratchFolder())
  expect(json('asset --asset fan --area Roof', 1).error).toContain('no asset named "fan"')
  json('asset --asset fan --create --area Roof --bearing UER204 --belt wheel=input:100/250')
  const { stdout } = run('asset --asset fan --rename blower --machine small --limits 1,2,3')
  expect(stdout).toMatch(/^blower: .*Area: Roof.*1, 2, 3 mm\/s RMS, after ISO 10816-1.*edited/s)
  expect(stdout).toMatch(/Bearing: UER204.*Shaft wheel: 0.4 ×/s)
  const sources = json('bearings').bearings.map(({ source }) => source)
  expect(sources).toEqual(Array(6).fill(expect.stringMatching(/rig|data set/)))
})
