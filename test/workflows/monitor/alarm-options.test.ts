import { describe, expect, test } from 'vitest'
import { overMqtt } from '../../support/recorded-plant.ts'
import { hasMosquitto } from '../../support/stand-ins/broker.ts'

const times = (count, value) => Array(count).fill(value)
const thrice = (value) => times(3, value)

/** Its zones B, C and D begin at 0.71, 1.8 and 4.5 mm/s. */
const SMALL = { machineClass: 'small' }

const FLAT = { sensor: 'fan', unit: 'g', rateHz: 1000, samples: times(1000, 0) }

/** After a baseline at `usual`, each step is some readings and the alarms that are then active. */
const OPTIONS = {
  '--level 2 waits for moderate': {
    limits: { level: 2 },
    steps: [[thrice(1.8)], [thrice(3), 'level 2']],
  },
  'the zone alarm begins at C': {
    ...{ settings: SMALL, unit: 'mm/s', usual: 1.6 },
    steps: [[thrice(1.7)], [thrice(1.9), 'zone 2']],
  },
  '--zone B': {
    ...{ limits: { zone: 'B' }, settings: SMALL, unit: 'mm/s', usual: 0.65 },
    steps: [[thrice(0.7)], [thrice(0.75), 'zone 1']],
  },
  '--zone D': {
    ...{ limits: { zone: 'D' }, settings: SMALL, unit: 'mm/s', usual: 4 },
    steps: [[thrice(4.4)], [thrice(4.6), 'zone 3']],
  },
  '--change 3, which clears 10% below': {
    limits: { change: 3, off: ['level'] },
    steps: [[thrice(2.9)], [thrice(3.1), 'change 1'], [thrice(2.8), 'change 1'], [thrice(2.6)]],
  },
  '--change 1.2 holds, whatever --level is': {
    limits: { change: 1.2, level: 3 },
    steps: [[thrice(1.1)], [thrice(1.3), 'change 1']],
  },
  '--velocity 0.5': {
    ...{ limits: { velocityMmPerS: 0.5, level: 3 }, unit: 'mm/s', usual: 2 },
    steps: [[thrice(2.3)], [thrice(2.7), 'velocity 1']],
  },
  '--change and --velocity each hold beside the other': {
    ...{ limits: { change: 2, velocityMmPerS: 5, off: ['level'] }, unit: 'mm/s' },
    steps: [[thrice(1.9)], [thrice(2.2), expect.stringMatching(/ 1$/)]],
  },
  '--temperature 12': {
    ...{ limits: { temperatureK: 12 }, unit: '°C', usual: 50 },
    steps: [[thrice(61)], [thrice(63), 'temperature 1']],
  },
  '--persistence 1': {
    limits: { persistence: 1 },
    steps: [[[3], 'level 2'], [[1]]],
  },
  '--persistence 5': {
    limits: { persistence: 5 },
    steps: [[times(4, 3)], [[3], 'level 2'], [times(4, 1), 'level 2'], [[1]]],
  },
  '--hysteresis 0': {
    limits: { change: 2, hysteresis: 0, off: ['level'] },
    steps: [[thrice(2.1), 'change 1'], [thrice(1.95)]],
  },
  '--hysteresis 0.2': {
    limits: { change: 2, hysteresis: 0.2, off: ['level'] },
    steps: [[thrice(2.1), 'change 1'], [thrice(1.7), 'change 1'], [thrice(1.55)]],
  },
  '--off level, change and velocity': {
    limits: { off: ['level', 'change', 'velocity'] },
    steps: [[thrice(9)]],
  },
  '--off temperature': {
    ...{ limits: { off: ['temperature'] }, unit: '°C', usual: 50 },
    steps: [[thrice(75)]],
  },
}

describe.runIf(hasMosquitto)('an alarm option does what the manual says', () => {
  test.each(Object.entries(OPTIONS))('%s', async (_, option) => {
    const { limits, settings, unit = 'g', usual = 1, steps } = option
    const { post, active } = await overMqtt({ limits, settings })
    let time = Date.now() - 3_600_000
    const record = (values) =>
      post(values.map((value) => ({ sensor: 'drive', unit, value, time: (time += 30_000) })))
    await record(times(6, usual))
    for (const [values, ...expected] of steps) {
      await record(values)
      expect(await active(), `after ${values}`).toEqual(expected)
    }
  })

  test.each([
    [[], ['sensor 1']],
    [['sensor'], []],
  ])('a dead sensor, with %j off', async (off, expected) => {
    const { post, active } = await overMqtt({ limits: { off } })
    const start = Date.now() - 3_600_000
    await post([0, 1, 2].map((at) => ({ ...FLAT, time: start + 30_000 * at })))
    expect(await active()).toEqual(expected)
  })
})
