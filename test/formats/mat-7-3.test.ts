import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import * as hdf5 from 'h5wasm/node'
import { expect, test } from 'vitest'
import { describeChannels } from '../../src-main/formats/reading.ts'
import { NEEDS_DATA, noPublicData, publicData } from '../support/public-data.ts'
import { transposed } from '../support/write-files.ts'
import { expectReadOrRefused, read, refusal, saved, someChannels, valuesOf } from './checks.ts'

await hdf5.ready

/** `fill` gets the struct `run`, to put fields in. */
function mat73Bytes(fill) {
  const path = saved('', 'plain.h5')
  const root = new hdf5.File(path, 'w', { libver: ['earliest', 'v110'] })
  fill(ofClass(root.create_group('run'), 'struct'))
  root.close()
  const bytes = readFileSync(path)
  // The base address and the length, as they are with MATLAB's header in front.
  bytes.writeBigUInt64LE(512n, 24)
  bytes.writeBigUInt64LE(BigInt(512 + bytes.length), 40)
  return Buffer.concat([Buffer.from('MATLAB 7.3 MAT-file'.padEnd(512)), bytes])
}

function ofClass(entity, name) {
  entity.create_attribute('MATLAB_class', name, null, `S${name.length}`)
  return entity
}

function addMatrix(group, name, rows, options = {}) {
  const data = Float64Array.from(transposed(rows).flat())
  const shape = [rows[0].length, rows.length]
  return ofClass(group.create_dataset({ name, data, shape, ...options }), 'double')
}

const SIGNAL = [0.5, -0.25, 3, 4]
const simple = () => mat73Bytes((run) => addMatrix(run, 'x', [SIGNAL]))

test('matrices, compressed or not, give back what was written', async () => {
  const check = async (written, isWide, storage) => {
    const bytes = mat73Bytes((run) => {
      addMatrix(run, 'data', isWide ? written : transposed(written), storage)
      addMatrix(run, 'fs', [[12_000]])
    })
    const recording = await read(bytes)
    expect(valuesOf(recording)).toEqual(written)
    expect(recording.channels[0].rateHz).toBe(12_000)
  }
  const storage = fc.constantFrom({}, { chunks: [1, 1], compression: 'gzip' })
  await fc.assert(fc.asyncProperty(someChannels, fc.boolean(), storage, check), { numRuns: 20 })
})

test('a file that is cut off, claims more than it holds or contains itself is refused', async () => {
  expect(await refusal(() => read(simple().subarray(0, -8)))).toMatch(/cut off.*claims/)
  const growable = { chunks: [4, 1], maxshape: [null, 1], compression: 'gzip' }
  const hollow = mat73Bytes((run) => addMatrix(run, 'x', [SIGNAL], growable).resize([1e8, 1]))
  expect(await refusal(() => read(hollow))).toMatch(/does not hold the 100000000 numbers/)
  const endless = mat73Bytes((run) => run.create_hard_link('/run', 'again'))
  expect(await refusal(() => read(endless))).toMatch(/levels of nesting/)
})

test('a damaged file is read or refused, and leaves the next one readable', async () => {
  await expectReadOrRefused(simple(), 30)
  expect(valuesOf(await read(simple()))).toEqual([SIGNAL])
})

test.skipIf(noPublicData)(
  `MATLAB's cells and arrays of structs are read${NEEDS_DATA}`,
  async () => {
    const { channels } = await describeChannels(
      publicData('formats/mat/v7.3-mat73/testfile1.mat'),
      {},
    )
    const found = Object.fromEntries(channels.map(({ name, samples }) => [name, [...samples]]))
    expect(found).toMatchObject({
      secondvar: [1, 2, 3, 4],
      'data.arr_two_three(:,2)': [2, 4, 6],
      'data.cell_{1}': [1.1, 2.2].map(Math.fround),
      'data.structarr_(2).f1': [10, 20, 30],
    })
    expect(Object.keys(found).join()).not.toMatch(/bool|char|complex|missing|nan|sparse/)
  },
)
