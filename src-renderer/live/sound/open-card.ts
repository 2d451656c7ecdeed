import type { GapCause } from '../../../src-main/api/constants.ts'

/** Why a sound card gives nothing. */
export class CardTrouble extends Error {
  readonly trouble: { cause: GapCause; reason: string; remedy: string }

  constructor(cause: GapCause, reason: string, remedy: string) {
    super(`${reason} ${remedy}`)
    this.trouble = { cause, reason, remedy }
  }
}

/** Each of these would change the signal's level or shape. */
const UNPROCESSED = {
  echoCancellation: false,
  noiseSuppression: false,
  autoGainControl: false,
  voiceIsolation: false,
}

/** The system's aliases, which may come to mean another device. */
const ALIASES = ['default', 'communications']

export const unplugged = (label: string) =>
  new CardTrouble(
    'unplugged',
    `${label} is not connected.`,
    'Plug it in. Recording carries on by itself.',
  )

async function request(label: string, constraints: MediaTrackConstraints) {
  try {
    const audio = { ...UNPROCESSED, channelCount: { ideal: 2 }, ...constraints }
    return (await navigator.mediaDevices.getUserMedia({ audio })).getAudioTracks()[0]
  } catch (error) {
    const { name } = error as DOMException
    if (name === 'NotFoundError' || name === 'OverconstrainedError') throw unplugged(label)
    if (name !== 'NotAllowedError') {
      throw new CardTrouble(
        'busy',
        `${label} cannot be opened.`,
        'Close other programs that use it.',
      )
    }
    throw new CardTrouble(
      'permission',
      'Millwright may not use microphones.',
      'Allow it in the browser, and in the system’s privacy settings.',
    )
  }
}

/** Devices have no names until one has been opened, which asks for the permission. */
export async function listCards(): Promise<MediaDeviceInfo[]> {
  const list = async () =>
    (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === 'audioinput')
  if ((await list()).some(({ label }) => !label)) (await request('The microphone', {})).stop()
  const all = await list()
  const own = all.filter(({ deviceId }) => !ALIASES.includes(deviceId))
  return own.length > 0 ? own : all
}

/** Opens a card with all processing off, and reads that back. */
export async function openCard({ deviceId, label }: { deviceId: string; label: string }) {
  if (!('MediaStreamTrackProcessor' in globalThis)) {
    throw new CardTrouble(
      'driver-missing',
      'This browser cannot hand over a sound card’s own samples.',
      'Use the desktop program, Edge or Chrome.',
    )
  }
  // A browser gives a device another id under each address, and the port is part of that.
  const namesakes = (await listCards()).filter((card) => card.label === label)
  const card = namesakes.find((one) => one.deviceId === deviceId) ?? namesakes[0]
  if (!card) throw unplugged(label)
  if (card.deviceId !== deviceId && namesakes.length > 1) {
    throw new CardTrouble(
      'settings',
      `Several devices are named ${label}.`,
      'Choose the one again under Sources.',
    )
  }
  const track = await request(label, { deviceId: { exact: card.deviceId } })
  const settings = track.getSettings()
  if (Object.entries(settings).some(([name, value]) => name in UNPROCESSED && value !== false)) {
    track.stop()
    throw new CardTrouble(
      'settings',
      `The browser will not turn off its gain control or noise filters for ${label}.`,
      'Close other pages that use the device.',
    )
  }
  return { track, rateHz: settings.sampleRate!, inputs: settings.channelCount ?? 1 }
}
