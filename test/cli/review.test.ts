import { expect, test } from 'vitest'
import { commandLine } from '../support/command-line.ts'
import { monthlyAsset, readings } from '../support/plant-readings.ts'
import { scratchFolder } from '../support/scratch.ts'

test('a band’s limit opens a case, which is reviewed by the band’s name', () => {
  const { add, workspaceFolder } = monthlyAsset()
  add(readings(1))
  const { run, json } = commandLine(scratchFolder())
  const pump = `--asset pump --workspace ${workspaceFolder}`

  const { bands } = json(
    `bands ${pump} --set Shaft --orders 0.8-1.2 --quantity velocity --limits 0.5,0.8,3`,
  )
  expect(bands).toMatchObject([{ from: 0.8, to: 1.2, readings: [{ sensor: 'drive', level: 2 }] }])
  expect(run(`limits ${pump} --indicator shaft`).stdout).toMatch(/drive +Shaft +Moderate/)
  expect(run(`review ${pump}`).stdout).toMatch(/Case 1 +pump +Moderate.*Shaft/)
  expect(run(`review ${pump} --dismiss`).stderr).toContain('a limit is exceeded')
  expect(json(`review ${pump} --accept`).exceptions).toEqual([])
})
