import type { Discovery, SourceSettings } from '../vocabulary.ts'
import { systemClock } from './clock.ts'
import type { Driver } from './driver.ts'
import type { Listener, Source, Surroundings } from './source.ts'
import { supervise } from './supervise.ts'

/** Starts a source. It never throws: a failure is a gap event, and is tried again until `stop`. */
export function openSource(
  settings: SourceSettings,
  listener: Listener,
  surroundings: Surroundings = {},
): Source {
  const clock = surroundings.clock ?? systemClock
  return supervise(() => loadDriver(settings), listener, clock)
}

async function loadDriver(settings: SourceSettings): Promise<Driver> {
  if (settings.kind === 'rig') return (await import('./rig/driver.ts')).rigDriver(settings)
  throw new Error(`No driver for ${settings.kind}.`)
}

/** Lists what is attached. It loads vendors' libraries, so call it in a child process. */
export async function discoverDevices(): Promise<Discovery> {
  return { devices: [], problems: [] }
}
