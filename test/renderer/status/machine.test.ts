import { expect, test } from 'vitest'
import { PLAIN_MACHINE, withTemplate } from '../../../src-main/vocabulary.ts'
import {
  sensorsBesides,
  sensorsNamed,
  sharedStart,
  worstOf,
} from '../../../src-renderer/status/machine-sensors.ts'
import { arrange, WIDTH } from '../../../src-renderer/status/machine-shapes.ts'
import { trainOf } from '../../../src-renderer/status/machine-train.ts'

const driven = (name, by, from = 'input') => ({ name, drive: { from, by, driver: 20, driven: 50 } })
const withShafts = (...more) => ({ ...PLAIN_MACHINE, shafts: [...PLAIN_MACHINE.shafts, ...more] })
const on = (shaft, sensor) => ({ sensor, shaft, direction: null, bearing: null })
const kinds = (parts) => parts.map(({ kind }) => kind).join(' ')

test.each([
  ['pump', [], 'motor coupling pump', 'M1H M2H P1H P2H'],
  ['fan', [], 'motor coupling fan', 'M1H M2H F1H F2H'],
  ['belt-drive', [driven('fan', 'belt')], 'motor belt fan', 'M1H M2H F1H F2H'],
  ['gearbox', [driven('output', 'gear')], 'motor coupling gearbox', 'M1H M2H G1H G2H'],
])('the %s template is drawn from the motor’s free end on', (template, shafts, drawn, points) => {
  const parts = trainOf(withTemplate(withShafts(...shafts), template))
  expect(kinds(parts)).toBe(drawn)
  const { housings } = arrange(parts)
  expect(housings.map(({ sensors }) => sensors[0]).join(' ')).toBe(points)
  expect(housings.every(({ x }, at) => x > (housings[at - 1]?.x ?? 0) && x < WIDTH)).toBe(true)
})

test('no part or place is drawn that the set-up does not state', () => {
  expect(trainOf({ ...PLAIN_MACHINE, placements: [on('input', 'pump DE')] })).toEqual([])

  const pump = withTemplate(PLAIN_MACHINE, 'pump')
  const { housings } = arrange(
    trainOf({ ...pump, placements: [...pump.placements, on('input', 'x')] }),
  )
  expect(housings.flatMap(({ sensors }) => sensors)).not.toContain('x')

  const geared = withShafts(
    driven('oil pump', 'belt'),
    driven('second', 'gear'),
    driven('output', 'gear', 'second'),
  )
  const parts = trainOf({
    ...geared,
    placements: [on('output', 'b'), on('input', 'a'), on('oil pump', 'c')],
  })
  expect(kinds(parts)).toBe('gearbox')
  expect(parts[0].housings).toMatchObject([
    { title: 'input shaft', sensors: ['a'] },
    { title: 'output shaft', sensors: ['b'] },
  ])
})

test('a sensor that was never read or has failed is not passed off as normal', () => {
  const sensors = ['a', 'b', 'c', 'tacho'].map((name, at) => ({
    id: at + 1,
    name,
    kind: name === 'tacho' ? 'speed' : 'vibration',
  }))
  const judged = [
    { id: 1, level: 0, problem: null },
    { id: 2, level: null, problem: 'flat' },
    { id: 3, level: 2, problem: null },
  ]
  const asset = { sensors, verdict: { sensors: judged } }
  const shown = sensorsNamed(asset, ['A', 'b', 'new', 'tacho'])
  expect(shown).toEqual([
    { name: 'a', id: 1, level: 0, hasFailed: false },
    { name: 'b', id: 2, level: null, hasFailed: true },
    { name: 'new', id: null, level: null, hasFailed: false },
  ])
  expect(worstOf(shown, 1)).toEqual([shown[1]])
  expect(sensorsBesides(asset, ['A', 'b'])).toMatchObject([{ name: 'c', level: 2 }])
})

test('only whole words that all the names share are said once', () => {
  expect(sharedStart(['motor DE axial', 'motor DE vertical'])).toBe('motor DE ')
  expect(sharedStart(['motor DE axial', 'motor DE'])).toBe('motor ')
  expect(sharedStart(['M1H', 'M1V'])).toBe('')
  expect(sharedStart(['motor DE axial'])).toBe('')
})
