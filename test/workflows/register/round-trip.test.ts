import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  COMPONENTS,
  CRITICALITIES,
  DIRECTIONS,
  ENDS,
  MACHINE_CLASSES,
} from '../../../src-main/vocabulary.ts'
import { hasDriveOf, TEMPLATE_NAMES, withTemplate } from '../../../src-main/vocabulary.ts'
import { storeEntry } from '../../../src-main/workflows/register/entry.ts'
import { registerBench } from './bench.ts'

const AWKWARD = [
  '=1+1',
  "'=A1",
  '@x',
  '-',
  "'-",
  'NA',
  '(none)',
  '007',
  '6205',
  '1,480',
  'a "b"',
  '"q"',
  'x [y]',
  'a; b',
  'M1H M1V',
  'orders 1',
  'Öl 泵',
  '12"',
  'a_x0041_',
]
const text = fc.oneof(
  fc.constantFrom(...AWKWARD),
  fc.string({ minLength: 1, maxLength: 8 }).map((one) => one.replace(/ +/g, ' ').trim() || 'x'),
)
const number = fc.oneof(
  fc.constantFrom(1.48, 1.485, 12.345, 1480, 0.125),
  fc.integer({ min: 1, max: 3e6 }).map((n) => n / 1000),
)
const orNull = (value) => fc.option(value, { freq: 3 })
const keyed = (key) => ({ selector: (one) => one[key].toLowerCase() })

const orders = fc.constant({ bpfo: 3.585, bpfi: 16 / 3, bsf: 2.357, ftf: 0.398 })
const geometry = fc.constant({ elements: 9, elementMm: 7.938, pitchMm: 39.04, contactDegrees: 0 })
const record = (fields, requiredKeys = Object.keys(fields)) =>
  fc.record(fields, { requiredKeys, noNullPrototype: true })
const bearing = orNull(
  fc.oneof(
    fc.constant({ name: '6203' }),
    record({ designation: text }),
    record({ orders, designation: text }, ['orders']),
    record({ geometry, designation: text }, ['geometry']),
  ),
)

const shaft = record({
  name: text,
  from: fc.nat(),
  by: fc.constantFrom('belt', 'gear'),
  driver: number,
  driven: number,
})
const point = record(
  {
    sensor: text,
    direction: orNull(fc.constantFrom(...DIRECTIONS)),
    shaft: fc.nat(),
    bearing,
    component: fc.constantFrom(...COMPONENTS),
    end: fc.constantFrom(...ENDS),
  },
  ['sensor', 'direction', 'shaft', 'bearing'],
)

const machine = record({
  bearing,
  train: fc.uniqueArray(shaft, { minLength: 1, maxLength: 3, ...keyed('name') }),
  points: fc.uniqueArray(point, { maxLength: 3, ...keyed('sensor') }),
  tachometer: orNull(
    record({ sensor: text, pulsesPerTurn: orNull(fc.integer({ min: 1, max: 1024 })) }),
  ),
  template: orNull(fc.constantFrom(...TEMPLATE_NAMES)),
}).map(({ train, points, template, ...rest }) => {
  const shafts = train.map(({ name, from, by, ...sizes }, at) => {
    const [driver, driven] = [sizes.driver, sizes.driven].map(by === 'gear' ? Math.ceil : Number)
    return { name, drive: at === 0 ? null : { from: train[from % at].name, by, driver, driven } }
  })
  const placements = points.map((one) => ({
    ...one,
    shaft: shafts[one.shaft % shafts.length].name,
  }))
  const plain = { ...rest, shafts, placements }
  return template && hasDriveOf(plain, template) ? withTemplate(plain, template) : plain
})

const entry = record({
  name: text,
  area: orNull(text),
  tag: orNull(text),
  criticality: orNull(fc.constantFrom(...CRITICALITIES)),
  twins: orNull(text),
  nameplate: record({
    make: orNull(text),
    model: orNull(text),
    serial: orNull(text),
    powerKw: orNull(number),
    volts: orNull(number),
    amps: orNull(number),
  }),
  rpm: orNull(number),
  machineClass: orNull(fc.constantFrom(...Object.keys(MACHINE_CLASSES))),
  zoneLimits: orNull(fc.constant([1, 2.125, 5.5])),
  everyDays: orNull(number),
  simulated: fc.boolean(),
  machine,
}).map((one) => ({ ...one, zoneLimits: one.machineClass && one.zoneLimits }))

const plants = fc
  .uniqueArray(entry, { minLength: 1, maxLength: 5, ...keyed('name') })
  .map((entries) =>
    entries.map((one, at) => ({
      ...one,
      tag: one.tag && (at === 0 ? one.tag : `${one.tag}~${at}`),
    })),
  )

test.for(['csv', 'xlsx'])(
  'an export as %s changes nothing, and makes the same plant anew',
  async (format) => {
    const { workspace, load, exported, plant, empty } = registerBench()
    const property = fc.asyncProperty(plants, async (entries) => {
      workspace.transaction(() => {
        empty()
        for (const one of entries) storeEntry(workspace, undefined, one)
      })
      const [before, bytes] = [plant(), await exported(format)]
      expect(await load(bytes)).toMatchObject({
        assets: [],
        rejected: [],
        unchanged: entries.length,
      })
      empty()
      await load(bytes)
      expect(plant()).toEqual(before)
    })
    await fc.assert(property, { seed: 14, numRuns: 20 })
  },
)

test('names stay text in an export', async () => {
  const { load, exported } = registerBench()
  await load(['asset,tag,model,make', '=HYPERLINK("x"),007,+A1,constructor'])
  expect((await load(await exported('xlsx'))).unchanged).toBe(1)
  expect(String(await exported('csv'))).toMatch(/,"'=HYPERLINK\(""x""\)",007,.*,"'\+A1",/)
})
