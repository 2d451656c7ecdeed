import type { SoundSettings } from '../../../src-main/api/constants.ts'
import { api } from '../../api/client.ts'
import type { Heard } from '../types.ts'
import { pause } from '../use-polling.ts'
import { CardTrouble, openCard, unplugged } from './open-card.ts'
import { readCard } from './read-card.ts'

const RETRY_MS = 2000

/** Of two open pages, the recorder listens to one. */
const page = crypto.randomUUID()
const feeding = new Set<string>()

/** Captures each sound card that a connected asset uses, whichever view is open, while it does. */
export async function feedSoundCards(): Promise<void> {
  for (const { assetId, sources } of await api.monitoring.connected()) {
    for (const source of sources.filter((one) => one.kind === 'sound')) {
      const key = `${assetId} ${source.deviceId}`
      if (feeding.has(key)) continue
      feeding.add(key)
      // It fails only where Millwright no longer answers, which every view says.
      const { deviceId } = source
      void feedCard(source, (heard) => api.monitoring.feedSound({ assetId, deviceId, page, heard }))
        .catch(() => {})
        .finally(() => feeding.delete(key))
    }
  }
}

/** Hands over what a card gives, for as long as that is wanted. */
export async function feedCard(
  source: SoundSettings,
  isWanted: (heard: Heard) => Promise<boolean>,
) {
  /** Gives the trouble that ended it, or null once it is no longer wanted. */
  async function capture() {
    const { track } = await openCard(source)
    try {
      for await (const block of readCard(track)) {
        if (!(await isWanted({ type: 'sound', block }))) return null
      }
      return unplugged(source.label)
    } finally {
      track.stop()
    }
  }

  for (;;) {
    const ended = await capture().catch((error) => {
      if (error instanceof CardTrouble) return error
      throw error
    })
    if (!ended || !(await isWanted({ type: 'sound-lost', ...ended.trouble }))) return
    await pause(RETRY_MS)
  }
}
