import {
  INDICATORS,
  isAfter,
  type IndicatorGrade,
  type Level,
  type Operation,
  type SensorProblem,
} from '../vocabulary.ts'
import {
  isMechanical,
  levelOfAsset,
  troublesOf,
  watchedOf,
  type AssetState,
} from './asset-state.ts'
import { followCases } from './case.ts'
import { compare } from './compare.ts'
import { gradeReading, isAbsolute, plainSign, worstLevel, type Sign } from './grade.ts'
import { baselineIdOf, inspect, namesOf, without } from './inspection.ts'
import { complete, isNewDuty, isWarmingUp, learn, remember } from './learn.ts'
import { hold, newHeld } from './persistence.ts'
import {
  labelledHealth,
  type Duty,
  type Premises,
  type SensorReading,
  type SensorSetUp,
  type Visit,
} from './reading.ts'
import { isSilent, isStuck, noteProblem } from './sensor-problem.ts'
import {
  advance,
  capped,
  keepPace,
  levelOfSensor,
  newSensorState,
  paceOf,
  release,
  startBaselineAfresh,
  type SensorState,
} from './sensor-state.ts'
import * as operating from './operation.ts'

export interface GradedReading {
  sensorId: number
  /** Counts the sensor's readings from 1. */
  number: number
  time: number | null
  duty: Duty
  /** The machine was running and the sensor worked, and the baseline took the reading in. */
  isJudged: boolean
  isBaseline: boolean
  /** The sensor's level after it, and the reading's own. */
  level: Level | null
  grade: Level | null
  score: number | null
  /** The level that absolute limits alone give. */
  limitLevel: Level
  problem: SensorProblem | null
  baselineId: number | null
  indicators: IndicatorGrade[]
}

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

/** The other probes are measured against one of this name. */
const ROOM = /^(ambient|room)$/i

/** Moves an asset's state on by its next measurement in time order. */
export function gradeVisit(asset: AssetState, visit: Visit, premises: Premises): GradedVisit {
  followEvents(asset, visit, premises)
  const all = visit.readings.map((reading) => prepare(asset, reading, visit, premises))
  const witnesses = witnessesAmong(all)
  const { operation, startsUp } = settleOperation(asset, witnesses, all, visit)
  const isRunning = operation === 'running' || operation === 'unclear'

  const releasesAll = visit.id === asset.pickedFrom || (visit.label === 0 && isRunning)
  const isRepaired = Object.values(asset.sensors).some((state) => state.awaitsRepairCheck)
  if (releasesAll) releaseAbsent(asset, visit)
  const readings = all.map((one) => {
    const witness =
      isRunning && !startsUp && witnesses.find(({ reading }) => reading === one.reading)
    return gradeOne(
      one,
      { visit, operation, lull: witness ? operating.lullOf(witness, visit) : null },
      premises,
    )
  })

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

/** The work that may cure something, so that a quieter machine is then believed. */
const CURES = new Set(['repair', 'lubrication', 'adjustment'])

/** Takes in the maintenance that was done before this measurement, or with null all of it. */
export function followEvents(asset: AssetState, visit: Visit | null, premises: Premises): void {
  const done = premises.events.filter((event) => !visit || isAfter(visit, event))
  const jobs = done.filter(({ kind }) => CURES.has(kind)).length
  const repairs = done.filter(({ kind }) => kind === 'repair').length
  const isRepaired = repairs > asset.repairs
  if (jobs > asset.jobs) {
    asset.jobs = jobs
    for (const state of Object.values(asset.sensors)) {
      state.wear = null
      state.inspection = null
      if (!isRepaired) continue
      state.awaitsRepairCheck = true
      state.readingsBeforeRepair = state.readings
      if (state.origin === 'limit' || state.origin === 'label') startBaselineAfresh(state)
    }
  }
  if (isRepaired) {
    asset.repairs = repairs
    if (asset.lastRunning) asset.lastRunning.isAfterRepair = false
  }
  if (visit && (isRepaired || asset.measurements === 0)) takePickedBaseline(asset, premises)
}

function takePickedBaseline(asset: AssetState, premises: Premises): void {
  const picked = new Set<SensorState>()
  const visits = premises.pickedBaseline(asset.repairs)
  for (const visit of visits.filter(({ measuredSpeed }) => measuredSpeed !== 0)) {
    for (const reading of visit.readings.filter(({ flaw }) => !flaw)) {
      const state = stateOf(asset, reading)
      if (!picked.has(state)) startBaselineAfresh(state)
      picked.add(state)
      const { compared } = prepare(asset, reading, visit, premises)
      const seconds = reading.span?.seconds ?? null
      const how = { gapMs: null, isPortable: false, isTrusted: true, isPicked: true }
      learn(state.baseline, reading, compared, { ...how, measurementId: visit.id, seconds })
      state.origin = 'picked'
    }
  }
  for (const state of picked) {
    complete(state.baseline)
    state.history.isEnough = true
  }
  asset.pickedFrom = visits[0]?.id ?? null
  asset.operation.hasTurned ||= picked.size > 0
}

const stateOf = (asset: AssetState, { sensorId }: SensorReading) =>
  (asset.sensors[sensorId] ??= newSensorState())

type Prepared = ReturnType<typeof prepare>

function prepare(asset: AssetState, reading: SensorReading, visit: Visit, premises: Premises) {
  const sensor = premises.sensors.get(reading.sensorId)!
  const state = stateOf(asset, reading)
  const isRoom = ({ sensorId }: SensorReading) => ROOM.test(premises.sensors.get(sensorId)!.name)
  if (sensor.kind === 'temperature') {
    asset.roomC = visit.readings.find(isRoom)?.indicators.temperature ?? asset.roomC
    if (isWarmingUp(state, reading)) startBaselineAfresh(state)
  }
  const pace = paceOf(state, reading, visit)
  // Before the room's first reading it is taken to be at a usual temperature.
  const setting = {
    isFrame: sensor.kind === 'thermal',
    isPortable: pace.isPortable,
    roomC: (asset.roomC ?? 20) - 20,
  }
  const compareNow = () => compare(state.baseline, reading, setting)

  return { reading, sensor, state, pace, compared: compareNow(), compareNow }
}

/** The readings that tell whether the machine runs. A microphone also hears its neighbours. */
function witnessesAmong(all: Prepared[]): operating.Witness[] {
  const live = all.filter(({ sensor, reading }) => isMechanical(sensor) && reading.flaw !== 'flat')
  const fixed = live.filter(({ sensor }) => sensor.kind !== 'sound')
  return (fixed.length > 0 ? fixed : live).map(({ reading, compared, state }) => ({
    reading,
    compared,
    lastScore: state.latest?.score ?? 1,
    restsBelow: state.restsBelow,
  }))
}

/** Where the machine proves to have stood until now, what was learned of it is dropped. */
function settleOperation(
  asset: AssetState,
  witnesses: operating.Witness[],
  all: Prepared[],
  visit: Visit,
) {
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
  }
  for (const one of all) one.compared = one.compareNow()
  return found
}

/** The engineer's word on the machine also settles the sensors that did not report with it. */
function releaseAbsent(asset: AssetState, visit: Visit): void {
  for (const [id, state] of Object.entries(asset.sensors)) {
    const isLive = visit.readings.some(({ sensorId, flaw }) => sensorId === Number(id) && !flaw)
    if (visit.id === asset.pickedFrom || !isLive || state.problem) release(state)
    else state.wear = null
  }
}

function gradeOne(
  { reading, sensor, state, pace, compared }: Prepared,
  { visit, operation, lull }: { visit: Visit; operation: Operation; lull: operating.Lull },
  premises: Premises,
): GradedReading {
  const isRunning = operation === 'running' || operation === 'unclear'
  const stuck = isStuck(state, reading, !isRunning) ? 'stuck' : null
  const problem = isRunning ? (reading.flaw ?? stuck ?? (lull === 'quiet' ? lull : null)) : stuck
  keepPace(state, reading, pace)
  if (isRunning || problem || state.problem?.kind === 'silent') {
    noteProblem(state, problem, { time: reading.time, isAlone: pace.isAlone }, premises.alarmLimits)
  }
  const graded: GradedReading = {
    sensorId: sensor.id,
    number: state.readings,
    time: reading.time,
    duty: reading.duty,
    isJudged: false,
    isBaseline: false,
    level: levelOfSensor(state),
    grade: null,
    score: null,
    limitLevel: 0,
    problem,
    baselineId: reading.inspect && baselineIdOf(state, reading),
    indicators: [],
  }
  if (!isRunning || lull || (problem && problem !== 'clipped')) return unjudged(graded, reading)

  const found = problem ? null : inspect(state, reading, pace)
  if (found && visit.label === 0)
    state.dismissed = [...new Set([...state.dismissed, ...namesOf(found)])]
  const isRoom = sensor.kind === 'temperature' && ROOM.test(sensor.name)
  const isNew = isNewDuty(state, { reading, pace })
  const hasNoBaseline = operation === 'unclear' || isRoom
  const situation = {
    sensor,
    baseline: state.baseline,
    earlierRises: state.earlierRises,
    inspection: found && state.held.level === 0 ? without(found, state.dismissed) : found,
    isPortable: pace.isPortable,
    isNewDuty: isNew,
    seconds: reading.span?.seconds ?? null,
  }
  const grade = gradeReading(reading, hasNoBaseline ? [] : compared, situation, premises)
  const signs = outranked(grade.signs, sensor, visit, premises)
  // A clipped record can prove a rise, and a camera that was knocked aside a limit, but no calm.
  const isPartial = problem !== null || (sensor.kind === 'thermal' && !found?.warming)
  if (sensor.kind === 'thermal') state.history.isEnough = !isPartial
  const level = worstLevel(signs)
  const judged = { reading, visit, pace, compared, grade, signs }
  const wasRepaired = state.awaitsRepairCheck
  if (
    !isPartial ||
    level >= Math.max(1, state.held.level) ||
    (worstLevel(state.signs.filter(isAbsolute)) === state.held.level && !problem)
  ) {
    advance(state, judged, premises)
  }
  if (!isPartial && !isRoom && operation === 'running' && sensor.kind !== 'thermal') {
    graded.isBaseline = remember(state, judged, wasRepaired)
  }
  const score = problem && level === 0 ? null : (grade.score ?? firstScore(state, operation))
  const velocity = reading.indicators.velocity ?? null
  state.latest = { number: graded.number, measurementId: visit.id, score, velocity }
  graded.isJudged = true
  graded.level = levelOfSensor(state)
  graded.grade = level > 0 ? level : isPartial || !state.history.isEnough ? null : graded.level && 0
  graded.score = score
  graded.limitLevel = worstLevel(grade.signs.filter(isAbsolute))
  graded.indicators = grade.indicators
  return graded
}

/** A reading that begins a baseline is, for clustering, that baseline. */
const firstScore = ({ baseline }: SensorState, operation: Operation) =>
  operation === 'running' && baseline.count > 0 ? 1 : null

function unjudged(graded: GradedReading, { indicators }: SensorReading): GradedReading {
  graded.indicators = Object.entries(indicators).map(([indicator, value]) => ({
    indicator: indicator as IndicatorGrade['indicator'],
    value,
    baseline: null,
    limits: [null, null, null],
    level: null,
  }))
  return graded
}

/**
 * A label stands in place of all but the absolute limits. A tested model that knows the reading
 * stands in place of a rise in what it hears, which is not the shaft's slow tones, nor heat.
 */
function outranked(signs: Sign[], sensor: SensorSetUp, visit: Visit, premises: Premises): Sign[] {
  const { label, answer } = visit
  if (label !== null) return signs.map((sign) => (isAbsolute(sign) ? sign : capped(sign, label)))
  if (!answer || !premises.isModelTested || !answer.sensors.includes(sensor.name)) return signs
  return signs.map((sign) =>
    sign.source === 'rise' && INDICATORS[sign.indicator!].range !== 'low'
      ? capped(sign, answer.level)
      : sign,
  )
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
  if (label !== null || lastRunning?.isAfterRepair === false) opinion.held = newHeld()
  const step = { level, eased: level, time: visit.time, floor: 0 } as Parameters<typeof hold>[1]
  hold(opinion.held, { ...step, isAlone: isAlone || label !== null }, alarmLimits)
  if (opinion.held.level === 0) opinion.sign = sign && plainSign(sign.source, 0, sign.value)
  else if (sign && sign.level >= opinion.held.level) opinion.sign = sign
  if (labelledHealth(visit) === 'unwell' && label === null && !measured) return sign?.level || null
  return sign ? (Math.max(sign.level, measured ?? 0) as Level) : measured
}
