import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { casePlant, picture } from '../support/cases.ts'
import { commandLine } from '../support/command-line.ts'
import { scratchFolder } from '../support/scratch.ts'
import { writeFile } from '../support/write-files.ts'

test('a case is written on, photographed, given its order, closed and reopened', () => {
  const folder = scratchFolder()
  casePlant(join(folder, 'default')).machine('Pump', undefined, { tag: 'P-1' })
  const { run, json } = commandLine(folder)
  expect(json('cases --case 1 --diagnosis Unbalance').case).toMatchObject({
    status: 'open',
    progress: 'accepted',
    log: [{ text: 'Diagnosis: Unbalance' }, { text: 'Status: Accepted' }],
  })

  const photograph = writeFile('fan.png', Buffer.from(picture(), 'base64'), folder)
  json('photographs --case 1 --add fan.png')
  json('photographs --asset Pump --get 1 --out copy.png')
  expect(readFileSync(join(folder, 'copy.png'))).toEqual(readFileSync(photograph))

  writeFile('orders.csv', 'tag,work order\nP-9,1\nP-1,0042\n', folder)
  expect(json('cases --work-orders orders.csv', 1)).toMatchObject({
    rejected: [{ line: 2 }],
    cases: [{ workOrder: '0042', progress: 'ordered', photographs: 1 }],
  })
  expect(run('cases --close 1 --outcome other-fault --found looseness --repaired').stdout).toMatch(
    /^Closed case 1\. Labelled 2 measurements "looseness".*\nNo open cases\.\n.*measured again: case 1/,
  )
  expect(json('cases --reopen 1').cases).toMatchObject([{ status: 'open', outcome: null }])
})
