import { readdirSync, readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { findFlaw } from '../../src-main/signal/flaw.ts'
import { moments } from '../../src-main/signal/moments.ts'
import { NEEDS_DATA, noPublicData, publicData } from '../support/public-data.ts'
import { anyPhase, between, noise, RATE_HZ, sampled, sine } from './signals.ts'

const flawOf = (samples) => findFlaw(samples, moments(samples).rms)
const clamp = (samples, low, high) => samples.map((value) => Math.min(high, Math.max(low, value)))
const quantise = (samples, step) => samples.map((value) => step * Math.round(value / step))
const live = noise(RATE_HZ)

describe('flat', () => {
  test('a constant or empty record, or one with a lone glitch', () => {
    expect(flawOf(new Float32Array(1000).fill(0.3))).toBe('flat')
    expect(flawOf(new Float32Array(0))).toBe('flat')
    expect(flawOf(new Float32Array(1000).fill(1, 400, 401))).toBe('flat')
  })

  test('a record that dies to zero, to a rail or to the noise floor', () => {
    expect(flawOf(live.slice().fill(0, 12_000))).toBe('flat')
    expect(flawOf(live.slice().fill(25, 12_000))).toBe('flat')
    expect(flawOf(live.map((value, at) => (at < 9000 ? value : value / 5000)))).toBe('flat')
  })

  test('not a brief gap', () => {
    expect(flawOf(live.slice().fill(0, 5000, 6000))).toBeNull()
  })
})

describe('clipped', () => {
  test('noise or a sine that is cut on one side or both', () => {
    expect(flawOf(clamp(live, -2.5, 2.5))).toBe('clipped')
    expect(flawOf(clamp(live, -9, 2))).toBe('clipped')
    expect(flawOf(clamp(live, -0.1, 0.1))).toBe('clipped')
    expect(flawOf(clamp(quantise(live, 0.05), -2, 2))).toBe('clipped')
    expect(flawOf(clamp(sampled(sine(50)), -0.9, 0.9))).toBe('clipped')
  })

  test.each([16, 20, 32, 40, 64, 512])(
    'a tone of %i samples a cycle, overdriven sixfold',
    (period) => {
      expect(flawOf(clamp(sampled(sine(RATE_HZ / period, 6)), -1, 1))).toBe('clipped')
    },
  )

  test("not a tachometer's square wave, whether sharp, sloped or noisy", () => {
    const sharp = sampled(sine(29.5)).map((value) => (value > 0 ? 5 : 0))
    const sloped = sharp.map((value, at) => (value + sharp.at(at - 1)) / 2)
    const noisy = quantise(
      sloped.map((value, at) => value + live[at] / 100),
      0.005,
    )
    expect([sharp, sloped, noisy].map(flawOf)).toEqual([null, null, null])
  })

  test('not a few samples at the limit', () => {
    expect(flawOf(clamp(live, -3.2, 3.2))).toBeNull()
  })
})

describe('settling', () => {
  test.each([0.05, 0.2, 1, 5])('a start-up drift with a time constant of %s s', (seconds) => {
    const drifting = live.map((value, at) => value + 40 * Math.exp(-at / RATE_HZ / seconds))
    expect(flawOf(drifting)).toBe('settling')
  })

  test('not an offset, nor a drift smaller than the signal', () => {
    expect(flawOf(live.map((value, at) => value + 100 + at / RATE_HZ))).toBeNull()
  })
})

describe('no flaw', () => {
  const inStepWithRate = fc.integer({ min: 3, max: 400 }).map((period) => RATE_HZ / period)
  const anyHz = fc.oneof(between(1, 5), between(5, 9000), inStepWithRate)

  test('a pure sine, however coarsely quantised', () => {
    const anyStep = fc.oneof(fc.constant(1e-9), between(0.001, 0.6))
    fc.assert(
      fc.property(anyHz, anyPhase, anyStep, (hz, phase, step) => {
        expect(flawOf(quantise(sampled(sine(hz, 1, phase)), step))).toBeNull()
      }),
      { numRuns: 300 },
    )
  })

  test('noise, however coarsely quantised', () => {
    fc.assert(
      fc.property(between(0.01, 3), between(0, 3), (step, offset) => {
        const shifted = live.map((value) => value + offset)
        expect(flawOf(quantise(shifted, step))).toBeNull()
      }),
    )
  })

  test.skipIf(noPublicData)(
    `a failing bearing that touches its sensor's limit${NEEDS_DATA}`,
    () => {
      const folder = ['femto', 'Bearing1_1']
      const files = readdirSync(publicData(...folder)).filter((name) => name.startsWith('acc'))
      for (const file of files.sort().slice(-60)) {
        const text = readFileSync(publicData(...folder, file), 'utf8')
        const rows = text.trim().split('\n')
        for (const column of [4, 5]) {
          const samples = Float32Array.from(rows, (row) => Number(row.split(',')[column]))
          expect(flawOf(samples), file).toBeNull()
        }
      }
    },
  )
})
