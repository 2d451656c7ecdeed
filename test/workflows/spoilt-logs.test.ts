import { expect, test } from 'vitest'
import { renameSensor } from '../../src-main/workflows/correct/rename-sensor.ts'
import { assetSummary } from '../../src-main/workflows/plant/overview.ts'
import { saved } from '../formats/checks.ts'
import { importer } from '../support/importing.ts'

const CALM = Array.from({ length: 30 }, (_, at) => (1 + (at % 5) / 50).toFixed(2))

/** A row a day, with a second sensor that stays calm. */
function logOf(cells, hasOther = true) {
  const rows = cells.map((cell, at) => {
    const day = new Date(Date.UTC(2024, 0, 1 + at)).toISOString().slice(0, 10)
    return `${day} 10:00,${cell}${hasOther ? `,${CALM[at % 5]}` : ''}\n`
  })
  return { paths: [saved(`Time,DE (mm/s)${hasOther ? ',NDE (mm/s)' : ''}\n${rows.join('')}`)] }
}

test('bad rows are rejected by their lines, up to a bound, and the rest is stored', async () => {
  const { run, count } = importer()
  const { rejected } = await run(logOf([...CALM, ...Array(25).fill('1..2')]))
  expect(rejected).toHaveLength(21)
  expect([rejected[0].line, rejected.at(-1).line]).toEqual([32, 56])
  expect(rejected[10].reason).toMatch(/lines 42 to 46: 5/)
  expect(count('overall_values')).toBe(85)
})

test('a reading beyond the end of a range counts as that end', async () => {
  const { run, workspace } = importer()
  expect((await run(logOf([...CALM, ...Array(10).fill('>50')], false))).rejected).toEqual([])
  expect(assetSummary(workspace, 1).verdict.level).toBe(3)
})

test.each([
  ['OVER', true],
  ['OL', false],
])('a machine that last read %s is not normal, until it is read again', async (word, hasOther) => {
  const { run, workspace, context } = importer()
  const verdict = () => assetSummary(workspace, 1).verdict
  await run(logOf([...CALM, word], hasOther))
  expect(verdict()).toMatchObject({ level: null, isInDoubt: true, cause: '“DE” reads over range' })
  expect((await run(logOf([...CALM, word, '1.03'], hasOther))).rejected).toEqual([])
  expect(verdict().level).toBe(0)
  if (!hasOther) return
  await run({ paths: [saved('Time,D (g)\n2024-03-01 10:00,OL\n')] })
  await renameSensor(context, { assetId: 1, sensor: 'D', name: 'DE', merges: true })
  expect(verdict().cause).toBe('“DE” reads over range')
})
