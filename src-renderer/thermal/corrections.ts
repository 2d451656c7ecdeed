import { SURFACE_CORRECTIONS, type Corrections } from '../../src-main/api/constants.ts'

export type Key = keyof Corrections

/** `recorded` is null for finished temperatures. */
interface Situation {
  recorded: Corrections | null
  asset: Corrections
}

const FLIR_CORRECTIONS: Key[] = [
  'emissivity',
  'reflectedC',
  'distanceM',
  'airC',
  'humidity',
  'windowTransmission',
]

/** The fields that a frame has. */
export const keysFor = (recorded: Corrections | null) =>
  recorded ? FLIR_CORRECTIONS : SURFACE_CORRECTIONS

/**
 * The frame's own corrections that make `typed` hold, where a missing value is the camera's. What the
 * asset's say already is left to them, so that the next correction of all frames reaches this one.
 */
export function forFrame(typed: Corrections, { recorded, asset }: Situation): Corrections {
  if (!recorded) {
    if ('emissivity' in typed) return typed
    return 'emissivity' in asset && asset.cameraEmissivity
      ? { emissivity: asset.cameraEmissivity }
      : {}
  }
  const wanted = FLIR_CORRECTIONS.map((key) => [key, typed[key] ?? recorded[key]] as const)
  return Object.fromEntries(
    wanted.filter(([key, value]) => (key in asset ? value !== asset[key] : key in typed)),
  )
}

/** The asset's corrections with `typed`. Those that only another kind of camera has are kept. */
export function forAsset(typed: Corrections, { recorded, asset }: Situation): Corrections {
  const others = Object.entries(asset).filter(([key]) => !keysFor(recorded).includes(key as Key))
  return { ...Object.fromEntries(others), ...(recorded || 'emissivity' in typed ? typed : {}) }
}
