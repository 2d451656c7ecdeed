import { expect, test } from 'vitest'
import { read, refusal } from './checks.ts'

/** At 2,000 Hz. `stampOf` gives a packet's time from the time of its first sample. */
function packets(size, length, stampOf = (seconds) => seconds) {
  const lineOf = (row) => `${stampOf((row - (row % size)) / 2000).toFixed(6)},0.5\n`
  return `Time (s),X (g)\n${Array.from({ length }, (_, row) => lineOf(row)).join('')}`
}

test.each([
  ['whole packets', 16, 8000],
  ['a partial last packet', 16, 8005],
  ['large packets, in a long file', 4000, 270_000],
  ['stamps that jitter', 100, 8000, (seconds) => seconds + 0.002 * Math.sin(seconds * 999) ** 2],
])('one time for each packet gives the rate: %s', async (_, size, length, stampOf = undefined) => {
  const [{ rateHz, samples }] = (await read(packets(size, length, stampOf))).channels
  expect([rateHz, samples.length]).toEqual([2000, length])
})

test('a lost packet, or a lost row of one, is reported', async () => {
  const lines = packets(16, 800).split('\n')
  expect(await refusal(() => read(lines.toSpliced(161, 16).join('\n')))).toMatch(/gap at line 162/)
  expect(await refusal(() => read(lines.toSpliced(165, 1).join('\n')))).toMatch(/time column/)
})

test.each(['abcd', '1234'])(
  'rows that take turns between channels %s are no packets',
  async (names) => {
    const rows = Array.from(
      { length: 80 },
      (_, row) => `${(row >> 2) / 500},${names[row % 4]},0.5\n`,
    )
    expect(await refusal(() => read(`Time (s),Channel,X (g)\n${rows.join('')}`))).toMatch(
      /take turns/,
    )
  },
)
