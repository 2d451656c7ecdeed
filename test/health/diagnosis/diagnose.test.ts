import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { diagnose } from '../../../src-main/health/diagnosis/diagnose.ts'
import { CONFIDENT_FINDING, FAULTS, ordersOf } from '../../../src-main/vocabulary.ts'
import {
  mountingWith,
  ORDERS_6205,
  sketch,
  swell,
  textbookCase,
} from '../../support/textbook-signals.ts'

const { bpfo, bpfi } = ORDERS_6205
const ON_6205 = mountingWith(ORDERS_6205)
const ON_6203 = mountingWith(ordersOf({ name: '6203' }))

const run = ({ waveform }, options = {}) =>
  diagnose(waveform, { rpm: 1770, mounting: ON_6205, ...options })
const named = (drawn, options) => run(drawn, options).findings.map(({ fault }) => fault)
const changed = ({ waveform }, changes) => ({ waveform: { ...waveform, ...changes } })
const damaged = () => sketch().velocities({ 1: 1 }).blows(bpfo, 5)

test.each(FAULTS)('%s is named alone, as the textbooks draw it', (fault) => {
  for (const seed of [1, 2, 3]) {
    const drawn = textbookCase(fault, seed)
    expect(named(drawn, { rpm: drawn.rpm })).toEqual([fault])
  }
})

test('a sound machine has no finding, whatever its bearing', () => {
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(ON_6205, ON_6203), (seed, mounting) => {
      const drawn = textbookCase(null, seed)
      expect(named(drawn, { rpm: drawn.rpm, mounting })).toEqual([])
    }),
    { seed: 1, numRuns: 20 },
  )
})

test('the speed is refined, and the evidence lies where the impacts ring and repeat', () => {
  const { rpm, findings } = run(
    sketch()
      .velocities({ 1: 1 })
      .blows(0.99 * bpfo, 5),
    { rpm: 1820 },
  )
  expect(rpm).toBeCloseTo(1770, 0)
  const [{ confidence, evidence, action }] = findings
  expect(confidence).toBeGreaterThan(CONFIDENT_FINDING)
  expect(evidence.lines[1]).toEqual({
    label: '2 × BPFO',
    hz: expect.closeTo(2 * 0.99 * bpfo * 29.5, 0),
  })
  expect(evidence.bandHz[0]).toBeLessThanOrEqual(3000)
  expect(evidence.bandHz[1]).toBeGreaterThanOrEqual(3000)
  expect(action).toMatch(/bearing needs replacing/)
})

test('a sensor on a slower shaft is judged at that shaft’s speed', () => {
  const mounting = mountingWith(ORDERS_6205, { shaftRatio: 0.6, shaftRatios: [1, 0.6] })
  expect(run(damaged(), { rpm: 2940, mounting })).toMatchObject({
    rpm: expect.closeTo(2950, 0),
    findings: [{ fault: 'outer-race' }],
  })
})

describe('stays silent on', () => {
  test.each([
    ['blows at a rate that is not the bearing’s', () => sketch().blows(4.2, 5)],
    ['blows at half of it', () => sketch().blows(bpfo / 2, 5)],
    ['a faint line', () => sketch({ seconds: 10 }).blows(bpfo, 0.3)],
    [
      'two tones that beat at it',
      () =>
        sketch({ noise: 0 })
          .tone(100.3, 1)
          .tone(100.3 + bpfo, 1),
    ],
    ['a blade-pass tone', () => sketch().velocities({ 1: 1, 2: 1, 3: 9 })],
    ['vanes and their double', () => sketch().velocities({ 1: 2, 2: 0.3, 5: 1.5, 10: 0.5 })],
    ['a strong mesh tone with run-out', () => sketch().tone(24, 10, swell(1, 0.15))],
  ])('%s', (_, draw) => expect(named(draw())).toEqual([]))

  test.each([1, 3])('%i knocks a turn, which a speed 2% out puts on a 6203’s lines', (order) => {
    const drawn = sketch({ rpm: 1800 }).velocities({ 1: 1 }).blows(order, 8)
    expect(named(drawn, { mounting: ON_6203 })).toEqual([])
  })

  test('spikes in the cable at the outer race’s rate, and says so', () => {
    const drawn = sketch().velocities({ 1: 1 })
    const { samples, rateHz } = drawn.waveform
    for (let at = 0; at < samples.length; at += rateHz / (bpfo * 29.5)) samples[Math.floor(at)] += 9
    const { findings, limits } = run(drawn)
    expect(findings).toEqual([])
    expect(limits.join()).toMatch(/taken for a drive’s or a cable’s/)
    expect(named(drawn.blows(bpfi, 9, { gainAt: swell(1, 0.7), ringHz: 800 }))).toEqual([
      'inner-race',
    ])
  })

  test('a drive’s sixth harmonic, where another band shows its second and fourth', () => {
    const mounting = mountingWith({ bpfo: 6.1, bpfi: 7.9, bsf: 3.7, ftf: 0.436 })
    const drawn = sketch()
      .velocities({ 1: 1 })
      .blows(6 * 1.02, 5, { ringHz: 4500 })
    expect(named(drawn, { mounting })).toEqual(['outer-race'])
    expect(named(drawn.blows(2 * 1.02, 2, { ringHz: 900 }), { mounting })).toEqual([])
  })

  test('a two-pole motor’s hum beside 2×', () => {
    const rpm = 2975
    const humming = sketch({ rpm, seconds: 1 }).velocities({ 1: 1.4, [6000 / rpm]: 4 })
    expect(named(humming, { rpm })).toEqual([])
  })

  test('pulses at twice the mains, and says that they hide the outer race', () => {
    const rpm = 6000 / bpfo
    const { findings, limits } = run(sketch({ rpm }).velocities({ 1: 1 }).blows(bpfo, 5), { rpm })
    expect(findings).toEqual([])
    expect(limits.join()).toMatch(/outer race falls on/)
  })
})

test('impacts that fit no rule are pointed out', () => {
  const { limits } = run(damaged(), { mounting: mountingWith(null) })
  expect(limits.join()).toMatch(/pulses at 105\.\d Hz \(3\.5[89]×\)/)
})

test('a ripple on the flank of a hum is not taken for the shaft', () => {
  const { rpm, limits } = run(sketch({ rpm: 3000 }).velocities({ 1: 7 }), { rpm: 2970 })
  expect(rpm).toBe(2970)
  expect(limits.join()).toMatch(/used unchecked/)
})

describe('gears that are not set up are judged', () => {
  test('by lopsided sidebands', () => {
    const drawn = sketch().velocities({ 1: 1 }).tone(26, 2).tone(27, 5).tone(28, 0.5)
    expect(named(drawn.tone(25, 0.6).tone(29, 0.4))).toEqual(['gear-mesh'])
  })

  test('in a velocity, where 1× dwarfs the mesh', () => {
    const drawn = sketch({ noise: 0.03 }).tone(1, 2).tone(27, 0.5, swell(1, 0.7))
    expect(named(changed(drawn, { unit: 'mm/s' }))).toEqual(['gear-mesh'])
  })
})

describe('the shaft', () => {
  const unbalanced = sketch().velocities({ 1: 4 })

  test('is held against its class’s limit, or the plant’s own', () => {
    expect(named(unbalanced, { machineClass: 'small' })).toEqual(['unbalance'])
    expect(named(unbalanced, { machineClass: 'large-flexible' })).toEqual([])
    expect(named(unbalanced, { machineClass: 'small', zoneLimits: [4, 8, 12] })).toEqual([])
  })

  test('reads the same in g and in mm/s', () => {
    const inG = { unit: 'g', samples: unbalanced.waveform.samples.map((value) => value / 9.80665) }
    const inVelocity = changed(sketch().tone(1, 4 * Math.SQRT2), { unit: 'mm/s' })
    for (const drawn of [changed(unbalanced, inG), inVelocity]) {
      expect(run(drawn).findings[0].evidence.summary).toMatch(/4\.0 mm\/s RMS/)
    }
  })

  test('is misaligned where once a turn is along its axis', () => {
    const mounting = mountingWith(null, { direction: 'axial' })
    expect(named(unbalanced, { mounting })).toEqual(['misalignment'])
  })

  test('is not blamed for a shaft that turns twice as fast', () => {
    const drawn = sketch().velocities({ 1: 1, 2: 6 })
    expect(named(drawn)).toEqual(['misalignment'])
    expect(named(drawn, { mounting: mountingWith(null, { shaftRatios: [1, 2] }) })).toEqual([])
  })
})

describe('a baseline', () => {
  const since = ({ waveform }, rpm = 1770) => ({ baseline: { waveform, rpm } })
  const ringing = (height, seed) => sketch({ seconds: 6, seed }).blows(bpfo, height)

  test('points to a bearing’s faint new line, and names the part once it is plain', () => {
    const { findings, limits } = run(ringing(0.4, 1), since(ringing(0, 2)))
    expect(findings).toEqual([])
    expect(limits.join()).toMatch(/too faint to say which part.*grown [\d.]+ times/)
    const [{ evidence }] = run(ringing(0.54, 1), since(ringing(0, 2))).findings
    expect(evidence.summary).toMatch(/grown [\d.]+ times/)
  })

  test('excuses a weak line that it also has, but never a strong one', () => {
    expect(named(ringing(0.54, 1))).toEqual(['outer-race'])
    expect(named(ringing(0.54, 1), since(ringing(0.54, 2)))).toEqual([])
    const [strong] = run(ringing(6, 1), since(ringing(6, 2))).findings
    expect(strong.evidence.summary).toMatch(/already there/)
  })

  test('shows an unbalance where there is no unit', () => {
    const at = (mmPerS) => changed(sketch().velocities({ 1: mmPerS }), { unit: 'unknown' })
    expect(named(at(5))).toEqual([])
    expect(named(at(5), since(at(1)))).toEqual(['unbalance'])
    expect(run(at(5), since(at(1), 900)).limits.join()).toMatch(/another speed/)
  })

  test('tells a stop', () => {
    expect(run(sketch({ noise: 0.01 }), since(sketch())).limits.join()).toMatch(/stopped/)
  })
})

describe('says what cannot be concluded', () => {
  const { samples } = damaged().waveform
  test.each([
    [/clipped/, { samples: samples.map((value) => Math.max(-1, Math.min(1, value))) }, {}],
    [/flat/, { samples: new Float32Array(samples.length) }, {}],
    [/flat/, { samples: new Float32Array(0) }, {}],
    [/too short.*at least 0.34 s/, { samples: samples.subarray(0, 2000) }, {}],
    [/speed is not known/, {}, { rpm: null }],
    [/stopped/, {}, { rpm: 0 }],
    [/rate is too low/, {}, { rpm: 900_000 }],
    [/bearing is not known/, {}, { mounting: mountingWith(null) }],
    [/Only vibration and sound/, { kind: 'temperature' }, {}],
  ])('%s', (limit, changes, options) => {
    const { findings, limits } = run(changed(damaged(), changes), options)
    expect(findings).toEqual([])
    expect(limits.join()).toMatch(limit)
  })

  test.each([
    [/unit is not/, { unit: 'unknown' }],
    [/Sound cannot/, { kind: 'sound', unit: 'Pa' }],
  ])('%s, and still names a bearing’s fault', (limit, changes) => {
    const drawn = sketch()
      .velocities({ 1: 9 })
      .blows(bpfi, 5, { gainAt: swell(1, 0.7) })
    const { findings, limits } = run(changed(drawn, changes))
    expect(findings.map(({ fault }) => fault)).toEqual(['inner-race'])
    expect(limits.join()).toMatch(limit)
  })
})

test('any speed, length and orders give a sound answer, and soon', () => {
  const { waveform } = sketch({ seconds: 1 }).velocities({ 1: 5 }).blows(bpfo, 5)
  const order = fc.double({ min: 0.001, max: 1000, noNaN: true })
  const orders = fc.record({ bpfo: order, bpfi: order, bsf: order, ftf: order })
  fc.assert(
    fc.property(fc.nat(12_000), fc.nat(80_000), orders, (length, rpm, faultOrders) => {
      const cut = changed({ waveform }, { samples: waveform.samples.subarray(0, length) })
      const found = run(cut, { rpm, mounting: mountingWith(faultOrders) })
      expect(JSON.parse(JSON.stringify(found))).toEqual(found)
      for (const { confidence } of found.findings) expect(confidence).toBeGreaterThanOrEqual(0.5)
    }),
    { seed: 1, numRuns: 60 },
  )
})
