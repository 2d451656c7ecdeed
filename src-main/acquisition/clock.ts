import { setTimeout } from 'node:timers/promises'

/** The only way in which a source tells the time or waits, so that tests can do both faster. */
export interface Clock {
  /** Milliseconds since 1970 UTC. It jumps when the laptop sleeps. */
  now(): number
  /** Rejects once `signal` is aborted. */
  wait(milliseconds: number, signal: AbortSignal): Promise<void>
}

export const systemClock: Clock = {
  now: () => Date.now(),
  wait: (milliseconds, signal) => setTimeout(milliseconds, undefined, { signal }),
}
