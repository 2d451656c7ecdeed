import { expect, test } from 'vitest'
import { loadChannels } from '../../../src-main/formats/load-channels.ts'
import { openRows, openTable } from '../../../src-main/formats/text/open-table.ts'
import { refusal, valuesOf } from '../checks.ts'

const load = (opened) => loadChannels(opened, opened.headings, null)
const at = (ms) => `2024-03-14 10:30:00.00${ms}`

test("a sheet's rows get the handling of text", async () => {
  const rows = [
    ['Pump 3;\n"north"'],
    [],
    ['Time', 'X (g)', 'Note'],
    [at(0), '1.234', ''],
    [at(1), '-2e-7', 'a\tb'],
    [at(2), '3', 'true'],
  ]
  const opened = openRows('Workbook', rows).recording
  const channels = await load(opened)
  expect(opened.time).toBe(new Date(2024, 2, 14, 10, 30).getTime())
  expect(channels).toMatchObject([{ name: 'X', unit: 'g', rateHz: 1000 }])
  expect(valuesOf({ channels })).toEqual([[1.234, -2e-7, 3].map(Math.fround)])
  const holed = openRows('Workbook', [...rows, [at(3), '']]).recording
  expect(await refusal(() => load(holed))).toMatch(/Line 7.*empty cell/)
})

test('a known decimal mark settles what the numbers leave open', async () => {
  const blocks = () => ['X\tY\n9,812\t9,806\n', '9,801\t9,799\n']
  const channels = await load(openTable({ format: 'Table', blocks, separator: '\t', mark: ',' }))
  expect(valuesOf({ channels })[0]).toEqual([9.812, 9.801].map(Math.fround))
})
