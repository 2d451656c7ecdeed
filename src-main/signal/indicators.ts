import type { Flaw, Waveform } from '../vocabulary.ts'
import { findFlaw } from './flaw.ts'
import { moments, type Moments } from './moments.ts'
import { velocities, type Velocities } from './velocity.ts'

export { moments, type Moments }

export interface Indicators extends Moments, Velocities {
  flaw: Flaw | null
}

/** A temperature or a speed may rightly stand still, rest at a limit or drift. */
export const oscillates = ({ kind }: { kind: string }) =>
  kind === 'vibration' || kind === 'sound' || kind === 'displacement'

/** The numbers that summarise a waveform, in its own unit except for the velocities. */
export function indicators(waveform: Waveform): Indicators {
  const summary = moments(waveform.samples)
  return {
    ...summary,
    ...velocities(waveform),
    flaw: oscillates(waveform) ? findFlaw(waveform.samples, summary.rms) : null,
  }
}
