import type { Random } from '../../signal/random.ts'
import type { Waveform } from '../../vocabulary.ts'
import { bearingForces, type BearingForces } from '../gearbox/impacts.ts'
import { GEARBOX, RATE_HZ } from '../gearbox/machine.ts'
import { fillNoise } from '../gearbox/noise.ts'
import { createPath, type Path } from '../gearbox/paths.ts'
import { ringPair } from '../gearbox/resonance.ts'
import type { Operation } from '../gearbox/state.ts'
import { toneFamilies, type Family } from '../gearbox/tones.ts'
import { addHarmonics } from '../gearbox/wavetable.ts'

export const BLOCK_SAMPLES = 1024

/** Rendered at once, and handed out in blocks. */
const PIECE = 5 * BLOCK_SAMPLES
/** Tones' heights and impacts are drawn for a minute ahead. */
const SPELL = 60 * RATE_HZ
/** This much of the last piece's force is run again, so that the resonances ring on. */
const OVERLAP = 512
/** What the plant's rumble keeps from one sample to the next: it falls off above 400 Hz. */
const RUMBLE_KEPT = Math.exp((-2 * Math.PI * 400) / RATE_HZ)

interface Spell {
  operation: Operation
  families: Family[]
  forces: BearingForces
  /** Samples that have been rendered. */
  at: number
}

/** The gearbox's sensors without a seam: shafts keep their angle from one block to the next. */
export function createStream(specimen: Random, random: Random) {
  const paths = GEARBOX.sensors
    .filter((sensor) => sensor.kind !== 'thermal')
    .map((sensor) => createPath(sensor, 1, specimen))
  const listeners = paths.map((path) => createListener(path, random))
  let spell: Spell | undefined
  let pieces: Float32Array[] = []
  let handedOut = PIECE

  function render(operation: Operation) {
    if (spell?.operation !== operation || spell.at === SPELL) {
      const before = spell?.operation === operation ? spell : undefined
      const families = toneFamilies(operation, random).map((family, index) => ({
        ...family,
        ...(before && angleOf(before.families[index], SPELL)),
      }))
      const forces = bearingForces(operation, { shaft: families[0], length: SPELL }, random)
      spell = { operation, families, forces, at: 0 }
    }
    pieces = listeners.map((listen) => listen(spell!))
    spell.at += PIECE
    handedOut = 0
  }

  return {
    fullScales: paths.map(({ range }) => range),
    next(operation: Operation): Waveform[] {
      if (handedOut === PIECE) render(operation)
      handedOut += BLOCK_SAMPLES
      return paths.map(({ sensor: { name, kind, unit } }, index) => {
        const samples = pieces[index].slice(handedOut - BLOCK_SAMPLES, handedOut)
        return { sensor: name, kind, unit, rateHz: RATE_HZ, samples }
      })
    },
  }
}

const angleOf = ({ hz, turns }: Family, at: number) => ({ hz, turns: turns + (hz * at) / RATE_HZ })

function createListener(path: Path, random: Random): (spell: Spell) => Float32Array {
  const { gains, scale, range } = path
  const force = new Float64Array(OVERLAP + PIECE)
  const ringing = new Float64Array(OVERLAP + PIECE)
  const steady = new Float64Array(PIECE)
  const gusts = new Float64Array(PIECE)
  let rumble = 0

  function ring({ forces, at }: Spell) {
    const fresh = force.copyWithin(0, PIECE).subarray(OVERLAP)
    const rms = Math.hypot(gains.rolling * forces.rollingRms, gains.damage * forces.rumbleRms)
    fillNoise(fresh, scale * rms, random)
    for (const impact of forces.impacts) {
      const place = impact.at + path.delaySamples - at
      if (place >= 0 && place < PIECE) fresh[place] += scale * gains.damage * impact.strength
    }
    ringing.fill(0)
    for (const pair of path.resonatorPairs) ringPair(force, pair, ringing)
  }

  function hum({ families, at }: Spell) {
    fillNoise(steady, path.floorRms, random)
    for (const family of families) {
      const harmonics = family.tones.flatMap(({ source, order, amplitude }) => {
        const { gain, phase } = path.response(order * family.hz)
        const height = amplitude * gain * scale * (gains[source] ?? 0)
        return height === 0 ? [] : [{ order, phase, amplitude: height }]
      })
      addHarmonics(harmonics, angleOf(family, at), steady)
    }
  }

  return (spell) => {
    ring(spell)
    hum(spell)
    if (path.plantRms > 0) fillNoise(gusts, path.plantRms * Math.sqrt(1 - RUMBLE_KEPT ** 2), random)
    const samples = new Float32Array(PIECE)
    for (let index = 0; index < PIECE; index++) {
      rumble = RUMBLE_KEPT * rumble + gusts[index]
      const value = steady[index] + ringing[OVERLAP + index] + rumble
      samples[index] = Math.max(-range, Math.min(range, value))
    }
    return samples
  }
}
