import type { Level, Operation } from '../vocabulary.ts'
import {
  isMechanical,
  levelOfAsset,
  troublesOf,
  watchedOf,
  type AssetState,
} from './asset-state.ts'
import { followCases } from './case.ts'
import { gradeSensor, prepare, stateOf, type GradedReading, type Prepared } from './grade-sensor.ts'
import { plainSign } from './grade.ts'
import { followEvents } from './maintenance.ts'
import * as operating from './operation.ts'
import { hold, newHeld, type Step } from './persistence.ts'
import { labelledHealth, visitFor, type Premises, type Visit } from './reading.ts'
import { isSilent, noteProblem } from './sensor-problem.ts'
import { SPARSE_MS } from './pace.ts'
import {
  hasHealthyBaseline,
  isUnconfirmed,
  newSensorState,
  release,
  startBaselineAfresh,
} from './sensor-state.ts'

export interface GradedVisit {
  operation: Operation
  /** All the measurements before it were of a stop. */
  startsUp: boolean
  /** The verdict as it then stood. */
  level: Level | null
  /** What this measurement says by itself. */
  grade: Level | null
  readings: GradedReading[]
}

/** Moves an asset's state on by its next measurement in time order. */
export function gradeVisit(asset: AssetState, visit: Visit, premises: Premises): GradedVisit {
  followEvents(asset, visit, premises)
  const prepareAll = () =>
    visit.readings.map((reading) => prepare(asset, reading, visitFor(reading, visit), premises))
  const compared = prepareAll()
  const witnesses = witnessesAmong(compared)
  const { operation, startsUp } = settleOperation(asset, witnesses, visit)
  // A start-up has dropped the baselines that the readings were compared with.
  const all = startsUp ? prepareAll() : compared
  const isRunning = operating.isRunning(operation)

  const releasesAll = visit.id === asset.pickedFrom || (visit.label === 0 && isRunning)
  const isRepaired = Object.values(asset.sensors).some((state) => state.awaitsRepairCheck)
  if (releasesAll) releaseAbsent(asset, visit)
  const readings = all.map((one) => {
    const witness =
      isRunning && !startsUp && witnesses.find(({ reading }) => reading === one.reading)
    const own = visitFor(one.reading, visit)
    const lull = witness ? operating.lullOf(witness, own) : null
    return gradeSensor(one, { visit: own, operation, lull }, premises)
  })

  followOverRanges(asset, visit, isRunning)
  const watched = watchedOf(asset, premises)
  const mark = { id: visit.id, time: visit.time, spaced: visit.spaced }
  let grade: Level | null = null
  if (isRunning) {
    for (const { sensor, state } of watched) {
      if (sensor.kind === 'thermal' || !isSilent(state, visit.time)) continue
      noteProblem(state, 'silent', { time: visit.time, isAlone: true }, premises.alarmLimits)
    }
    const isAlone = all.every(({ pace }) => pace.isAlone)
    grade = followOpinion(asset, visit, gradeOf(readings, all), isAlone, premises)
    if (witnesses.length > 0 || !watched.some(({ sensor }) => isMechanical(sensor))) {
      asset.lastRunning = { ...mark, grade, isAfterRepair: true }
      asset.condition = visit.condition ?? visit.predictedCondition
    }
  }
  asset.measurements++
  asset.last = mark
  followCases(asset.cases, troublesOf(asset, watched), visit, isRepaired)
  return { operation, startsUp, level: levelOfAsset(asset, watched), grade, readings }
}

function followOverRanges(asset: AssetState, visit: Visit, isRunning: boolean): void {
  const isVouched = visit.label === 0
  const settled = isVouched
    ? Object.values(asset.sensors)
    : visit.readings.flatMap((reading) => (isRunning ? stateOf(asset, reading) : []))
  for (const state of settled) if (state.isOverRange) delete state.isOverRange
  if (isVouched) return
  for (const id of visit.overRangeIds ?? [])
    (asset.sensors[id] ??= newSensorState()).isOverRange = true
}

/** The readings that tell whether the machine runs. A microphone also hears its neighbours. */
function witnessesAmong(all: Prepared[]): operating.Witness[] {
  const live = all.filter(({ sensor, reading }) => isMechanical(sensor) && reading.flaw !== 'flat')
  const fixed = live.filter(({ sensor }) => sensor.kind !== 'sound')
  return (fixed.length > 0 ? fixed : live).map(({ reading, compared, state, pace }) => ({
    reading,
    compared,
    isUnrepaired: state.held.level > 0 && !state.isMaintained && hasHealthyBaseline(state),
    isUnconfirmed: isUnconfirmed(state, pace),
    lastScore: state.latest?.score ?? 1,
    restsBelow: state.restsBelow,
    unitBefore: state.latest?.givenUnit ?? null,
  }))
}

/** Where the machine proves to have stood until now, what was learned of it is dropped. */
function settleOperation(asset: AssetState, witnesses: operating.Witness[], visit: Visit) {
  const hasStoppedAgain = operating.stopsAndStarts(asset.operation, witnesses)
  const found = hasStoppedAgain
    ? { operation: 'stopped' as const, startsUp: true }
    : operating.operationOf(asset.operation, witnesses, visit)
  if (hasStoppedAgain) {
    for (const witness of witnesses) {
      stateOf(asset, witness.reading).restsBelow = 3 * operating.amplitudeOf(witness)
    }
  }
  operating.noteOperation(asset.operation, found.operation, witnesses, visit)
  if (!found.startsUp) return found

  Object.assign(asset.operation, { hasTurned: true, beganStopped: true, unclear: 0 })
  for (const state of Object.values(asset.sensors)) {
    startBaselineAfresh(state)
    state.history = newSensorState().history
    state.readingsBeforeRepair = state.readings
  }
  return found
}

/**
 * The engineer's word on the machine also settles the sensors that did not report with it, unless
 * they work and were read on the same round.
 */
function releaseAbsent(asset: AssetState, visit: Visit): void {
  const seen = visit.readings.filter(({ isUnseen }) => !isUnseen)
  asset.vouchedAt = Math.max(0, ...seen.map(({ time }) => time ?? 0))
  for (const [id, state] of Object.entries(asset.sensors)) {
    const own = visit.readings.find(({ sensorId }) => sensorId === Number(id))
    const isRecent = (visit.time ?? Infinity) - (state.rhythm.time ?? -Infinity) < SPARSE_MS
    if (visit.id === asset.pickedFrom) release(state)
    else if (own?.isUnseen) continue
    else if (state.problem || (own ? own.flaw : !isRecent)) release(state)
    else if (own) state.wear = null
  }
}

/** The worst of the readings' own levels. A cool probe does not speak for a vibrating machine. */
function gradeOf(readings: GradedReading[], all: Prepared[]): Level | null {
  const isListened = all.some(({ sensor }) => isMechanical(sensor))
  let worst: Level | null = null
  for (const [at, { grade }] of readings.entries()) {
    const counts = grade || (grade === 0 && (!isListened || isMechanical(all[at].sensor)))
    if (counts && grade > (worst ?? -1)) worst = grade
  }
  return worst
}

/** Holds what a label or the model says like any sensor's level. Gives the measurement's own level. */
function followOpinion(
  { opinion, lastRunning }: AssetState,
  visit: Visit,
  measured: Level | null,
  isAlone: boolean,
  { alarmLimits }: Premises,
): Level | null {
  const { label, answer } = visit
  const sign =
    label !== null
      ? plainSign('label', label)
      : answer && plainSign('model', answer.level, answer.confidence)
  // With nothing said, it falls only as far as the sensors show.
  const level = sign?.level ?? (measured === null ? null : Math.min(opinion.held.level, measured))
  if (level === null || (!sign && !opinion.sign)) return measured
  opinion.isEarlier = !sign
  if (label !== null || lastRunning?.isAfterRepair === false) opinion.held = newHeld()
  const step = {
    level,
    eased: level,
    time: visit.time,
    isAlone: isAlone || label !== null,
    floor: 0,
  }
  hold(opinion.held, step as Step, alarmLimits)
  if (opinion.held.level === 0) opinion.sign = sign && plainSign(sign.source, 0, sign.value)
  else if (sign && sign.level >= opinion.held.level) opinion.sign = sign
  if (labelledHealth(visit) === 'unwell' && label === null && !measured) return sign?.level || null
  return sign ? (Math.max(sign.level, measured ?? 0) as Level) : measured
}
