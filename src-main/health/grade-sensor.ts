import {
  indicatorFacts,
  isSimilarRate,
  type IndicatorGrade,
  type Level,
  type Operation,
  type SensorProblem,
} from '../vocabulary.ts'
import type { AssetState } from './asset-state.ts'
import { entriesOf, fastestSpeed } from './baseline.ts'
import { compare, type Comparison } from './compare.ts'
import { gradeReading, isAbsolute, isRise, worstLevel, type Sign } from './grade.ts'
import { baselineIdOf, inspect, namesOf, without } from './inspection.ts'
import { isNewDuty, isWarmingUp, remember } from './learn.ts'
import { isRunning, type Lull } from './operation.ts'
import { proofOf } from './pictures.ts'
import {
  labelledHealth,
  type Duty,
  type Premises,
  type SensorReading,
  type SensorSetUp,
  type Visit,
} from './reading.ts'
import { isDeadProbe, isStuck, noteProblem } from './sensor-problem.ts'
import { keepPace, paceOf, type Pace } from './pace.ts'
import {
  advance,
  capped,
  isComparable,
  levelOfSensor,
  newSensorState,
  startBaselineAfresh,
  type SensorState,
} from './sensor-state.ts'
import { signsBesideTwins } from './twins.ts'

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

/** A reading beside its sensor's state and baseline. */
export interface Prepared {
  reading: SensorReading
  sensor: SensorSetUp
  state: SensorState
  pace: Pace
  compared: Comparison[]
}

/** The other probes are measured against one of this name. */
const isRoom = ({ kind, name }: SensorSetUp) =>
  kind === 'temperature' && /^(ambient|room)$/i.test(name)

/** Until the room's first reading it is taken to be at this temperature. */
const USUAL_ROOM_C = 20

export const stateOf = (asset: AssetState, { sensorId }: SensorReading) =>
  (asset.sensors[sensorId] ??= newSensorState())

/** Times the baseline's highest speed. */
const UNLIKELY_SPEED = 2.5

/** A mistyped speed would excuse any loudness, so one this high must show in the record. */
function isSpeedDoubted(state: SensorState, { duty, shaftLines }: SensorReading, visit: Visit) {
  if (shaftLines !== false || !duty.speed || labelledHealth(visit) === 'well') return false
  return duty.speed > UNLIKELY_SPEED * (fastestSpeed(state.baseline, duty.speedUnit) ?? Infinity)
}

export function prepare(
  asset: AssetState,
  given: SensorReading,
  visit: Visit,
  { sensors }: Premises,
): Prepared {
  const sensor = sensors.get(given.sensorId)!
  const state = stateOf(asset, given)
  state.doubtedSpeed = isSpeedDoubted(state, given, visit) ? given.duty : null
  const reading = state.doubtedSpeed
    ? { ...given, duty: { ...given.duty, speed: null }, shaftLines: null, inspect: null }
    : given
  if (sensor.kind === 'temperature') {
    const room = visit.readings.find(({ sensorId }) => isRoom(sensors.get(sensorId)!))
    asset.roomC = room?.indicators.temperature ?? asset.roomC
    if (isWarmingUp(state, reading)) startBaselineAfresh(state)
  }
  const pace = paceOf(state, reading, visit, sensor.isHandHeld)
  const compared = compare(state.baseline, reading, {
    isFrame: sensor.kind === 'thermal',
    isPortable: pace.isPortable,
    roomC: (asset.roomC ?? USUAL_ROOM_C) - USUAL_ROOM_C,
  })
  return { reading, sensor, state, pace, compared }
}

interface Occasion {
  visit: Visit
  operation: Operation
  lull: Lull
}

/** Moves a sensor's state on by its next reading. */
export function gradeSensor(
  prepared: Prepared,
  occasion: Occasion,
  premises: Premises,
): GradedReading {
  const { reading, sensor, state, pace } = prepared
  const problem = followProblem(prepared, occasion, premises)
  keepPace(state, reading, pace)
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
  const isUsable =
    isRunning(occasion.operation) && !occasion.lull && (!problem || problem === 'clipped')
  if (isUsable) judge(graded, prepared, occasion, premises)
  else graded.indicators = ungraded(reading)
  return graded
}

/** A flaw in the record of a machine that stands is no failure of the sensor. */
function followProblem(
  { reading, state, pace, compared }: Prepared,
  { operation, lull }: Occasion,
  { alarmLimits }: Premises,
): SensorProblem | null {
  const isOn = isRunning(operation)
  const stuck = isStuck(state, reading, !isOn) ? 'stuck' : null
  const problem = isOn
    ? (reading.flaw ??
      stuck ??
      (isDeadProbe(reading, compared) ? 'flat' : null) ??
      (lull === 'faint' ? null : lull))
    : stuck
  if (isOn || problem || state.problem?.kind === 'silent') {
    noteProblem(state, problem, { time: reading.time, isAlone: pace.isAlone }, alarmLimits)
  }
  return problem
}

/** Fills in `graded`, for a reading of the running machine that is sound, or only clipped. */
function judge(
  graded: GradedReading,
  prepared: Prepared,
  { visit, operation }: Occasion,
  premises: Premises,
): void {
  const { reading, sensor, state, pace } = prepared
  const compared = withoutTransient(prepared)
  const isClipped = graded.problem !== null
  const found = isClipped ? null : inspect(state, reading, pace, visit.id)
  if (found && visit.label === 0)
    state.dismissed = [...new Set([...state.dismissed, ...namesOf(found)])]
  const hasBaseline = operation === 'running' && !isRoom(sensor)
  const situation = {
    sensor,
    baseline: state.baseline,
    earlierRises: state.earlierRises,
    inspection: found && state.held.level === 0 ? without(found, state.dismissed) : found,
    isPortable: pace.isPortable,
    isNewDuty: isNewDuty(state, prepared, premises),
    seconds: reading.span?.seconds ?? null,
  }
  const grade = gradeReading(reading, hasBaseline ? compared : [], situation, premises)
  const lent = hasBaseline ? signsBesideTwins({ ...prepared, grade }, premises) : []
  const signs = outranked([...grade.signs, ...lent], sensor, visit, premises)
  const level = worstLevel(signs)
  const judged = {
    reading,
    visit,
    pace,
    compared,
    grade,
    signs,
    isNewDuty: situation.isNewDuty,
    earlierRises: situation.earlierRises,
  }

  // A clipped record can prove a rise, and a camera that was knocked aside a limit, but no calm.
  const isCamera = sensor.kind === 'thermal'
  const proof = isCamera ? proofOf(state, found) : isClipped ? 'nothing' : 'calm'
  const isPartial = proof !== 'calm'
  if (isCamera) state.history.isEnough = !isPartial
  const provesLevel = level >= Math.max(1, state.held.level)
  const restsOnLimits =
    proof !== 'nothing' && worstLevel(state.signs.filter(isAbsolute)) === state.held.level
  const wasRepaired = state.awaitsRepairCheck
  if (!isPartial || provesLevel || restsOnLimits) advance(state, judged, premises)
  if (!isPartial && !isCamera && hasBaseline)
    graded.isBaseline = remember(state, judged, wasRepaired)

  // A reading that begins a baseline is, for clustering, that baseline.
  const firstScore = operation === 'running' && state.baseline.count > 0 ? 1 : null
  const score = isClipped && level === 0 ? null : (grade.score ?? firstScore)
  const velocity = reading.indicators.velocity ?? null
  const { givenUnit } = reading
  const aboveLabel = grade.signs.filter(
    (sign) => !isAbsolute(sign) && sign.level > (visit.label ?? Infinity),
  )
  const [maxHz = null, maxHzBefore] = [reading.span?.maxHz, state.latest?.maxHz]
  state.latest = {
    number: graded.number,
    measurementId: visit.id,
    score,
    velocity,
    givenUnit,
    maxHz,
    isResampled: Boolean(maxHz && maxHzBefore && !isSimilarRate(maxHz, maxHzBefore)),
    aboveLabel,
  }
  graded.isJudged = true
  graded.level = levelOfSensor(state)
  const showsCalm = !isPartial && isComparable(state) && graded.level !== null
  graded.grade = level > 0 || showsCalm ? level : null
  graded.score = score
  graded.limitLevel = worstLevel(grade.signs.filter(isAbsolute))
  graded.indicators = grade.indicators
}

/** So many in a row are the machine's own, as from a broken tooth on a slow shaft. */
const LASTING_TRANSIENTS = 6

/** In a recording, what a lone blow has raised is left out. A visit gets a second look instead. */
function withoutTransient({ reading, state, pace, compared }: Prepared): Comparison[] {
  state.transients = reading.hasTransient ? state.transients + 1 : 0
  if (pace.isAlone || state.transients === 0 || state.transients >= LASTING_TRANSIENTS)
    return compared
  return compared.filter(
    ({ indicator }) =>
      indicatorFacts(indicator).range === 'low' ||
      indicator === 'impacts' ||
      indicator === 'envelope',
  )
}

const ungraded = ({ indicators }: SensorReading): IndicatorGrade[] =>
  entriesOf(indicators).map(([indicator, value]) => ({
    indicator,
    value,
    baseline: null,
    limits: [null, null, null],
    level: null,
  }))

/**
 * A level label stands in place of all but the absolute limits, and a healthy condition in place of
 * a rise. A tested model that knows the reading stands in place of a rise in what it hears, which
 * is not the shaft's slow tones, nor heat.
 */
function outranked(signs: Sign[], sensor: SensorSetUp, visit: Visit, premises: Premises): Sign[] {
  const { label, answer } = visit
  if (label !== null) return signs.map((sign) => (isAbsolute(sign) ? sign : capped(sign, label)))
  if (labelledHealth(visit) === 'well')
    return signs.map((sign) => (isRise(sign) ? capped(sign, 0) : sign))
  if (!answer || !premises.isModelTested || !answer.sensors.includes(sensor.name)) return signs
  return signs.map((sign) =>
    sign.source === 'rise' && indicatorFacts(sign.indicator!).range !== 'low'
      ? capped(sign, answer.level)
      : sign,
  )
}
