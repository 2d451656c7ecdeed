import { availableParallelism } from 'node:os'
import { expect, test } from 'vitest'
import { readAhead } from '../../src-main/workflows/import/read-ahead.ts'
import { importer } from '../support/importing.ts'
import { scratchFolder } from '../support/scratch.ts'
import { writeFile } from '../support/write-files.ts'

const reading = {
  rateHz: 1000,
  channels: [{ source: '1', name: 'drive', kind: 'vibration', unit: 'g' }],
}

/** 3 MB of text that is quick to read: 300 samples about `mean`, and wide columns beside them. */
function table(mean, columns = 2) {
  const rest = `,${' '.repeat(10_000 / (columns - 1))}1`.repeat(columns - 1)
  return Array.from({ length: 300 }, (_, at) => `${mean + (at % 2 ? 1 : -1)}${rest}\n`).join('')
}

const folder = scratchFolder()
const odd = { 11: table(11, 3), 13: `${table(13)}rubbish,1\n${table(13).slice(0, 10_005)}` }
const paths = Array.from({ length: 16 }, (_, at) =>
  writeFile(`${at}.csv`, odd[at] ?? table(at), folder),
)

test.skipIf(availableParallelism() < 2)('threads read the later files that they can', async () => {
  const ahead = readAhead(paths.map((path, at) => (at === 14 ? null : { path, reading })))
  const firsts = []
  for (const place of paths.keys()) firsts.push((await ahead.take(place))?.waveforms[0].samples[1])
  ahead.close()
  expect(firsts.slice(0, 7)).toEqual(Array(7).fill(undefined))
  expect(firsts.slice(9)).toEqual([10, 11, 12, 13, undefined, undefined, 16])
})

test('an import that reads ahead keeps its order and its refusals', async () => {
  const { run, measurements } = importer()
  const { rejected } = await run({ paths, reading })
  expect(rejected.map(({ file, reason }) => [file, reason])).toEqual([
    [paths[11], expect.stringMatching(/no header and 3 columns/)],
    [paths[13], expect.stringMatching(/301.*rubbish/)],
  ])
  const means = measurements().map(({ waveforms }) => waveforms[0].mean)
  expect(means).toEqual([...paths.keys()].filter((at) => !(at in odd)))
})
