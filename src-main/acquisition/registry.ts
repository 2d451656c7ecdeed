import type { Discovery, SourceSettings } from '../vocabulary.ts'
import { systemClock } from './clock.ts'
import { toOutage, type Driver } from './driver.ts'
import type { Listener, Source, Surroundings } from './source.ts'
import { supervise } from './supervise.ts'

/** Starts a source. It never throws: a failure is a gap event, and is tried again until `stop`. */
export function openSource(
  settings: SourceSettings,
  listener: Listener,
  surroundings: Surroundings = {},
): Source {
  const clock = surroundings.clock ?? systemClock
  return supervise(() => loadDriver(settings, surroundings), listener, clock)
}

async function loadDriver(settings: SourceSettings, surroundings: Surroundings): Promise<Driver> {
  switch (settings.kind) {
    case 'mcc':
      return (await import('./mcc/driver.ts')).mccDriver(settings)
    case 'sound':
      return (await import('./sound/driver.ts')).soundDriver(settings)
    case 'camera':
      return (await import('./cameras/usb.ts')).usbCameraDriver(settings)
    case 'flir':
      return (await import('./cameras/flir.ts')).flirDriver(settings, surroundings)
    case 'mqtt':
      return (await import('./mqtt/driver.ts')).mqttDriver(settings, surroundings)
    case 'folder':
      return (await import('./folder.ts')).folderDriver(settings, surroundings)
    case 'replay':
      return (await import('./replay.ts')).replayDriver(settings, surroundings)
    case 'rig':
      return (await import('./rig/driver.ts')).rigDriver(settings)
  }
}

const FINDERS = {
  mcc: async () => (await import('./mcc/driver.ts')).findMccDevices(),
  camera: async () => (await import('./cameras/usb.ts')).findCameras(),
}

/** Lists what is attached. It loads vendors' libraries, so call it in a child process. */
export async function discoverDevices(): Promise<Discovery> {
  const found: Discovery = { devices: [], problems: [] }
  for (const kind of Object.keys(FINDERS) as (keyof typeof FINDERS)[]) {
    try {
      found.devices.push(...(await FINDERS[kind]()))
    } catch (error) {
      const { cause, reason, remedy } = toOutage(error)
      found.problems.push({ kind, cause, reason, remedy })
    }
  }
  return found
}
