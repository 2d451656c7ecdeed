import { between } from '../../src-main/acquisition/gearbox/chance.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { ordersOf } from '../../src-main/vocabulary.ts'

export const ORDERS_6205 = ordersOf({ name: '6205' })

export const mountingWith = (faultOrders, rest = {}) => ({
  ...{ direction: null, shaftRatio: 1, faultOrders, shaftRatios: [1], gearMeshes: [] },
  ...rest,
})

export const swell = (order, depth) => (turns) => 1 + depth * Math.cos(2 * Math.PI * order * turns)
const STEADY = swell(1, 0)

/** Adds up sines, noise and ringing blows, in m/s². It shares nothing with the simulated gearbox. */
export function sketch({ rpm = 1770, rateHz = 12_000, seconds = 3, noise = 0.3, seed = 1 } = {}) {
  const random = createRandom(seed)
  const samples = Float32Array.from({ length: seconds * rateHz }, () => noise * random.normal())
  const shaftHz = rpm / 60
  const drawn = {
    waveform: { sensor: 'drive', kind: 'vibration', unit: 'm/s²', rateHz, samples },
    tone(order, amplitude, gainAt = STEADY) {
      const phase = 2 * Math.PI * random.uniform()
      for (let index = 0; index < samples.length; index++) {
        const turns = (shaftHz * index) / rateHz
        samples[index] += gainAt(turns) * amplitude * Math.sin(2 * Math.PI * order * turns + phase)
      }
      return drawn
    },
    /** `levels` maps an order to mm/s RMS. */
    velocities(levels) {
      for (const [order, mmPerS] of Object.entries(levels)) {
        drawn.tone(order, (Math.SQRT2 * mmPerS * 2 * Math.PI * order * shaftHz) / 1000)
      }
      return drawn
    },
    blows(order, height, { gainAt = STEADY, jitter = 0.005, ringHz = 3000 } = {}) {
      const period = rateHz / (order * shaftHz)
      const decay = (0.05 * 2 * Math.PI * ringHz) / rateHz
      for (let due = 0; due < samples.length; due += period) {
        const start = Math.max(0, due + jitter * period * random.normal())
        const gain = height * gainAt((shaftHz * start) / rateHz)
        const end = Math.min(samples.length, start + 7 / decay)
        for (let index = Math.ceil(start); index < end; index++) {
          const age = index - start
          samples[index] +=
            gain * Math.exp(-decay * age) * Math.sin((2 * Math.PI * ringHz * age) / rateHz)
        }
      }
      return drawn
    },
  }
  return drawn
}

/** A fault as the textbooks draw it, or none, on a machine of any speed that is stated up to 1% out. */
export function textbookCase(fault, seed) {
  const random = createRandom(seed)
  const draw = (low, high) => between(random, low, high)
  const rpm = draw(700, 3550)
  const rateHz = [10_240, 12_000, 25_600][random.below(3)]
  const noise = draw(0.05, 0.6)
  const drawn = sketch({ rpm, rateHz, noise, seed, seconds: 1 + random.below(4) })
  drawn.velocities({ 1: draw(0.2, 1.1), 2: draw(0, 0.4), 3: draw(0, 0.15) })

  const { bpfo, bpfi, bsf, ftf } = ORDERS_6205
  const teeth = 15 + random.below(25)
  const blows = (order, gainAt) =>
    drawn.blows(order * draw(0.988, 1.005), noise * draw(6, 25), {
      gainAt,
      jitter: draw(0, 0.01),
      ringHz: draw(2000, 4000),
    })
  const mesh = (height, gainAt) =>
    drawn.tone(teeth, height, gainAt).tone(2 * teeth, 0.4 * height, gainAt)
  const level = draw(4.5, 12)
  const makers = {
    // Half of the sound machines have gears, with a little run-out.
    normal: () => seed % 2 === 0 && mesh(draw(0.3, 3), swell(1, draw(0, 0.15))),
    'outer-race': () => blows(bpfo),
    'inner-race': () => blows(bpfi, swell(1, draw(0.4, 1))),
    'rolling-element': () => blows(2 * bsf, swell(ftf, draw(0.4, 1))),
    cage: () => drawn.blows(ftf * draw(0.99, 1), noise * draw(15, 40), { jitter: 0.002 }),
    unbalance: () => drawn.velocities({ 1: level, 2: level * draw(0, 0.15) }),
    misalignment: () =>
      drawn.velocities({ 1: level * draw(0.3, 1.2), 2: level, 3: level * draw(0, 0.5) }),
    looseness() {
      const [fall, halves] = [draw(0.3, 1.5), draw(-0.2, 0.3)]
      for (let order = 1; order <= 8; order++) {
        const mmPerS = (level * draw(0.7, 1.3)) / order ** fall
        drawn.velocities({ [order]: mmPerS, [order - 0.5]: Math.max(0, halves) * mmPerS })
      }
    },
    'gear-mesh'() {
      const [once, twice] = [swell(1, draw(0.5, 0.9)), swell(2, draw(0, 0.4))]
      mesh(draw(2, 10), (turns) => once(turns) + twice(turns) - 1)
    },
  }
  makers[fault ?? 'normal']()
  return { waveform: drawn.waveform, rpm: rpm * draw(0.99, 1.01) }
}
