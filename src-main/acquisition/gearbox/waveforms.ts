import type { Random } from '../../signal/random.ts'
import type { Waveform } from '../../vocabulary.ts'
import { scatter } from './chance.ts'
import { bearingForces, type BearingForces } from './impacts.ts'
import { RATE_HZ, RECORD_SAMPLES } from './machine.ts'
import { fillNoise } from './noise.ts'
import type { Path } from './paths.ts'
import { ringPair } from './resonance.ts'
import type { Operation } from './state.ts'
import { toneFamilies, type Family } from './tones.ts'
import { addHarmonics, type Harmonic } from './wavetable.ts'

/** Rendered before the record and dropped, so that the resonances are already ringing. */
const LEAD_IN = 512
const LENGTH = LEAD_IN + RECORD_SAMPLES

/** The plant's rumble falls off above this. */
const PLANT_CORNER_HZ = 400

const force = new Float64Array(LENGTH)
const signal = new Float64Array(LENGTH)

/** One record from each path's sensor. All of them hear the same tones and the same impacts. */
export function renderWaveforms(paths: Path[], operation: Operation, random: Random): Waveform[] {
  const families = toneFamilies(operation, random)
  const forces = bearingForces(operation, { shaft: families[0], length: LENGTH }, random)
  return paths.map((path) => {
    fillNoise(signal, path.floorRms, random)
    if (path.plantRms > 0) addPlantNoise(path.plantRms * operation.plantNoise, random)
    for (const family of families) addHarmonics(heardThrough(path, family), family, signal)
    addRinging(path, forces, random)
    const { name, kind, unit } = path.sensor
    return { sensor: name, kind, unit, rateHz: RATE_HZ, samples: record(path.range) }
  })
}

function heardThrough(path: Path, { hz, tones }: Family): Harmonic[] {
  return tones
    .filter(({ source }) => source in path.gains)
    .map(({ source, order, amplitude }) => {
      const { gain, phase } = path.response(order * hz)
      return { order, phase, amplitude: amplitude * gain * path.gains[source]! * path.scale }
    })
}

function addRinging(path: Path, forces: BearingForces, random: Random): void {
  const damageGain = path.scale * path.gains.damage * scatter(random, 0.02)
  const rollingRms = path.scale * path.gains.rolling * forces.rollingRms
  fillNoise(force, Math.hypot(rollingRms, damageGain * forces.rumbleRms), random)
  for (const { at, strength } of forces.impacts) {
    const arrival = at + path.delaySamples
    if (arrival < LENGTH) force[arrival] += damageGain * strength
  }
  for (const pair of path.resonatorPairs) ringPair(force, pair, signal)
}

function addPlantNoise(rms: number, random: Random): void {
  const kept = Math.exp((-2 * Math.PI * PLANT_CORNER_HZ) / RATE_HZ)
  fillNoise(force, rms * Math.sqrt(1 - kept ** 2), random)
  let rumble = 0
  for (let index = 0; index < LENGTH; index++) {
    rumble = kept * rumble + force[index]
    signal[index] += rumble
  }
}

function record(range: number): Float32Array {
  const samples = new Float32Array(RECORD_SAMPLES)
  for (let index = 0; index < RECORD_SAMPLES; index++) {
    const value = signal[LEAD_IN + index]
    samples[index] = value > range ? range : value < -range ? -range : value
  }
  return samples
}
