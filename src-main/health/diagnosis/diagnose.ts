import { findFlaw } from '../../signal/flaw.ts'
import { moments } from '../../signal/moments.ts'
import type { Diagnosis, MachineClass, Mounting, Waveform, ZoneLimits } from '../../vocabulary.ts'
import { zoneLimitsOf } from '../../vocabulary.ts'
import { electricalLines } from './electrical.ts'
import { growthOf } from './growth.ts'
import { FEWEST_TURNS, FLAW_LIMITS, LIMITS, tooShort, tooSlow } from './limits.ts'
import { SAME_SPEED } from './settings.ts'
import { analysedSeconds, spectraOf } from './spectra.ts'
import { isSideLobe, refineSpeed } from './speed.ts'
import { isOwnDamage, suspectBearing, suspectGears, suspectShaft, type Scene } from './suspect.ts'
import { byStrength, type Suspicion } from './suspicion.ts'
import { unnamedImpacts } from './unnamed-impacts.ts'
import { faintGrowth, isNamed, mayBeNamed, toFinding, withGrowth, type Weighed } from './weigh.ts'

/** The first four shaft harmonics must lie below half the rate. */
const FEWEST_SAMPLES_A_TURN = 10

/** Under this share of its baseline, a record is of a stop or of a sensor that has come off. */
const QUIET_SHARE = 0.1

/** One fault's lines leak into another's, so a second bearing fault must be this strong beside it. */
const RIVAL_SHARE = 0.6

/** The same sensor's record, in the same unit, from when the machine was known to be good. */
export interface Baseline {
  waveform: Waveform
  rpm: number
}

export interface DiagnoseOptions {
  /** The asset's speed. The mounting gives that of the sensor's own shaft from it. */
  rpm: number | null
  mounting: Mounting
  machineClass?: MachineClass | null
  /** The plant's own, in place of the class's. */
  zoneLimits?: ZoneLimits | null
  baseline?: Baseline | null
}

/** Names what is wrong from one record, by rules. With too little evidence it names nothing. */
export function diagnose(waveform: Waveform, options: DiagnoseOptions): Diagnosis {
  const { rpm, mounting, machineClass = null } = options
  const { rms } = moments(waveform.samples)
  const obstacle = obstacleTo(waveform, rms, options)
  if (obstacle || !rpm) return { rpm, findings: [], limits: [obstacle ?? LIMITS.noSpeed] }

  const limitMmPerS = zoneLimitsOf({ ...options, machineClass })?.limits[1] ?? null
  const examined = examine(waveform, rpm, mounting)
  const isElectrical = electricalLines(examined.spectra, examined.shaftHz, mounting.faultOrders)
  const scene = { ...examined, waveform, rms, mounting, limitMmPerS, isElectrical }
  const { baseline } = options
  const comparable = baseline && Math.abs(baseline.rpm / rpm - 1) <= SAME_SPEED ? baseline : null
  const weigh = weigher(scene, comparable)

  const [bearing, shaft] = [suspectBearing(scene), suspectShaft(scene)]
  const inBearing = weigh(bearing.suspicions)
  const ofBearing = inBearing
    .filter(isNamed)
    .filter(({ strength }, _, [first]) => strength >= RIVAL_SHARE * first.strength)
  const ofShaft = weigh(shaft.suspicions).filter(isNamed)
  const ofGears = weigh(suspectGears(scene))
    .filter(isNamed)
    .filter((gear) => isOwnDamage(gear, scene, { bearing: ofBearing, shaft: shaft.suspicions }))
  const named = [...ofBearing, ...ofShaft, ...ofGears]
  return {
    rpm: Math.round((6000 * scene.shaftHz) / mounting.shaftRatio) / 100,
    findings: named.map(toFinding).sort((one, other) => other.confidence - one.confidence),
    limits: [
      ...(named.length === 0 ? [...unnamedImpacts(scene), ...faintGrowth(inBearing)] : []),
      ...(scene.refined ? [] : [LIMITS.speedUnseen]),
      ...bearing.limits,
      ...shaft.limits,
      ...(baseline && !comparable ? [LIMITS.otherSpeed] : []),
    ],
  }
}

/** Why nothing at all can be concluded, or null. */
function obstacleTo(waveform: Waveform, rms: number, options: DiagnoseOptions): string | null {
  const { kind, samples, rateHz } = waveform
  const { rpm, mounting, baseline } = options
  if (kind !== 'vibration' && kind !== 'sound') return LIMITS.kind
  if (rpm === 0) return LIMITS.stopped
  const flaw = findFlaw(samples, rms)
  if (flaw) return FLAW_LIMITS[flaw]
  if (rpm === null) return LIMITS.noSpeed

  if (baseline) {
    const slowdown = Math.min(1, rpm / baseline.rpm) ** 2
    if (rms < QUIET_SHARE * slowdown * moments(baseline.waveform.samples).rms) return LIMITS.quiet
  }
  const shaftHz = (mounting.shaftRatio * rpm) / 60
  if (rateHz < FEWEST_SAMPLES_A_TURN * shaftHz) return tooSlow(rateHz)
  const seconds = analysedSeconds(waveform, shaftHz)
  return seconds * shaftHz < FEWEST_TURNS ? tooShort(seconds, shaftHz) : null
}

function examine(waveform: Waveform, rpm: number, { shaftRatio, faultOrders }: Mounting) {
  const statedHz = (shaftRatio * rpm) / 60
  const spectra = spectraOf(waveform, statedHz, faultOrders)
  const refinedHz = refineSpeed(spectra, statedHz, faultOrders)
  const refined = refinedHz !== null && !isSideLobe(spectra.direct, refinedHz)
  return { spectra, shaftHz: refined ? refinedHz : statedHz, refined }
}

/** Weighs suspicions by their growth. The baseline is examined only once one needs it. */
function weigher(scene: Scene, baseline: Baseline | null) {
  let before: ReturnType<typeof examine> | undefined
  function growth(suspicion: Suspicion): number | null {
    if (!baseline || !mayBeNamed(suspicion)) return null
    before ??= examine(baseline.waveform, baseline.rpm, scene.mounting)
    return growthOf(suspicion, scene, before)
  }
  return (suspicions: Suspicion[]): Weighed[] =>
    suspicions.map((suspicion) => withGrowth(suspicion, growth(suspicion))).sort(byStrength)
}
