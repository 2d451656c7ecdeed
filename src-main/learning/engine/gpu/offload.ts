import { median } from '../../../signal/statistics.ts'
import type { Arrays } from '../session.ts'
import type { Device } from './process.ts'

type RunParts = (parts: Arrays[]) => Promise<Arrays[]>

const LIMITS = {
  /** Training that is shorter, or has quicker steps, cannot win back a GPU's start and transfers. */
  afterMs: 5000,
  stepMs: 40,
  /** For any one run. The first compiles the shaders. */
  patienceMs: 20_000,
}

/** A GPU must take at most this share of the processor's time. */
const MOST_SHARE = 0.75

/** Of each output's length. Sums of float32 in another order differ by about a tenth of this. */
const TOLERANCE = 3e-3

const TRIAL_RUNS = 3
const RECENT_STEPS = 9

/**
 * Runs steps on the processor, and meanwhile tries each device on one of them. A device that agrees
 * and is faster takes over, until it fails or slows down. No step waits for a trial.
 */
export function offloading(onProcessor: RunParts, openers: (() => Device)[], limits = LIMITS) {
  const waiting = [...openers]
  let [device, inUse] = [undefined as Device | undefined, false]
  let [spentMs, processorMs] = [0, [] as number[]]
  let deviceMs: number[] = []

  function drop(): void {
    device?.dispose()
    device = undefined
    inUse = false
    deviceMs = []
  }

  async function patiently(on: Device, parts: Arrays[]) {
    const timer = setTimeout(on.dispose, limits.patienceMs)
    return on.run(parts).finally(() => clearTimeout(timer))
  }

  const isFaster = (ms: number) => ms < MOST_SHARE * median(processorMs)

  async function trial(open: () => Device, parts: Arrays[], expected: Arrays[]): Promise<void> {
    const tried = (device = open())
    let fastest = Infinity
    for (let run = 0; run < TRIAL_RUNS; run++) {
      const { results, ms } = await patiently(tried, parts)
      if (!results.every((result, part) => agree(result, expected[part]))) return drop()
      fastest = Math.min(fastest, ms)
    }
    if (isFaster(fastest)) inUse = device === tried
    else drop()
  }

  async function runOnDevice(parts: Arrays[]): Promise<Arrays[]> {
    const start = performance.now()
    const { results } = await patiently(device!, parts)
    if (!results.every(({ loss }) => Number.isFinite(loss[0]))) throw new Error('No loss.')
    deviceMs = [...deviceMs, performance.now() - start].slice(-RECENT_STEPS)
    if (deviceMs.length === RECENT_STEPS && !isFaster(median(deviceMs))) drop()
    return results
  }

  return {
    async run(parts: Arrays[]): Promise<Arrays[]> {
      const offloaded = inUse && (await runOnDevice(parts).catch(drop))
      if (offloaded) return offloaded

      const start = performance.now()
      const results = await onProcessor(parts)
      processorMs = [...processorMs, performance.now() - start].slice(-RECENT_STEPS)
      spentMs += processorMs.at(-1)!
      const isWorthTrying = spentMs >= limits.afterMs && median(processorMs) >= limits.stepMs
      if (isWorthTrying && !device && waiting.length > 0) {
        // Copied, since training goes on to change them.
        trial(waiting.shift()!, structuredClone(parts), structuredClone(results)).catch(drop)
      }
      return results
    },
    isOffloaded: () => inUse,
    dispose: drop,
  }
}

function agree(given: Arrays, expected: Arrays): boolean {
  return Object.entries(expected).every(([name, values]) => {
    let [error, size] = [0, 0]
    for (let at = 0; at < values.length; at++) {
      error += (given[name][at] - values[at]) ** 2
      size += values[at] ** 2
    }
    return error <= TOLERANCE ** 2 * size
  })
}
