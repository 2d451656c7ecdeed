import { expect, test } from 'vitest'
import { read, refusal } from '../checks.ts'

const rows = (toLine, length = 200) => Array.from({ length }, (_, row) => toLine(row)).join('\n')
const lengthOf = async (text) => (await read(text)).channels.map(({ samples }) => samples.length)

test('a gap in the sample numbers is reported, but a counter may start again', async () => {
  const numbered = (numberOf) => `Sample,X (g)\n${rows((row) => `${numberOf(row)},0.5`)}\n`
  expect(await refusal(() => read(numbered((row) => (row < 50 ? row : row + 9))))).toMatch(
    /gap at line 52, from 49 to 59/,
  )
  expect(await lengthOf(numbered((row) => `${row % 64}.0`))).toEqual([200])
})

test('a file with fewer samples than it claims is cut off', async () => {
  const claiming = (count) => `"Sample Count: ${count}"\nX (g),Y (g)\n${rows(() => '1.5,2.5')}\n`
  expect(await refusal(() => read(claiming(201)))).toMatch(/claims 201 samples, but it holds 200/)
  for (const count of [200, 400]) expect(await lengthOf(claiming(count))).toEqual([200, 200])
})

test.each(['0.5,-1.2500e-02', '0,5;-1,2500'])(
  'a last row of %s is refused wherever it is cut',
  async (row) => {
    const whole = rows(() => row)
    expect(await lengthOf(whole)).toEqual([200, 200])
    for (let cut = 1; cut < row.length; cut++) {
      expect(await refusal(() => read(whole.slice(0, -cut)))).toMatch(/cut off|Line 200/)
    }
  },
)

test('a short last number is whole where other rows have short ones too', async () => {
  expect(await lengthOf(rows((row) => `0.5,${(row + 1) / 8}`))).toEqual([200, 200])
})

test('a last number that is shorter than all above it is cut, though their lengths differ', async () => {
  const whole = rows((row) => `0.5,${Math.sin(row + 1)}`)
  expect(await lengthOf(whole)).toEqual([200, 200])
  expect(await refusal(() => read(whole.slice(0, -12)))).toMatch(/cut off/)
  expect(await lengthOf(`${whole.slice(0, -12)}\n`)).toEqual([200, 200])
})

test.each(['Timestamp,X,Y,Z', 'Time (s), X (g)', 'X (g); Y (g)'])(
  'rows of one cell under %s are refused',
  async (header) => {
    expect(await refusal(() => read(`${header}\n0.002\n0.022\n`))).toMatch(
      /names \d columns, but the rows have 1/,
    )
  },
)
