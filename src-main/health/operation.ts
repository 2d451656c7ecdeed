import { unitFactor, type Indicator, type Operation, type Unit } from '../vocabulary.ts'
import type { Comparison } from './compare.ts'
import { isOverall } from './limits.ts'
import { labelledHealth, type SensorReading, type Visit } from './reading.ts'

/** Shares of the baseline under which a machine has stopped, may be idling, or is too quiet to have merely recovered. */
export const SHARES = { stopped: 0.1, idling: 0.3, withoutLoad: 0.5, recovered: 0.6, dead: 0.02 }

type Amplitudes = Partial<Record<Indicator, number>>

/** No machine that is worth watching runs as smoothly as this, in g and mm/s. */
const STILL: Amplitudes = { acceleration: 0.005, velocity: 0.08 }

/** A machine that stands beside running ones may read this much; at most, `NOISY_STOP`. */
export const QUIET: Amplitudes = { acceleration: 0.07, velocity: 0.3 }
const NOISY_STOP: Amplitudes = { acceleration: 0.2, velocity: 0.8 }

/** The steps up that may be a start: with new signs of turning, without, and in an unknown unit. */
const STEPS = { turning: 3, unclear: 8, unscaled: 30 }

/** A motor that draws less than this, or than this share of its usual current, is off. */
const NO_CURRENT = { amperes: 0.05, share: 0.05 }

/** A reading that tells whether the machine runs, beside its baseline. */
export interface Witness {
  reading: SensorReading
  compared: Comparison[]
  /** It has risen over a healthy baseline, and no maintenance has followed. */
  isUnrepaired: boolean
  isUnconfirmed: boolean
  /** Its score at the reading before. */
  lastScore: number
  /** It reads under this when the machine stands, where that has been seen. */
  restsBelow: number | null
  /** What its last reading of the running machine came in. */
  unitBefore: Unit | null
}

/** What is remembered of how the machine has been run. */
export interface OperationState {
  now: Operation
  /** When a vibration or a speed last told. */
  time: number | null
  /** Its speed, load or shaft lines have shown it turning, or someone has said so. */
  hasTurned: boolean
  hadLines: boolean
  /** The one speed that all its records have stated while showing no line, which may be only the nameplate's. */
  statedSpeed: number | null
  usualAmperes: number
  /** How many measurements in a row have been `unclear`. */
  unclear: number
  /** Its first measurements proved to be of a stop. */
  beganStopped: boolean
}

export const newOperationState = (): OperationState => ({
  now: 'running',
  time: null,
  hasTurned: false,
  hadLines: false,
  statedSpeed: null,
  usualAmperes: 0,
  unclear: 0,
  beganStopped: false,
})

export const isRunning = (operation: Operation) =>
  operation === 'running' || operation === 'unclear'

const mainOf = ({ compared }: Witness) =>
  compared.find(({ indicator }) => indicator === 'acceleration') ??
  compared.find(({ indicator }) => isOverall(indicator))

export function amplitudeOf(witness: Witness): number {
  const main = mainOf(witness)
  return main ? witness.reading.indicators[main.indicator]! : Infinity
}

/** As a multiple of the baseline. A neighbour shakes a standing machine at low frequency only. */
function loudnessOf(witness: Witness): number | null {
  const main = mainOf(witness)
  return main?.expectation ? Math.exp(main.value - main.expectation.mean) : null
}

function isStill(witness: Witness, visit: Visit): boolean {
  if (visit.measuredSpeed || witness.reading.shaftLines) return false
  const main = mainOf(witness)
  return amplitudeOf(witness) < ((main && STILL[main.indicator]) ?? 0)
}

const isBelowHealthy = ({ compared }: Witness) =>
  compared.some(
    ({ indicator, value, expectation }) =>
      isOverall(indicator) &&
      expectation &&
      value - expectation.mean + expectation.doubt < Math.log(SHARES.recovered),
  )

/** A damaged machine that nobody has repaired does not run far smoother than when it was well. */
const isTooCalm = (witness: Witness) => witness.isUnrepaired && isBelowHealthy(witness)

/** A twin that runs beside a standing machine lends it faint lines at the very same speed. */
function turnsAtItsSpeed(witness: Witness, loudness: number): boolean {
  const { shaftLines, duty } = witness.reading
  if (!shaftLines || duty.speed === null) return false
  const limits = loudness < SHARES.stopped ? NOISY_STOP : QUIET
  const least = limits[mainOf(witness)!.indicator] ?? (limits === QUIET ? 0 : Infinity)
  return amplitudeOf(witness) >= least
}

function isQuiet(witness: Witness, share: number, visit: Visit): boolean {
  const loudness = loudnessOf(witness)
  if (loudness !== null && turnsAtItsSpeed(witness, loudness)) return false
  if (amplitudeOf(witness) < (witness.restsBelow ?? 0)) return true
  if (loudness !== null) return loudness < share
  return amplitudeOf(witness) === 0 || isStill(witness, visit)
}

/**
 * The speed or the current says that the machine runs, so nothing at all from a sensor is that sensor's fault. Where
 * several read next to nothing, it is likelier that the speed was only copied from the nameplate.
 */
const areDead = (witnesses: Witness[], isDriven: boolean) =>
  isDriven &&
  witnesses.every(
    (one) =>
      amplitudeOf(one) === 0 || (witnesses.length === 1 && (loudnessOf(one) ?? 1) < SHARES.dead),
  )

/** It fell just as it began to come in a smaller unit, which a slip explains as well as a stop does. */
function fellWithUnit(witness: Witness): boolean {
  const [before, now] = [witness.unitBefore, witness.reading.givenUnit]
  const factor = (before && now && unitFactor(now, before)) ?? 1
  return factor < 1 && (loudnessOf(witness) ?? 1) < SHARES.recovered
}

/** Of one sensor on a running machine. `faint` proves nothing, and the others are its failure. */
export type Lull = 'quiet' | 'unit' | 'faint' | null

export function lullOf(witness: Witness, visit: Visit): Lull {
  if (labelledHealth(visit)) return null
  if (fellWithUnit(witness)) return 'unit'
  if (!isQuiet(witness, SHARES.idling, visit)) return isTooCalm(witness) ? 'faint' : null
  if (isQuiet(witness, SHARES.stopped, visit)) return 'quiet'
  return witness.isUnconfirmed ? null : 'faint'
}

/** A temperature that is logged apart follows the vibration of at most this long before. */
const STOP_LASTS_MS = 2 * 3_600_000

/** Whether the machine runs. `startsUp` says that all its earlier measurements were of a stop. */
export function operationOf(
  state: OperationState,
  witnesses: Witness[],
  visit: Visit,
): { operation: Operation; startsUp: boolean } {
  const plainly = (operation: Operation) => ({ operation, startsUp: false })
  if (visit.measuredSpeed === 0) return plainly('stopped')
  const said = labelledHealth(visit)
  const amperes = currentOf(visit)
  const isOff =
    amperes !== undefined &&
    amperes < Math.max(NO_CURRENT.amperes, NO_CURRENT.share * state.usualAmperes)
  const hasLines = witnesses.some(({ reading }) => reading.shaftLines)
  if (!said && !hasLines && isOff) return plainly('stopped')
  if (witnesses.length === 0) {
    const isRecent = (visit.time ?? Infinity) - (state.time ?? -Infinity) < STOP_LASTS_MS
    const isCarried = isRecent && !visit.measuredSpeed && !said && state.now === 'stopped'
    return plainly(isCarried ? 'stopped' : 'running')
  }

  const isUnloaded = witnesses.every(({ reading }) => reading.duty.load === 0)
  const allUnder = (share: number) => witnesses.every((one) => isQuiet(one, share, visit))
  if (
    !said &&
    !witnesses.every(fellWithUnit) &&
    !areDead(witnesses, Boolean(visit.measuredSpeed) || (amperes !== undefined && !isOff))
  ) {
    const linesAreGone =
      state.hadLines && witnesses.every((one) => one.reading.shaftLines === false)
    const share = isUnloaded || linesAreGone ? SHARES.withoutLoad : SHARES.stopped
    if (allUnder(hasLines ? SHARES.stopped : share)) return plainly('stopped')
    if (allUnder(SHARES.idling) || (witnesses.some(isTooCalm) && witnesses.every(isBelowHealthy)))
      return plainly('idling')
  }
  const isOnlyStated = state.statedSpeed !== null && !hasLines
  if (state.hasTurned || isOnlyStated || said === 'unwell') return plainly('running')

  const isTurning = hasLines || showsDuty(visit) || said === 'well'
  if (isTurning && hasStepped(witnesses, STEPS.turning, NOISY_STOP, state)) {
    return { operation: 'running', startsUp: true }
  }
  if (hasStepped(witnesses, STEPS.unscaled, null, state))
    return { operation: 'running', startsUp: true }
  return plainly(hasStepped(witnesses, STEPS.unclear, QUIET, state) ? 'unclear' : 'running')
}

const currentOf = ({ readings }: Visit) =>
  readings.find(({ indicators }) => 'current' in indicators)?.indicators.current

const showsDuty = ({ measuredSpeed, readings }: Visit) =>
  Boolean(measuredSpeed) || readings.some(({ duty }) => duty.load)

/** Every sensor has at once become so many times louder than a baseline that was under `quiet`. */
function hasStepped(
  witnesses: Witness[],
  times: number,
  quiet: Amplitudes | null,
  state: OperationState,
): boolean {
  return witnesses.every((witness) => {
    const loudness = loudnessOf(witness)
    if (loudness === null || loudness < times) return false
    if (state.unclear === 0 && witness.lastScore > 2) return false
    const { indicator } = mainOf(witness)!
    if (!quiet) return !(indicator in QUIET)
    const hiss = witness.compared.find((one) => one.indicator === 'envelope')
    const isBroad = !hiss?.expectation || hiss.value - hiss.expectation.mean > Math.log(times / 2)
    return isBroad && amplitudeOf(witness) / loudness < (quiet[indicator] ?? 0)
  })
}

export function noteOperation(
  state: OperationState,
  operation: Operation,
  witnesses: Witness[],
  visit: Visit,
): void {
  state.now = operation
  if (witnesses.length === 0 && visit.measuredSpeed === null) return
  state.time = visit.time
  if (operation === 'unclear') state.unclear++
  const isTakenForStop =
    witnesses.length > 0 &&
    visit.measuredSpeed === null &&
    witnesses.every((one) => loudnessOf(one) === null && isStill(one, visit))
  state.beganStopped ||= operation === 'stopped' && isTakenForStop && currentOf(visit) === undefined
  if (operation !== 'running') return
  state.unclear = 0
  state.hadLines = witnesses.some(({ reading }) => reading.shaftLines)
  // It follows slowly, so that a starting current leaves it as it is.
  const amperes = currentOf(visit)
  if (amperes)
    state.usualAmperes = state.usualAmperes
      ? state.usualAmperes * (amperes / state.usualAmperes) ** 0.1
      : amperes
  const lacksLines =
    witnesses.length > 0 && witnesses.every(({ reading }) => reading.shaftLines === false)
  if (lacksLines) state.statedSpeed ??= visit.measuredSpeed
  const isDoubted =
    lacksLines && visit.measuredSpeed !== null && visit.measuredSpeed === state.statedSpeed
  state.hasTurned ||=
    state.hadLines || (showsDuty(visit) && !isDoubted) || labelledHealth(visit) !== null
}

/** Damage does not heal as suddenly as it came, so a machine that is quiet again stops and starts. */
export function stopsAndStarts(state: OperationState, witnesses: Witness[]): boolean {
  return (
    state.unclear >= 3 &&
    witnesses.length > 0 &&
    witnesses.every((one) => (loudnessOf(one) ?? Infinity) < 2)
  )
}
