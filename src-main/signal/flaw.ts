import type { Flaw } from '../vocabulary.ts'
import type { Moments } from './moments.ts'

/** The record is judged in this many equal blocks, of at least `SHORTEST_BLOCK` samples. */
const BLOCKS = 16
const SHORTEST_BLOCK = 4

/** A block 54 dB below the whole record is quieter than any machine is between its impacts. */
const DEAD_RMS_SHARE = 0.002
const DEAD_BLOCKS = BLOCKS / 4

/** Cutting fewer samples than this hardly moves the RMS, and the record is still evidence. */
const CLIPPED_SHARE = 0.005
const FEWEST_CLIPPED = 8
/** A quantised sine holds its top level at most 2.4 times as long as the next one down. */
const PILE_RATIO = 4
/** With fewer steps than this in its range, a signal's levels say nothing about its shape. */
const FEWEST_STEPS = 8
/**
 * A tone in step with the sample rate has few levels too. Overdriven, it spends this share of its time
 * between its rails: a square wave spends less there, and a sine more.
 */
const OVERDRIVEN = { least: 0.04, most: 0.2 }

/** The time constants tried for a start-up drift, in blocks. The longest is all but a ramp. */
const DECAY_BLOCKS = [0.5, 1, 2, 4, 8, 16, 64]
/** A decay explains this much of the block means' variance. A slow sine's cycle stays below it. */
const DECAY_FIT = 0.85

type Block = Pick<Moments, 'mean' | 'rms'>

interface Extent {
  lowest: number
  highest: number
  /** How many samples have those two values. */
  atLowest: number
  atHighest: number
  /** The smallest change between neighbours, which is the quantiser's step where there is one. */
  step: number
}

/** Why a vibration or sound record cannot be graded, or null. `rms` is about the mean. */
export function findFlaw(samples: Float32Array, rms: number): Flaw | null {
  if (rms === 0) return 'flat'
  if (samples.length < BLOCKS * SHORTEST_BLOCK) return null

  const extent = extentOf(samples)
  const blocks = blocksOf(samples)
  if (isClipped(samples, extent)) return 'clipped'
  if (isDead(blocks, rms, extent.step)) return 'flat'
  return isSettling(blocks, rms) ? 'settling' : null
}

function extentOf(samples: Float32Array): Extent {
  let lowest = samples[0]
  let highest = samples[0]
  let atLowest = 1
  let atHighest = 1
  let step = Infinity
  for (let index = 1; index < samples.length; index++) {
    const value = samples[index]
    const change = Math.abs(value - samples[index - 1])
    if (value <= lowest) {
      atLowest = value < lowest ? 1 : atLowest + 1
      lowest = value
    }
    if (value >= highest) {
      atHighest = value > highest ? 1 : atHighest + 1
      highest = value
    }
    if (change < step && change > 0) step = change
  }
  return { lowest, highest, atLowest, atHighest, step }
}

/** In one pass, which `moments` cannot do. Distances from a block's first sample keep it exact. */
function blocksOf(samples: Float32Array): Block[] {
  const blocks = []
  for (let block = 1, start = 0; block <= BLOCKS; block++) {
    const end = Math.round((block * samples.length) / BLOCKS)
    const first = samples[start]
    let sum = 0
    let squares = 0
    for (let index = start; index < end; index++) {
      sum += samples[index] - first
      squares += (samples[index] - first) ** 2
    }
    const offset = sum / (end - start)
    blocks.push({ mean: first + offset, rms: Math.sqrt(squares / (end - start) - offset ** 2) })
    start = end
  }
  return blocks
}

function isClipped(samples: Float32Array, extent: Extent): boolean {
  const { lowest, highest, atLowest, atHighest, step } = extent
  const enough = Math.max(FEWEST_CLIPPED, CLIPPED_SHARE * samples.length)
  if (atLowest + atHighest < enough) return false
  const range = highest - lowest
  if (range >= FEWEST_STEPS * step) {
    return pileAt(samples, lowest, range) + pileAt(samples, highest, range) >= enough
  }
  const between = 1 - (atLowest + atHighest) / samples.length
  const usesBothRails = Math.min(atLowest, atHighest) > samples.length / 4
  return usesBothRails && between > OVERDRIVEN.least && between < OVERDRIVEN.most
}

/** How many samples sit at `extreme`; 0 unless they far outnumber those just inside it. */
function pileAt(samples: Float32Array, extreme: number, range: number): number {
  let count = 0
  let nearest = Infinity
  for (let index = 0; index < samples.length; index++) {
    const distance = Math.abs(samples[index] - extreme)
    if (distance === 0) count++
    else if (distance < nearest) nearest = distance
  }
  if (count <= PILE_RATIO) return 0

  const reach = nearest + range / 100
  let neighbours = -count
  for (let index = 0; index < samples.length; index++) {
    if (Math.abs(samples[index] - extreme) <= reach) neighbours++
  }
  return count > PILE_RATIO * neighbours && !isOneStretch(samples, extreme, count) ? count : 0
}

/** A signal that goes to one value and stays there has died; a clipped one keeps coming back. */
function isOneStretch(samples: Float32Array, value: number, count: number): boolean {
  const span = samples.lastIndexOf(value) - samples.indexOf(value) + 1
  return span === count && count >= (samples.length * (DEAD_BLOCKS + 1)) / BLOCKS
}

function isDead(blocks: Block[], rms: number, step: number): boolean {
  const dead = blocks.filter((block) => block.rms <= DEAD_RMS_SHARE * rms).length
  // A slow signal rests on each level of a coarse quantiser, and then no block is lively.
  const anyLively = blocks.some((block) => block.rms > 2 * step)
  return dead >= (anyLively ? DEAD_BLOCKS : BLOCKS - 2)
}

/** Whether one exponential decay holds most of the record's variance. */
function isSettling(blocks: Block[], rms: number): boolean {
  const means = centred(blocks.map((block) => block.mean))
  const variance = meanProduct(means, means)
  if (variance <= rms ** 2 / 2) return false
  const explained = Math.max(
    ...DECAYS.map((decay) => meanProduct(means, decay) ** 2 / meanProduct(decay, decay)),
  )
  return explained > rms ** 2 / 2 && explained > DECAY_FIT * variance
}

const DECAYS = DECAY_BLOCKS.map((constant) =>
  centred(Array.from({ length: BLOCKS }, (_, block) => Math.exp(-block / constant))),
)

function centred(values: number[]): number[] {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length
  return values.map((value) => value - mean)
}

function meanProduct(left: number[], right: number[]): number {
  return left.reduce((sum, value, index) => sum + value * right[index], 0) / left.length
}
