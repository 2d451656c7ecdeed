import { expect, test } from 'vitest'
import { commandLine } from '../support/command-line.ts'
import { scratchFolder } from '../support/scratch.ts'
import { FUSES, fuseScene, gridText } from '../support/thermal.ts'
import { writeFile } from '../support/write-files.ts'

test('a survey is stored, marked and reported, and what cannot be sorted is left out', () => {
  const folder = scratchFolder()
  writeFile('IR_20260301_090000.csv', gridText(fuseScene([38, 70, 38])), folder)
  const { run, json } = commandLine(folder)
  const add = 'survey IR_20260301_090000.csv --temperature-unit C --asset panel'
  expect(run(add).stderr).toContain('Nothing says which viewpoint')
  expect(json(`${add} --viewpoint fuses --scale electrical`)).toMatchObject({
    imported: 1,
    viewpoints: [{ level: null }],
  })
  writeFile('a.csv', gridText(fuseScene([38, 38, 38])), folder)
  expect(run('survey a.csv --temperature-unit C --asset panel --viewpoint door').stderr).toContain(
    '--time',
  )
  const regions = Object.entries(FUSES).map(([name, box]) => `--region ${name}=${box}`)
  expect(run(`thermal --asset panel ${regions.join(' ')} --like L1,L2,L3 --air 24`).stdout).toMatch(
    /Over like parts +3[12]\.\d K +L2 +Fault.*\nOver the air +46\.\d K/,
  )
  expect(json('survey --out survey.pdf')).toMatchObject({
    report: 1,
    viewpoints: [{ asset: 'panel', level: 3, evidence: { indicator: 'over-like' } }],
  })
})
