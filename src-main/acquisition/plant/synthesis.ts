import type { Random } from '../../signal/random.ts'
import type { Impact } from '../gearbox/impacts.ts'
import { fillNoise } from '../gearbox/noise.ts'
import { resonator, ringPair, type Mode } from '../gearbox/resonance.ts'
import type { Line } from './healthy.ts'

/** A collector's anti-alias filter passes up to this share of the rate. */
const PASS_BAND = 0.45

/** The modes ring up for this long before the record starts. */
const LEAD_IN_SECONDS = 0.1

/** An accelerometer's own noise, in g/√Hz. */
const SENSOR_NOISE = 2e-5

export interface Sampling {
  rateHz: number
  seconds: number
}

/** Modes in pairs, and what drives them: white noise of `rms`, and blows. */
export interface Ringing {
  modes: Mode[]
  rms: number
  blows?(length: number): Impact[]
}

/** An accelerometer's record of some lines and ringing, all in g. */
export function synthesize(
  lines: Line[],
  ringings: Ringing[],
  { rateHz, seconds }: Sampling,
  random: Random,
): Float32Array {
  const count = Math.round(rateHz * seconds)
  const length = 2 * Math.ceil((count + LEAD_IN_SECONDS * rateHz) / 2)
  const [signal, force] = [new Float64Array(length), new Float64Array(length)]
  const passes = ({ hz }: { hz: number }) => hz < PASS_BAND * rateHz

  fillNoise(signal, SENSOR_NOISE * Math.sqrt(rateHz / 2), random)
  for (const { modes, rms, blows } of ringings) {
    fillNoise(force, rms, random)
    for (const { at, strength } of blows?.(length) ?? []) force[at] += strength
    const resonators = modes.map((mode) =>
      resonator(passes(mode) ? mode : { ...mode, share: 0 }, rateHz),
    )
    for (let at = 0; at < resonators.length; at += 2)
      ringPair(force, resonators.slice(at, at + 2), signal)
  }

  const record = signal.subarray(length - count)
  const oscillators = lines.filter(passes).map((line) => oscillator(line, rateHz, random))
  for (let at = 0; at < oscillators.length; at += 3) addThree(oscillators.slice(at, at + 3), record)
  return new Float32Array(record)
}

/** y[n] = turn × y[n − 1] − y[n − 2] */
function oscillator({ hz, level }: Line, rateHz: number, random: Random) {
  const step = (2 * Math.PI * hz) / rateHz
  const phase = 2 * Math.PI * random.uniform()
  const [last, older] = [phase, phase - step].map((angle) => Math.SQRT2 * level * Math.cos(angle))
  return { turn: 2 * Math.cos(step), last, older }
}

const SILENT = { turn: 0, last: 0, older: 0 }

/** Each sample must wait for the one before, so a processor runs three in the time of one. */
function addThree([a, b = SILENT, c = SILENT]: (typeof SILENT)[], out: Float64Array): void {
  const [turnA, turnB, turnC] = [a.turn, b.turn, c.turn]
  let { last: lastA, older: olderA } = a
  let { last: lastB, older: olderB } = b
  let { last: lastC, older: olderC } = c
  for (let index = 0; index < out.length; index++) {
    const nextA = turnA * lastA - olderA
    const nextB = turnB * lastB - olderB
    const nextC = turnC * lastC - olderC
    out[index] += nextA + nextB + nextC
    olderA = lastA
    olderB = lastB
    olderC = lastC
    lastA = nextA
    lastB = nextB
    lastC = nextC
  }
}
