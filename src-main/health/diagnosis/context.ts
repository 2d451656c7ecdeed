import type { Mounting, Waveform } from '../../vocabulary.ts'
import { bearingSigns, type BearingSigns } from './bearing-signs.ts'
import { blowsAmong } from './blows.ts'
import { electricalLines, type LineTest } from './electrical.ts'
import { hiddenLines, LIMITS } from './limits.ts'
import { meshesOf, type Mesh } from './meshes.ts'
import type { Rotation } from './other-sources.ts'
import { hasVelocity, shaftLines, type ShaftLines } from './shaft-lines.ts'
import { spectraOf, type Examined } from './spectra.ts'
import { isSideLobe, refineSpeed } from './speed.ts'

/** Below this, the bands stop short of where most housings ring. */
const LOW_RATE_HZ = 5000

export interface Subject {
  waveform: Waveform
  rms: number
  mounting: Mounting
  /** Between zones B and C; null without a class. */
  limitMmPerS: number | null
}

/** The signal work that the rules share, done once for a record. */
export interface RecordContext extends Subject, Examined {
  isElectrical: LineTest
  /** Null where the bearing is not known, or the record holds no band that could show it. */
  bearing: BearingSigns | null
  shaft: ShaftLines | null
  meshes: Mesh[]
}

export function examine(
  waveform: Waveform,
  rpm: number,
  { shaftRatio, faultOrders }: Mounting,
): Examined {
  const statedHz = (shaftRatio * rpm) / 60
  const spectra = spectraOf(waveform, statedHz, faultOrders)
  const refinedHz = refineSpeed(spectra, statedHz, faultOrders)
  const refined = refinedHz !== null && !isSideLobe(spectra.direct, refinedHz)
  return { spectra, shaftHz: refined ? refinedHz : statedHz, refined }
}

export function contextOf(subject: Subject, rpm: number): RecordContext {
  const { waveform, rms, mounting, limitMmPerS } = subject
  const { faultOrders } = mounting
  const examined = examine(waveform, rpm, mounting)
  const { spectra, shaftHz } = examined
  const rotation = rotationOf(shaftHz, mounting)
  const isElectrical = electricalLines(spectra, shaftHz, faultOrders)
  const setting = { ...rotation, unit: waveform.unit, rms, limitMmPerS }
  return {
    ...subject,
    ...examined,
    isElectrical,
    bearing:
      faultOrders && spectra.bands.length > 0
        ? blowsAmong(bearingSigns(spectra, faultOrders, rotation), isElectrical)
        : null,
    shaft: waveform.kind === 'sound' ? null : shaftLines(spectra.direct, setting),
    meshes: meshesOf(examined, mounting),
  }
}

/** What the rules cannot see in this record. */
export const blindSpots = (context: RecordContext) => [
  ...(context.refined ? [] : [LIMITS.speedUnseen]),
  ...bearingLimits(context),
  ...shaftLimits(context),
]

function bearingLimits({ spectra, waveform, shaftHz, mounting }: RecordContext): string[] {
  if (!mounting.faultOrders) return [LIMITS.noGeometry]
  if (spectra.bands.length === 0) return [LIMITS.noBand]
  const rotation = rotationOf(shaftHz, mounting)
  return [
    ...(waveform.rateHz < LOW_RATE_HZ ? [LIMITS.lowRate] : []),
    ...hiddenLines(mounting.faultOrders, rotation, spectra.direct.resolutionHz),
  ]
}

function shaftLimits({ waveform, limitMmPerS }: RecordContext): string[] {
  if (waveform.kind === 'sound') return [LIMITS.sound]
  if (!hasVelocity(waveform.unit)) return [LIMITS.noUnit]
  return limitMmPerS ? [] : [LIMITS.noClass]
}

function rotationOf(shaftHz: number, mounting: Mounting): Rotation {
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
