import type { Mounting, Waveform } from '../../vocabulary.ts'
import { bearingSuspicions } from './bearing-rules.ts'
import { bearingSigns } from './bearing-signs.ts'
import type { LineTest } from './electrical.ts'
import { gearSuspicions, type Mesh } from './gear-rules.ts'
import type { Examined } from './growth.ts'
import { inferMesh } from './infer-mesh.ts'
import { hiddenLines, LIMITS } from './limits.ts'
import type { Rotation } from './other-sources.ts'
import { hasVelocity, shaftSuspicions } from './shaft-rules.ts'
import type { Suspicion } from './suspicion.ts'

/** Below this, the bands stop short of where most housings ring. */
const LOW_RATE_HZ = 5000

/** How far a mesh line may be from its place, with the speed refined and as stated. */
const MESH_REACH = { refined: 0.003, stated: 0.02 }
/** A short record gives the speed only to this share of its resolution. */
const SPEED_BLUR = 0.1

/** Any knock has shaft harmonics. From this strength up, they are a rattle's. */
const FAINT_RATTLE = 0.4

export interface Scene extends Examined {
  waveform: Waveform
  rms: number
  /** `shaftHz` comes from the record's own lines. */
  refined: boolean
  mounting: Mounting
  isElectrical: LineTest
  /** Between zones B and C; null without a class. */
  limitMmPerS: number | null
}

export interface Suspected {
  suspicions: Suspicion[]
  limits: string[]
}

export function suspectBearing(scene: Scene): Suspected {
  const { spectra, waveform } = scene
  const { faultOrders } = scene.mounting
  if (!faultOrders) return { suspicions: [], limits: [LIMITS.noGeometry] }
  if (spectra.bands.length === 0) return { suspicions: [], limits: [LIMITS.noBand] }

  const rotation = rotationOf(scene)
  return {
    suspicions: bearingSuspicions(bearingSigns(spectra, faultOrders, rotation), scene.isElectrical),
    limits: [
      ...(waveform.rateHz < LOW_RATE_HZ ? [LIMITS.lowRate] : []),
      ...hiddenLines(faultOrders, rotation, spectra.direct.resolutionHz),
    ],
  }
}

export function suspectShaft(scene: Scene): Suspected {
  const { spectra, waveform, rms, mounting, limitMmPerS } = scene
  const { unit, kind } = waveform
  if (kind === 'sound') return { suspicions: [], limits: [LIMITS.sound] }
  const setting = { ...rotationOf(scene), unit, rms, limitMmPerS, direction: mounting.direction }
  return {
    suspicions: shaftSuspicions(spectra.direct, setting),
    limits: !hasVelocity(unit) ? [LIMITS.noUnit] : limitMmPerS ? [] : [LIMITS.noClass],
  }
}

export function suspectGears(scene: Scene): Suspicion[] {
  const { spectra, shaftHz, refined, mounting } = scene
  const assetHz = shaftHz / mounting.shaftRatio
  const blur = (SPEED_BLUR * spectra.direct.resolutionHz) / shaftHz
  const reach = Math.max(blur, MESH_REACH[refined ? 'refined' : 'stated'])
  const known = mounting.gearMeshes.map(({ order, shaftRatios }): Mesh => ({
    hz: order * assetHz,
    reachHz: order * assetHz * reach,
    shaftsHz: shaftRatios.map((ratio) => ratio * assetHz),
    known: true,
  }))
  return gearSuspicions(
    spectra,
    known.length > 0 ? known : inferMesh(spectra.direct, { shaftHz, reach }),
  )
}

/** A rattle and a damaged bearing both knock, and both let a sound gear orbit. */
export function isOwnDamage(
  { evidence, growingHz }: Suspicion,
  { mounting, waveform }: Scene,
  others: { bearing: Suspicion[]; shaft: Suspicion[] },
): boolean {
  const rattle = others.shaft.find(({ fault }) => fault === 'looseness')?.strength ?? 0
  if (rattle >= 1) return false
  if (evidence.spectrum === 'envelope') {
    // Sound cannot rule a rattle out.
    return others.bearing.length === 0 && rattle < FAINT_RATTLE && waveform.kind === 'vibration'
  }
  // An orbit makes one pair of sidebands, and only a known mesh can be told from a bearing's tones.
  return others.bearing.length === 0 || (mounting.gearMeshes.length > 0 && growingHz.length > 2)
}

function rotationOf({ shaftHz, mounting }: Scene): Rotation {
  const { shaftRatio, shaftRatios, gearMeshes } = mounting
  const others = [...shaftRatios, ...gearMeshes.map(({ order }) => order)]
  return {
    shaftHz,
    othersHz: others
      .map((ratio) => ratio / shaftRatio)
      .filter((order) => Math.abs(order - 1) > 1e-6)
      .map((order) => order * shaftHz),
  }
}
