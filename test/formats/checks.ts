import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect } from 'vitest'
import { describeChannels } from '../../src-main/formats/reading.ts'
import { onUserError, UserError } from '../../src-main/user-error.ts'
import { publicData } from '../support/public-data.ts'
import { scratchFolder } from '../support/scratch.ts'
import { writeFile } from '../support/write-files.ts'

const folder = scratchFolder()

/** A file with this content. The next call with the same name replaces it. */
export const saved = (content, name = 'sample') => writeFile(name, content, folder)

export const read = (content, name = 'sample') => describeChannels(saved(content, name), {})

export const valuesOf = ({ channels }) => channels.map(({ samples }) => [...samples])

export const asFloats = (columns) => columns.map((values) => values.map(Math.fround))

/** What SciPy reads from the public samples. Python wrote it, with a bare NaN that JSON lacks. */
export function expectedValues() {
  const text = readFileSync(publicData('formats/expected.json'), 'utf8')
  return JSON.parse(text.replace(/(?<= )(NaN|-?Infinity)(?=,?$)/gm, 'null'))
}

/** The message of the UserError that `action` must throw; a promise of it, if `action` gives one. */
export function refusal(action) {
  const messageOf = (outcome) => {
    expect(outcome).toBeInstanceOf(UserError)
    return outcome.message
  }
  const outcome = attempt(action)
  return outcome instanceof Promise ? outcome.then(messageOf) : messageOf(outcome)
}

/** The result or the UserError. Any other error fails the test. */
export const attempt = (action) => onUserError(action, (error) => error)

/** Copies of `original` with a few bytes changed, put in or taken out. */
export function mutationsOf(original) {
  const telling = fc.constantFrom(0, 255, 127, ...Buffer.from('\n\r\t ,;.:"-e#(1'))
  const edit = fc.record({
    at: fc.noBias(fc.nat(original.length - 1)),
    removed: fc.constantFrom(0, 1, 1, 1, 4, 30),
    added: fc.array(fc.oneof(telling, fc.nat(255)), { maxLength: 2 }),
  })
  return fc.array(edit, { minLength: 1, maxLength: 4 }).map((edits) => {
    const bytes = [...Buffer.from(original)]
    for (const { at, removed, added } of edits) bytes.splice(at, removed, ...added)
    return Buffer.from(bytes)
  })
}

/** Every length from `shortest` on that is not the whole file. */
export async function expectCutsRefused(bytes, shortest) {
  for (let length = shortest; length < bytes.length; length++) {
    expect(await refusal(() => read(bytes.subarray(0, length)))).toMatch(/cut off/)
  }
}

/** One to four channels of six samples each. */
export const someChannels = fc.array(
  fc.array(fc.integer({ min: -32768, max: 32767 }), { minLength: 6, maxLength: 6 }),
  { minLength: 1, maxLength: 4 },
)

export async function expectReadOrRefused(original, numRuns = 400) {
  const check = async (bytes) => {
    const outcome = await attempt(() => read(bytes))
    if (outcome instanceof UserError) return void expect(outcome.message).not.toMatch(/undefined/)
    expect(outcome.channels.length).toBeGreaterThan(0)
    for (const { samples, rateHz } of outcome.channels) {
      expect(samples.length > 0 && samples.every(Number.isFinite)).toBe(true)
      expect(rateHz === null || (rateHz > 0 && rateHz < Infinity)).toBe(true)
    }
  }
  await fc.assert(fc.asyncProperty(mutationsOf(original), check), { numRuns })
}
