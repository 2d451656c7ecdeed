import { basename } from 'node:path'
import { describe, expect, test } from 'vitest'
import { measurementIds } from '../../src-main/history/browse.ts'
import { undoImport } from '../../src-main/workflows/correct/undo-import.ts'
import { importer } from '../support/importing.ts'
import { writeRecording } from '../support/recordings.ts'
import { scratchFolder } from '../support/scratch.ts'
import { writeFile } from '../support/write-files.ts'

const reading = { rateHz: 12_000 }
const NUMBERS = [1, 2, 9, 10, 11]

describe.each([{}, { intervalSeconds: 600 }])('with %o', (timing) => {
  /** Imports a folder in which some files are broken. Each file's RMS is its number. */
  async function withRejected(broken) {
    const { run, measurements, ...rest } = importer()
    const folder = scratchFolder()
    const write = (number, rms = number, into = folder) =>
      writeRecording(into, `${number}.csv`, { drive: rms })
    const take = (paths, more) => run({ paths, reading, ...timing, ...more })
    for (const number of NUMBERS) {
      if (broken.includes(number)) writeFile(`${number}.csv`, 'drive (g)\n1\noops\n', folder)
      else write(number)
    }
    expect((await take([folder])).rejected).toHaveLength(broken.length)
    const order = () => measurements().map(({ waveforms }) => Math.round(waveforms[0].rms))
    return { ...rest, folder, write, take, order, measurements }
  }

  test.each([[[2, 10]], [[1, 2]], [[9, 10]], [[10, 11]]])(
    'the mended files %j take their places, alone or with their folder',
    async (broken) => {
      for (const isAlone of [true, false]) {
        const { workspace, folder, write, take, order, measurements } = await withRejected(broken)
        const mended = broken.map((number) => write(number))
        await take(isAlone ? mended.toReversed() : [folder])
        expect(order()).toEqual(NUMBERS)
        expect(measurementIds(workspace, 1)).toEqual(measurements().map(({ id }) => id))
        const times = measurements().map(({ time }) => time - measurements()[0].time)
        expect(times).toEqual(NUMBERS.map((_, at) => 1000 * at * (timing.intervalSeconds ?? 0)))
      }
    },
  )

  test('the next month’s files of the same names come last', async () => {
    const { folder, write, take, order } = await withRejected([1, 9])
    for (const number of NUMBERS) write(number, 20 + number)
    await take([folder])
    expect(order()).toEqual([2, 10, 11, 21, 22, 29, 30, 31])
  })

  test('a place is kept through other imports and an undo, and for no other file', async () => {
    const { context, write, take, order } = await withRejected([2, 11])
    await take([write(2, 22, scratchFolder())])
    const { importId } = await take([write(2, 99)])
    undoImport(context, { importId })
    await take([write(2), write(11)], { intervalSeconds: undefined })
    await take([write(3, 23)])
    expect(order()).toEqual([...NUMBERS, 22, 23])
  })
})

test('made-up times do not carry on from a file that is dated in the future', async () => {
  const { run, measurements } = importer()
  const folder = scratchFolder()
  const early = writeRecording(folder, '2090-01-01_10-00-00.csv', { drive: 1 })
  await run({ paths: [early], reading })
  writeRecording(folder, 'later.csv', { drive: 1 })
  await run({ paths: [folder], reading, intervalSeconds: 60 })
  const [first] = measurements()
  expect(basename(first.file)).toBe('later.csv')
  expect(first.time).toBeLessThanOrEqual(Date.now())
})
