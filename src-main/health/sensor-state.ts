import {
  type Finding,
  type IndicatorValues,
  type Level,
  type SensorProblem,
  type Unit,
} from '../vocabulary.ts'
import { newBaseline, type Baseline } from './baseline.ts'
import type { Comparison } from './compare.ts'
import {
  isBearingFault,
  isOfWear,
  isOverSteadyLimit,
  isWorse,
  needsSecondLook,
  worstLevel,
  type Grade,
  type Sign,
} from './grade.ts'
import { isBroad } from './limits.ts'
import type { Pace, Rhythm } from './pace.ts'
import { hold, newHeld, recentOf, type Held } from './persistence.ts'
import type { Duty, Inspection, Premises, SensorReading, Visit } from './reading.ts'
import type { TwinStanding } from './twins.ts'

/** All that is remembered of one sensor's readings. It is plain data, of bounded size. */
export interface SensorState {
  /** How many readings there have been, and how many before the last repair or the first start. */
  readings: number
  readingsBeforeRepair: number
  latest: {
    number: number
    measurementId: number
    score: number | null
    velocity: number | null
    givenUnit: Unit | null
    /** How high its record reaches, and whether the record before reached to another frequency. */
    maxHz: number | null
    isResampled: boolean
    /** The signs that its label has lowered, as they were measured. */
    aboveLabel: Sign[]
  } | null
  rhythm: Rhythm

  baseline: Baseline
  /** `limit` and `label`: it was taken from a machine that was already bad. */
  origin: 'first' | 'picked' | 'limit' | 'label'
  /** The engineer has called one of its readings healthy. */
  isVouched: boolean
  /** Null where its own history has taken over, or it has no twins. */
  twins: TwinStanding | null
  /** How many readings on separate occasions it has, and when the first was taken. */
  history: { count: number; since: number | null; firstC: number | null; isEnough: boolean }
  /** How far the baseline has followed a machine that was warming up, on its own scale. */
  warmedBy: number
  /** On the baseline's scale, latest first. */
  earlierRises: IndicatorValues[]
  /** The engineer has called a reading with these findings normal. */
  dismissed: string[]
  /** It reads under this when the machine stands, where only stopping again has shown that. */
  restsBelow: number | null
  /** What its last reading stated, where that speed was not believed. */
  doubtedSpeed: Duty | null

  held: Held
  /** The worst of each source, and each of a camera's: of the latest reading, or of the last that bore the level out. */
  signs: Sign[]
  findings: Finding[]
  /** The measurement whose record gave those findings. */
  findingsFrom: number | null
  /** The signs' reading's largest broad rise, on the baseline's scale: it is greatest nearest the damage. */
  excess: number | null
  /** How much lasting wear has shown: from 1 on, the level outlasts a quieter spell. */
  wear: { amount: number; level: Level; longestCalm: number; calm: number; isNamed: boolean } | null
  isQuieter: boolean
  /** Counts the raised readings that led to no level, and fades. */
  spikes: number
  /** How many readings in a row have held a transient. */
  transients: number
  /** The one raised reading may be a badly seated sensor, or chance. */
  isDoubtful: boolean
  awaitsRepairCheck: boolean
  /** Work has been recorded since its last reading that was raised. */
  isMaintained: boolean

  inspection: {
    result: Inspection
    measurementId: number
    time: number | null
    age: number
    seen: number[]
  } | null
  problem: { kind: SensorProblem; held: Held } | null
  /** Its meter was over its range, and has not read the running machine since. */
  isOverRange?: true
  /** An overall value that has not changed. */
  unchanged: { value: number; count: number; since: number | null } | null
}

export const newSensorState = (): SensorState => ({
  readings: 0,
  readingsBeforeRepair: 0,
  latest: null,
  rhythm: { time: null, gapMs: null, longestGapMs: 0, retakes: 0 },
  baseline: newBaseline(),
  origin: 'first',
  isVouched: false,
  twins: null,
  history: { count: 0, since: null, firstC: null, isEnough: false },
  warmedBy: 0,
  earlierRises: [],
  dismissed: [],
  restsBelow: null,
  doubtedSpeed: null,
  held: newHeld(),
  signs: [],
  findings: [],
  findingsFrom: null,
  excess: null,
  wear: null,
  isQuieter: false,
  spikes: 0,
  transients: 0,
  isDoubtful: false,
  awaitsRepairCheck: false,
  isMaintained: false,
  inspection: null,
  problem: null,
  unchanged: null,
})

/** Its baseline has yet to be borne out by a second visit. */
export const isUnconfirmed = ({ history }: SensorState, { isAlone }: Pace) =>
  isAlone && !history.isEnough

export const hasHealthyBaseline = ({ origin }: SensorState) =>
  origin === 'first' || origin === 'picked'

/** Its own readings, or its twins', show what it should read. */
export const isComparable = ({ history, twins }: SensorState) =>
  history.isEnough || twins?.kind === 'alike'

/** Null while nothing shows that the sensor's place is healthy. */
export function levelOfSensor(state: SensorState): Level | null {
  if (state.held.level > 0) return state.held.level
  return isComparable(state) && hasHealthyBaseline(state) && !state.problem?.held.level ? 0 : null
}

export function startBaselineAfresh(state: SensorState): void {
  state.baseline = newBaseline()
  state.origin = 'first'
  state.isVouched = false
  state.earlierRises = []
}

/** Forgets what the sensor has shown so far, as someone has said that it no longer holds. */
export function release(state: SensorState): void {
  state.held = newHeld()
  state.wear = null
  state.signs = []
  state.findings = []
  state.isQuieter = state.isDoubtful = state.awaitsRepairCheck = false
}

export interface Judged {
  reading: SensorReading
  visit: Visit
  pace: Pace
  compared: Comparison[]
  grade: Grade
  isNewDuty: boolean
  earlierRises: IndicatorValues[]
  /** The grade's signs, after labels and models have had their say. */
  signs: Sign[]
}

/** An absolute limit does not wait this long for a second reading. */
const LONG_WAIT_MS = 2 * 3_600_000

const SPIKE_FADING = 1 - 1 / 30

/** Moves a sensor's level on by one reading of the running machine. */
export function advance(state: SensorState, judged: Judged, premises: Premises): void {
  const { reading, visit, pace, grade } = judged
  const wasRepaired = state.awaitsRepairCheck
  if (wasRepaired || visit.label !== null) release(state)
  const wasRaised = state.held.level > 0 || (state.held.recent[0]?.level ?? 0) > 0 || wasRepaired
  const isDoubtful = pace.isPortable && !wasRaised && needsSecondLook(grade, reading)
  // A mere rise stops a machine only once it has lasted.
  const mustLast = !pace.isAlone && recentOf(state.held, reading.time).length > 0
  const highest = isDoubtful ? 1 : wasRaised || mustLast ? 3 : 2
  const signs = judged.signs.map((sign) =>
    sign.source === 'rise' && sign.level > highest ? capped(sign, highest) : sign,
  )
  const level = worstLevel(signs)

  const floor = followWear(state, { ...judged, signs }, isDoubtful)
  const isUrgent =
    (pace.gapMs ?? 0) >= LONG_WAIT_MS &&
    signs.some((sign) => sign.level === level && isOverSteadyLimit(sign))
  // No reading will follow to bear it out. A calmer retake, though, clears nothing by itself.
  const isWorseRetake = pace.isRetake && level > Math.max(1, state.held.level)
  const isAlone = pace.isAlone || wasRepaired || visit.label !== null || isUrgent || isWorseRetake
  const step = { level, eased: worstLevel(signs, 'eased'), time: reading.time, isAlone, floor }
  hold(state.held, step, premises.alarmLimits)
  state.isDoubtful = isDoubtful
  if (level > 0) state.isMaintained = false
  state.spikes =
    SPIKE_FADING * state.spikes + Number(level > state.held.level || reading.hasTransient)
  state.isQuieter = level < floor && state.held.level === floor
  if (state.held.level === 0) state.findings = []
  if (level >= state.held.level || state.held.level === 0) {
    state.signs = worstOfEachSource(signs)
    state.excess = excessOf(judged)
    if (state.held.level > 0 && !isDoubtful && grade.findings.length > 0) {
      state.findings = grade.findings
      state.findingsFrom = state.inspection!.measurementId
    }
  }
  state.earlierRises = pace.isPortable ? [risesOf(judged), ...state.earlierRises.slice(0, 1)] : []
}

export const capped = (sign: Sign, highest: Level): Sign => ({
  ...sign,
  level: Math.min(sign.level, highest) as Level,
  eased: Math.min(sign.eased, highest) as Level,
})

function worstOfEachSource(signs: Sign[]): Sign[] {
  const worst: Sign[] = []
  for (const sign of signs) {
    const at = worst.findIndex(
      ({ source, indicator }) =>
        source === sign.source && (!sign.heat || indicator === sign.indicator),
    )
    if (at < 0) worst.push(sign)
    else if (isWorse(sign, worst[at])) worst[at] = sign
  }
  return worst
}

function excessOf({ compared, signs }: Judged): number | null {
  let excess: number | null = null
  for (const { source, level, value, baseline } of signs) {
    if (source === 'twins' && level > 0)
      excess = Math.max(excess ?? 0, Math.log(value! / baseline!))
  }
  for (const { indicator, value, reference } of compared) {
    if (reference !== null && isBroad(indicator)) excess = Math.max(excess ?? 0, value - reference)
  }
  return excess
}

const risesOf = ({ compared }: Judged): IndicatorValues =>
  Object.fromEntries(
    compared.flatMap(({ indicator, value, reference }) =>
      reference !== null && value > reference ? [[indicator, value - reference]] : [],
    ),
  )

/**
 * Wear has lasted after two visits, or after 16 mild readings or 8 moderate ones of a recording. It
 * is forgotten after a calm twice as many visits or four times as many readings long, unless a
 * defect was named: that does not heal. Nor does a part that ran far hotter than its like parts.
 */
const WEAR = { ofVisit: 1 / 2, ofLevel: 1 / 16, calmVisits: 2, calmReadings: 4 }

/** Gives the level that a quieter spell may not take the sensor below. */
function followWear(state: SensorState, judged: Judged, isDoubtful: boolean): Level {
  const { signs, reading, grade, pace } = judged
  const isNamed =
    signs.some(({ indicator, level }) => indicator === 'over-like' && level > 1) ||
    (signs.some(({ source, level }) => source === 'finding' && level > 0) &&
      (grade.findings.length === 0 || grade.findings.some(isBearingFault)))
  const isWorn = !isDoubtful && (isNamed || signs.some((sign) => isOfWear(sign, reading)))
  if (isWorn) {
    const wear = (state.wear ??= { amount: 0, level: 0, longestCalm: 0, calm: 0, isNamed: false })
    const level = worstLevel(signs)
    const reached = pace.isAlone ? level : Math.min(level, state.held.level)
    // This visit bears out the one before, which was in doubt.
    const visits = state.isDoubtful ? 2 : 1
    wear.amount += pace.isPortable ? visits * WEAR.ofVisit : WEAR.ofLevel * level
    wear.level = Math.min(2, Math.max(wear.level, reached)) as Level
    wear.isNamed ||= isNamed && (pace.isPortable || state.held.confirmed > 0)
    wear.longestCalm += pace.isPortable ? visits * WEAR.calmVisits : WEAR.calmReadings
    wear.calm = 0
  } else if (state.wear && !state.wear.isNamed) {
    const { amount, longestCalm } = state.wear
    const calm = ++state.wear.calm
    if (calm > (amount < 1 ? 2 : longestCalm)) state.wear = null
  }
  return state.wear && (state.wear.isNamed || state.wear.amount >= 1) ? state.wear.level : 0
}
