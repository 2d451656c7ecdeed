import { basename } from 'node:path'
import { expect, test } from 'vitest'
import { previewSources } from '../../src-main/workflows/import/preview.ts'
import { importer } from '../support/importing.ts'
import { scratchFolder } from '../support/scratch.ts'
import { writeFile } from '../support/write-files.ts'

const table = (seed, { header = 'X (g),Y (g)\n', rows = 300, rest = '' } = {}) =>
  header + Array.from({ length: rows }, (_, row) => `${seed}.5,${seed + row / 8}${rest}\n`).join('')

/** Imports these files, in this order, and gives the reason for each one that was rejected. */
async function rejectedOf(texts, reading = {}) {
  const folder = scratchFolder()
  texts.forEach((text, at) => writeFile(`${at}.csv`, text, folder))
  const summary = await importer().run({ paths: [folder], reading: { rateHz: 1000, ...reading } })
  expect(summary.imported + summary.rejected.length).toBe(texts.length)
  return summary.rejected.map(({ file, reason }) => `${basename(file)}: ${reason}`)
}

test.each([
  ['at a line’s end', table(0, { rows: 299 }), /^0\.csv: .*299 samples, where most .* have 300/],
  ['in its last column', table(0).slice(0, -2), /^0\.csv: .*ends within a line/],
])('a file that is cut off %s is told by its folder', async (_, cut, reason) => {
  expect(await rejectedOf([cut, table(1), table(2)])).toEqual([expect.stringMatching(reason)])
})

test.each([
  ['differ in length', [table(0, { rows: 100 }), table(1, { rows: 200 }), table(2)]],
  ['have one that is longer', [table(0, { rows: 400 }), table(1), table(2)]],
  [
    'have one of another kind',
    [table(0, { header: 'A (Pa),B (Pa)\n', rows: 99 }), table(1), table(2)],
  ],
  ['all end without a line break', [0, 1, 2].map((seed) => table(seed).trim())],
])('files that %s are all stored', async (_, texts) => {
  expect(await rejectedOf(texts)).toEqual([])
})

test.each([3, 60])('of %d files without headers, the odd first one is rejected', async (length) => {
  const texts = Array.from({ length }, (_, at) => table(at, { header: '', rest: at ? '' : ',7.5' }))
  const channels = [{ source: '2', name: 'x', kind: 'vibration', unit: 'g' }]
  expect(await rejectedOf(texts, { channels })).toEqual([
    expect.stringMatching(/^0\.csv: It has no header and 3 columns, where .* has 2/),
  ])
})

test.each([
  ['other channels', '0.csv', table(0, { header: 'A (Pa),B (Pa)\n' })],
  ['no header', '0.csv', table(0, { header: '', rest: ',7.5' })],
  ['another type', '0.txt', table(0, { header: 'A (Pa),B (Pa)\n' })],
])('an odd first file with %s is not the one that is previewed', async (_, name, odd) => {
  const folder = scratchFolder()
  writeFile(name, odd, folder)
  for (const at of [1, 2, 3]) writeFile(`${at}.csv`, table(at), folder)
  const { files } = await previewSources(importer().context, { paths: [folder], reading: {} })
  expect(files[0].channels.map(({ name }) => name)).toEqual(['X', 'Y'])
})
