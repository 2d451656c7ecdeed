import { CAMERA_MODELS } from '../../vocabulary.ts'
import type { CameraSettings, FoundDevice } from '../../vocabulary.ts'
import { chooseDevice } from '../choose.ts'
import type { Driver, Link } from '../driver.ts'
import type { Backend } from './backend.ts'
import { ffmpegBackend } from './ffmpeg.ts'
import { createFreshness } from './freshness.ts'
import { MODELS } from './models.ts'

let mediaFoundation: Backend | undefined

async function loadBackend(): Promise<Backend> {
  const standIn = process.env.MILLWRIGHT_MEDIA_FOUNDATION || undefined
  if (process.platform !== 'win32' && !standIn) return ffmpegBackend
  mediaFoundation ??= (await import('./media-foundation.ts')).loadMediaFoundation(standIn)
  return mediaFoundation
}

export async function findCameras(): Promise<FoundDevice[]> {
  return (await loadBackend()).list().map(({ id, model }) => {
    return { kind: 'camera', name: CAMERA_MODELS[model], id, model, ...MODELS[model].picture }
  })
}

export function usbCameraDriver({ model, device, sensor }: CameraSettings): Driver {
  async function run(link: Link) {
    const backend = await loadBackend()
    const cameras = backend.list().filter((camera) => camera.model === model)
    const { id } = chooseDevice(cameras, device, `${CAMERA_MODELS[model]} camera`)
    const offer = createFreshness(link)
    let count = 0
    for await (const bytes of backend.frames(id, MODELS[model], link.signal)) {
      if (count++ === 0) await link.connected(CAMERA_MODELS[model])
      const picture = MODELS[model].decode(bytes)
      await offer(picture && { sensor, ...picture })
    }
  }

  return { run, quietSeconds: 15 }
}
