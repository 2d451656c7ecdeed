import { truncateSync } from 'node:fs'
import { expect, test } from 'vitest'
import { decodeWith } from '../../src-main/formats/thermal/picture.ts'
import { toFailure } from '../../src-main/user-error.ts'
import { describeChannels } from '../../src-main/formats/reading.ts'
import { scratchFolder } from '../support/scratch.ts'
import { matBytes, wavBytes } from '../support/write-files.ts'
import { read, refusal, saved } from './checks.ts'

test('the content decides the format, not the name', async () => {
  expect((await read(wavBytes([[0, 0.5]]), 'a.csv')).format).toBe('WAV')
  expect((await read(matBytes({ x: [1, 2] }), 'a.wav')).format).toBe('MAT v5')
  expect((await read('0.5\n0.25\n', 'a.mat')).format).toBe('Delimited text')
})

test('a column of whole numbers that starts like a Universal File is text', async () => {
  expect((await read('    -1\n    58\n    12\n    -7\n')).format).toBe('Delimited text')
})

test.each([
  ['MATLAB 7.3 MAT-file', /cut off/],
  ['\x89HDF\r\n', /HDF5.*CSV/],
  ['TDSh\x0e\0\0\0', /index.*\.tdms/],
  ['\xd0\xcf\x11\xe0', /password.*xlsx/],
  ['\xff\xd8\xff\xe0', /picture/],
  ['\x01\x02\0\x03', /no format/],
  ['', /empty/],
])('a file that starts %j is refused with advice', async (opening, message) => {
  expect(await refusal(() => read(Buffer.from(opening, 'latin1')))).toMatch(message)
})

test.each([
  ['zeros', Buffer.alloc(200_000)],
  ['no zero and no line end', Buffer.alloc(200_000, '\x01\x82\x03\xf4', 'latin1')],
])('a long binary file of %s is to be exported as something else', async (_, bytes) => {
  expect(await refusal(() => read(bytes))).toMatch(/no format.*Export it as CSV/)
})

test.each([
  [
    'stack',
    function deeper() {
      deeper()
    },
  ],
  ['memory', () => new ArrayBuffer(2 ** 52)],
])('a decoder that runs out of %s does not make the file damaged', (_, decode) => {
  const failure = (work) => Promise.try(() => decodeWith('tiff', work)).catch(toFailure)
  return expect(Promise.all([decode, () => JSON.parse('')].map(failure))).resolves.toMatchObject([
    { reason: 'Millwright ran out of memory.' },
    { reason: expect.stringMatching(/damaged/) },
  ])
})

test('a missing file and a folder are explained without their path', async () => {
  const folder = scratchFolder()
  const messages = await Promise.all(
    [`${folder}/none`, folder].map((path) => refusal(() => describeChannels(path, {}))),
  )
  expect(messages).toEqual([expect.stringMatching(/not exist/), expect.stringMatching(/folder/)])
  expect(messages.join()).not.toContain(folder)
})

test('a file past the limit is refused without being read', async () => {
  const path = saved(matBytes({ x: [1, 2] }), 'huge')
  truncateSync(path, 1e9 + 1)
  expect(await refusal(() => describeChannels(path, {}))).toMatch(/limit/)
})

test("a file's name gives its time, unless the file itself does", async () => {
  const name = '2004.02.12.10.32.39'
  expect((await read('0.5\n0.25\n', name)).time).toBe(new Date(2004, 1, 12, 10, 32, 39).getTime())
  expect((await read('Start: 2024-03-14T10:30Z\n0.5\n', name)).time).toBe(
    Date.UTC(2024, 2, 14, 10, 30),
  )
})
