import type { Flaw, Waveform } from '../vocabulary.ts'
import { findFlaw } from './flaw.ts'
import { moments, type Moments } from './moments.ts'
import { velocities, type Velocities } from './velocity.ts'

export { moments, type Moments }

export interface Indicators extends Moments, Velocities {
  flaw: Flaw | null
}

/** The numbers that summarise a waveform, in its own unit except for the velocities. */
export function indicators(waveform: Waveform): Indicators {
  const summary = moments(waveform.samples)
  // A temperature or a speed may rightly stand still, rest at a limit or drift.
  const oscillates = ['vibration', 'sound', 'displacement'].includes(waveform.kind)
  return {
    ...summary,
    ...velocities(waveform),
    flaw: oscillates ? findFlaw(waveform.samples, summary.rms) : null,
  }
}
