import { findFlaw } from '../../signal/flaw.ts'
import { moments } from '../../signal/moments.ts'
import type { Diagnosis, MachineClass, Mounting, Waveform, ZoneLimits } from '../../vocabulary.ts'
import { zoneLimitsOf } from '../../vocabulary.ts'
import { RULES } from '../rules/all.ts'
import type { RuleContext } from '../rules/rule.ts'
import { byStrength, type Candidate } from './candidate.ts'
import { blindSpots, contextOf, examine, type RecordContext } from './context.ts'
import { isBearingFault } from './families.ts'
import { growthOf } from './growth.ts'
import { impactsWithoutRules, unnamedImpacts } from './impacts.ts'
import { FEWEST_TURNS, FLAW_LIMITS, LIMITS, tooShort, tooSlow } from './limits.ts'
import { SAME_SPEED } from './settings.ts'
import { analysedSeconds, type Examined } from './spectra.ts'
import { faintGrowth, isNamed, mayBeNamed, toFinding, withGrowth, type Weighed } from './weigh.ts'

/** The first four shaft harmonics must lie below half the rate. */
const FEWEST_SAMPLES_A_TURN = 10

/** Under this share of its baseline, a record is of a stop or of a sensor that has come off. */
const QUIET_SHARE = 0.1

/** One fault's lines leak into another's, so a second bearing fault must be this strong beside it. */
const RIVAL_SHARE = 0.6

/** The same sensor's record, in the same unit, from when the machine was known to be good. */
export interface HealthyRecord {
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
  baseline?: HealthyRecord | null
}

/** Names what is wrong from one record, by rules. With too little evidence it names nothing. */
export function diagnose(waveform: Waveform, options: DiagnoseOptions): Diagnosis {
  const { rpm, mounting, machineClass = null, baseline } = options
  const { rms } = moments(waveform.samples)
  const unreadable = whyUnreadable(waveform, rms, options)
  if (unreadable) return { rpm, findings: [], impacts: null, limits: [unreadable] }

  const shaftHz = rpm && (mounting.shaftRatio * rpm) / 60
  const obstacle = shaftHz ? obstacleToRules(waveform, shaftHz) : LIMITS.noSpeed
  if (obstacle || !rpm) {
    const { impacts, notes } = impactsWithoutRules(waveform)
    return { rpm, findings: [], impacts, limits: [...notes, obstacle!] }
  }

  const limitMmPerS = zoneLimitsOf({ ...options, machineClass })?.limits[1] ?? null
  const context = contextOf({ waveform, rms, mounting, limitMmPerS }, rpm)
  const comparable = baseline && Math.abs(baseline.rpm / rpm - 1) <= SAME_SPEED ? baseline : null
  const weighed = applyRules(context, comparable).sort(byStrength)
  const inBearing = weighed.filter(isBearingFault)
  const findings = [
    ...inBearing.filter(({ strength }) => strength >= RIVAL_SHARE * inBearing[0].strength),
    ...weighed.filter((one) => !isBearingFault(one)),
  ]
    .filter(isNamed)
    .map(toFinding)
    .sort((one, other) => other.confidence - one.confidence)
  const { impacts, notes } = unnamedImpacts(context, findings)
  return {
    rpm: Math.round((6000 * context.shaftHz) / mounting.shaftRatio) / 100,
    findings,
    impacts,
    limits: [
      ...notes,
      ...(findings.length === 0 ? faintGrowth(inBearing) : []),
      ...blindSpots(context),
      ...(baseline && !comparable ? [LIMITS.otherSpeed] : []),
    ],
  }
}

/** Why nothing at all can be concluded, or null. */
function whyUnreadable(
  { kind, samples }: Waveform,
  rms: number,
  { rpm, baseline }: DiagnoseOptions,
): string | null {
  if (kind !== 'vibration' && kind !== 'sound') return LIMITS.kind
  if (rpm === 0) return LIMITS.stopped
  const flaw = findFlaw(samples, rms)
  if (flaw) return FLAW_LIMITS[flaw]
  if (!baseline || rpm === null) return null
  const slowdown = Math.min(1, rpm / baseline.rpm) ** 2
  return rms < QUIET_SHARE * slowdown * moments(baseline.waveform.samples).rms ? LIMITS.quiet : null
}

function obstacleToRules(waveform: Waveform, shaftHz: number): string | null {
  if (waveform.rateHz < FEWEST_SAMPLES_A_TURN * shaftHz) return tooSlow(waveform.rateHz)
  const seconds = analysedSeconds(waveform, shaftHz)
  return seconds * shaftHz < FEWEST_TURNS ? tooShort(seconds, shaftHz) : null
}

/** Each rule's candidate, weighed by its growth. The baseline is examined only once one needs it. */
function applyRules(context: RecordContext, baseline: HealthyRecord | null): Weighed[] {
  let before: Examined | undefined
  function growth(candidate: Candidate): number | null {
    if (!baseline || !mayBeNamed(candidate)) return null
    before ??= examine(baseline.waveform, baseline.rpm, context.mounting)
    return growthOf(candidate, context, before)
  }

  const earlier: RuleContext['earlier'] = []
  return RULES.flatMap(({ fault, action, detect }) => {
    const candidate = detect({ ...context, earlier })
    if (!candidate) return []
    const weighed = withGrowth({ ...candidate, fault, action }, growth(candidate))
    earlier.push({ fault, strength: candidate.strength, named: isNamed(weighed) })
    return weighed
  })
}
