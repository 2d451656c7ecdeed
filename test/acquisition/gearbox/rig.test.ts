import { describe, expect, test } from 'vitest'
import { GEARBOX } from '../../../src-main/acquisition/gearbox/machine.ts'
import { createRig } from '../../../src-main/acquisition/gearbox/rig.ts'
import { CAPS } from '../../../src-main/acquisition/gearbox/scene.ts'
import { envelope } from '../../../src-main/signal/envelope.ts'
import { moments } from '../../../src-main/signal/moments.ts'
import { createRandom } from '../../../src-main/signal/random.ts'
import { amplitudeSpectrum } from '../../../src-main/signal/spectrum.ts'
import { indexOfLargest } from '../../signal/signals.ts'
import { running } from './states.ts'

const SHAFT_HZ = 1450 / 60

const measure = (state, seed = 1) => createRig(createRandom(seed)).measure(state, 0)
const heard = (state, name, seed = 1) =>
  measure(state, seed).waveforms.find(({ sensor }) => sensor === name)

/** The highest line between two frequencies, and how many times the median line there it is. */
function strongest({ samples, rateHz }, lowHz, highHz) {
  const { stepHz, amplitudes } = amplitudeSpectrum(samples, rateHz, { maxLines: 16_384 })
  const first = Math.round(lowHz / stepHz)
  const lines = amplitudes.slice(first, highHz / stepHz)
  const line = indexOfLargest(lines)
  return {
    hz: (first + line) * stepHz,
    prominence: lines[line] / lines.toSorted()[lines.length >> 1],
  }
}

const envelopeOf = ({ samples, rateHz }) => envelope(samples, rateHz, { lowHz: 2000, highHz: 6000 })

describe('tones', () => {
  test.each([
    ['input-horizontal', 1450, 23],
    ['input-horizontal', 1480, 23],
    ['input-sound', 1450, 23],
    ['output-vertical', 1450, (23 / 67) * 19],
  ])('%s at %i rpm has a mesh line where the tooth counts put it', (sensor, rpm, order) => {
    const meshHz = (order * rpm) / 60
    const line = strongest(heard({ ...running(), rpm }, sensor), 0.7 * meshHz, 1.3 * meshHz)
    expect(Math.abs(line.hz - meshHz)).toBeLessThan(0.5)
  })

  test('a worn bearing puts shaft sidebands beside the first mesh', () => {
    const waveform = heard(running({ clearance: 1 }), 'input-vertical')
    const line = strongest(waveform, 23.5 * SHAFT_HZ, 26 * SHAFT_HZ)
    expect(line.hz / SHAFT_HZ).toBeCloseTo(24, 1)
  })
})

describe.each(['input-horizontal', 'input-sound'])('the envelope of %s', (sensor) => {
  test.each([
    ['outer', GEARBOX.orders.bpfo],
    ['inner', GEARBOX.orders.bpfi],
  ])('shows a spall on the %s race at its order, give or take slip', (race, order) => {
    const line = strongest(envelopeOf(heard(running({ race, spall: 0.2 }), sensor)), 10, 400)
    expect(Math.abs(line.hz / SHAFT_HZ / order - 1)).toBeLessThan(0.015)
    expect(line.prominence).toBeGreaterThan(8)
  })

  test('shows no line from a sound bearing', () => {
    expect(strongest(envelopeOf(heard(running(), sensor)), 70, 150).prominence).toBeLessThan(3.5)
  })
})

test('the damage fades on its way to the output end', () => {
  const { waveforms } = measure(running({ spall: 1 }))
  const [input, , output] = waveforms.map(({ samples }) => moments(samples).rms)
  expect(input / output).toBeGreaterThan(3)
})

test('another specimen rings at other frequencies', () => {
  const ringing = [1, 2, 3, 4].map(
    (seed) => strongest(heard(running({ spall: 1 }), 'input-horizontal', seed), 2500, 4200).hz,
  )
  expect(Math.max(...ringing) - Math.min(...ringing)).toBeGreaterThan(200)
})

test("the accelerometers' range is ±25 g", () => {
  const { samples } = heard(running({ spall: 20 }), 'input-horizontal')
  expect(Math.max(...samples.map(Math.abs))).toBeCloseTo(25 * 9.80665, 3)
})

describe('the camera', () => {
  const celsiusAt = ({ width, counts }, { x, y }) => counts[y * width + x] / 100 - 273.15

  test('reads the room and the input bearing to within a degree', () => {
    const state = running({ friction: 0.5 })
    const [frame] = measure(state).frames
    expect(Math.abs(celsiusAt(frame, { x: 60, y: 35 }) - state.ambientC)).toBeLessThan(1)
    const bearingC = state.temperaturesC.inputBearing
    expect(Math.abs(celsiusAt(frame, CAPS.input) - bearingC)).toBeLessThan(1)
  })

  test('finds the brake hottest on a sound machine, and the bearing on a failed one', () => {
    const hottestX = (state) => indexOfLargest(measure(state).frames[0].counts) % 160
    expect(hottestX(running())).toBeGreaterThan(130)
    expect(Math.abs(hottestX(running({ friction: 1 })) - CAPS.input.x)).toBeLessThan(8)
  })

  test('two pictures of one state differ by its noise', () => {
    const rig = createRig(createRandom(1))
    const [first, second] = [0, 1].map(() => rig.measure(running(), 0).frames[0].counts)
    const difference = Float32Array.from(first, (value, pixel) => value - second[pixel])
    expect(moments(difference).rms / Math.SQRT2).toBeCloseTo(6, 0)
  })
})
