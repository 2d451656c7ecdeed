import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createMatcher, parsePattern } from '../../../src-main/workflows/inbox/match.ts'
import type { Aliases, KnownAsset } from '../../../src-main/workflows/inbox/match.ts'

const plantOf = (...assets: (Partial<KnownAsset> & { name: string })[]): KnownAsset[] =>
  assets.map((asset, id) => ({ id, tag: null, area: null, sensors: ['M1H', 'M1V'], ...asset }))

const PLANT = plantOf(
  { name: 'Pump 1', tag: 'P-101', area: 'Boiler house' },
  { name: 'Pump 10', tag: 'P-110' },
  { name: 'Fan', sensors: ['DE', 'DE axial'] },
  { name: 'Fan 2', sensors: [] },
)

function read(pattern: string, path: string, aliases?: Aliases) {
  const match = createMatcher(PLANT, aliases).path(parsePattern(pattern), path)
  return match && (match.doubt?.kind ?? `${match.asset!.name}: ${match.sensor}`)
}

describe('a pattern', () => {
  test.each([
    ['{area}/{asset}/{sensor}_*', 'Oct/boiler_house/PUMP 1/m1h_a.csv', 'Pump 1: M1H'],
    ['{asset}_{sensor}_*', 'Pump_10_M1V_3.wav', 'Pump 10: M1V'],
    ['{tag}_{point}', 'p101_M1H.csv', 'Pump 1: M1H'],
    ['{asset}/{sensor}_*', 'Fan\\DE_axial_7.csv', 'Fan: DE axial'],
    ['{asset}/{sensor}_*', 'Fan 2/NDE_2024_1.csv', 'Fan 2: NDE'],
    ['{asset}/**/{sensor}.csv', 'Pump 1/a/b/M1H.csv', 'Pump 1: M1H'],
    ['{asset}0_*', 'Pump 10_a.csv', null],
    ['{asset}/{sensor}_*', 'M1H_a.csv', null],
    ['{asset}/{sensor}', 'Pump 100/M1H.csv', 'unknown-asset'],
    ['{asset}/{sensor}', 'Pump 1/M2H.csv', 'unknown-sensor'],
    ['{asset}_*', 'Fan_2_a.csv', 'several-assets'],
    ['{area}/{asset}/*', 'Yard/Pump 1/a.csv', 'other-area'],
  ])('%s reads %s as %s', (pattern, path, expected) => {
    expect(read(pattern, path)).toBe(expected)
  })

  test.each(['Mill', 'line_2'])('takes %s for the area "Mill / Line 2"', (area) => {
    const matcher = createMatcher(plantOf({ name: 'Fan', area: 'Mill / Line 2' }))
    expect(matcher.path(parsePattern('{area}/{asset}/*'), `${area}/Fan/a.csv`)!.doubt).toBeNull()
  })

  test('gives the date and the speed', () => {
    const pattern = parsePattern('{date}_{asset}_{rpm}rpm_*')
    const { words } = createMatcher(PLANT).path(pattern, '2024-10-16_0930_Pump_1_2925rpm_a.txt')!
    expect(words).toEqual({ date: '2024-10-16_0930', asset: 'Pump_1', rpm: '2925' })
  })

  test.each([
    ['{sensor}_*', /no \{asset\}/],
    ['{asset}_{machine}', /unknown field \{machine\}/],
    ['{asset}*', /where a field ends/],
    ['{asset}/{tag}', /twice/],
    ['{asset', /brace/],
  ])('%s is refused', (pattern, reason) => {
    expect(() => parsePattern(pattern)).toThrow(reason)
  })

  test('never gives one numbered machine the files of another', () => {
    const numbers = fc.uniqueArray(fc.integer({ min: 1, max: 120 }), { minLength: 1 })
    const pattern = parsePattern('{asset}_{sensor}_*')
    const property = fc.property(
      numbers,
      fc.integer({ min: 1, max: 120 }),
      fc.constantFrom(' ', '_', '-', ''),
      (known, number, gap) => {
        const matcher = createMatcher(plantOf(...known.map((one) => ({ name: `Pump ${one}` }))))
        const { asset } = matcher.path(pattern, `pump${gap}${number}_M1H_1.csv`)!
        expect(asset?.name).toBe(known.includes(number) ? `Pump ${number}` : undefined)
      },
    )
    fc.assert(property, { seed: 14 })
  })
})

test('an alias settles a doubt', () => {
  const aliases = {
    assets: [
      { word: 'fan 2', assetId: 3 },
      { word: 'P-101 pump', assetId: 0 },
    ],
    sensors: [{ word: 'MIH', assetId: null, sensor: 'M1H' }],
  }
  expect(read('{asset}_*', 'Fan_2_a.csv', aliases)).toBe('Fan 2: null')
  expect(read('{asset}/{sensor}', 'p-101 Pump/MIH.csv', aliases)).toBe('Pump 1: M1H')
})

test("a header's name and tag must mean the same machine", () => {
  const { fields } = createMatcher(PLANT)
  expect(fields({ asset: 'Feed pump', tag: 'P-110' }).asset?.name).toBe('Pump 10')
  expect(fields({ asset: 'Pump 1', tag: 'P-110' }).doubt?.kind).toBe('several-assets')
  expect(fields({ asset: 'Pump 1', tag: 'P-999' }).doubt?.reason).toMatch(/tag "P-101"/)
})
