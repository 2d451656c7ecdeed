import { ORDERS_6205, sketch } from './textbook-signals.ts'
import { DAY, growingAsset } from './plant.ts'

export const RPM = 1480

let seed = 0

/**
 * A second of one sensor on a machine with a 1× of `velocity` mm/s and a floor of `noise` m/s², all
 * times `gain`. `blows` is the height of an outer race's impacts, and `knock` of a lone one, in m/s².
 */
export function reading(options = {}) {
  const { sensor = 'drive', gain = 1, velocity = 1.1, noise = 0.8, blows = 0, hiss = 0 } = options
  const drawn = sketch({ rpm: options.rpm ?? RPM, seconds: 1, noise, seed: ++seed })
  drawn.velocities({ 1: velocity, 2: 0.25 * Math.min(velocity, 1.1) })
  if (blows) drawn.blows(ORDERS_6205.bpfo, blows)
  // The second difference of noise holds next to nothing at low frequency.
  const white = sketch({ seconds: 1, noise: hiss, seed: ++seed }).waveform.samples
  const samples = drawn.waveform.samples.map(
    (value, at) => gain * (value + white[at] - 2 * white.at(at - 1) + white.at(at - 2)),
  )
  if (options.knock) samples[1000] += options.knock
  // Noise through two low-passes at about 3 Hz, as from a sensor that rocks.
  const slow = sketch({ seconds: 1, noise: options.rocking ?? 0, seed }).waveform.samples
  for (let [at, once, twice] = [0, 0, 0]; options.rocking && at < samples.length; at++) {
    once += (20 * (60 * slow[at] - once)) / samples.length
    twice += (20 * (once - twice)) / samples.length
    samples[at] += twice
  }
  const { time, load, speed } = options
  const facts = Object.entries({ time, load, rpm: speed }).filter(
    ([, value]) => value !== undefined,
  )
  return {
    file: `${seed}.wav`,
    waveforms: [{ ...drawn.waveform, sensor, samples }],
    ...Object.fromEntries(facts),
  }
}

export const readings = (count, options) => Array.from({ length: count }, () => reading(options))

export const valueOf = (value, unit = 'mm/s', sensor = 'probe') => ({
  values: [{ sensor, kind: unit === '°C' ? 'temperature' : 'vibration', unit, value }],
})

/** A machine that is visited every 30 days. It begins early enough for a year of that. */
export const monthlyAsset = (settings = {}) =>
  growingAsset({ stepMs: 30 * DAY, start: Date.UTC(2024, 0, 5), rpm: RPM, ...settings })
