import {
  findingTitle,
  foundTitle,
  indicatorFacts,
  isOwnBand,
  SENSOR_PROBLEMS,
  type Finding,
  type Level,
} from '../vocabulary.ts'
import type { Episode, Trouble } from './case.ts'
import { isAbsolute, isWorse, type Sign } from './grade.ts'
import { newOperationState, type OperationState } from './operation.ts'
import { newHeld, type Held } from './persistence.ts'
import { heatCause } from './pictures.ts'
import { isUnwell, type Premises, type SensorSetUp } from './reading.ts'
import { failureOf } from './sensor-problem.ts'
import { levelOfSensor, type SensorState } from './sensor-state.ts'

/** Raise this when the engine's rules or its state change, so that every asset is graded again. */
export const ENGINE_VERSION = 11

/** All that the engine remembers of an asset's measurements so far. It is plain data. */
export interface AssetState {
  measurements: number
  /** How many repairs, and how many jobs of any kind that may cure something, there have been. */
  repairs: number
  jobs: number
  sensors: Record<number, SensorState>
  operation: OperationState
  /** What labels and the model say of the machine as a whole. */
  opinion: { held: Held; sign: Sign | null; isEarlier: boolean }
  condition: string | null
  roomC: number | null
  /** The measurement with which a picked baseline begins. */
  pickedFrom: number | null
  /** The last reading's time in the latest measurement that the engineer has called healthy. */
  vouchedAt: number
  last: Mark | null
  lastRunning: (Mark & { grade: Level | null; isAfterRepair: boolean }) | null
  cases: { open: Episode[]; ended: Episode[] }
}

export interface Mark {
  id: number
  time: number | null
  spaced: boolean
}

export const newAssetState = (): AssetState => ({
  measurements: 0,
  repairs: 0,
  jobs: 0,
  sensors: {},
  operation: newOperationState(),
  opinion: { held: newHeld(), sign: null, isEarlier: false },
  condition: null,
  roomC: null,
  pickedFrom: null,
  vouchedAt: 0,
  last: null,
  lastRunning: null,
  cases: { open: [], ended: [] },
})

export interface Watched {
  sensor: SensorSetUp
  state: SensorState
}

export function watchedOf(asset: AssetState, premises: Premises): Watched[] {
  const watched: Watched[] = []
  for (const sensor of premises.sensors.values()) {
    const state = asset.sensors[sensor.id]
    if (state) watched.push({ sensor, state })
  }
  return watched
}

export const isMechanical = ({ kind }: SensorSetUp) =>
  kind === 'vibration' || kind === 'displacement' || kind === 'sound'

/** The worst sensor's level, or the label's or the model's. */
export function levelOfAsset(asset: AssetState, watched: Watched[]): Level | null {
  let worst = asset.opinion.held.level
  let [isNormal, isCool, isListened] = [asset.opinion.sign !== null, false, false]
  for (const { sensor, state } of watched) {
    const level = levelOfSensor(state)
    if (level && level > worst) worst = level
    if (isMechanical(sensor)) isListened = true
    if (level === 0 && isMechanical(sensor)) isNormal = true
    else if (level === 0) isCool = true
  }
  if (worst > 0) return worst
  if (asset.operation.unclear > 0) return null
  // Heat shows bearing and gear damage only late, so it clears no machine whose vibration is measured.
  return isNormal || (isCool && !isListened) ? 0 : null
}

/** What a label or the model says. Said of an earlier measurement, it is told only where it sets the level. */
export function opinionOf({ opinion }: AssetState, watched: Watched[]): Sign | null {
  const isOvertaken = watched.some(({ state }) => state.held.level >= opinion.held.level)
  return opinion.isEarlier && isOvertaken ? null : opinion.sign
}

export const worstSign = (signs: Sign[]) =>
  signs.reduce<Sign | null>((worst, sign) => (!worst || isWorse(sign, worst) ? sign : worst), null)

/** How far it is over an absolute limit that gives its level, or 0. */
const overshootOf = ({ signs, held }: SensorState) =>
  worstSign(signs.filter((sign) => isAbsolute(sign) && sign.level >= held.level))?.size ?? 0

const riseOf = ({ signs, excess }: SensorState) => excess ?? worstSign(signs)?.size ?? 0

/** Those above normal, worst first. */
export const raisedOf = (watched: Watched[]) =>
  watched
    .filter(({ state }) => state.held.level > 0)
    .sort(
      ({ state: a }, { state: b }) =>
        b.held.level - a.held.level || overshootOf(b) - overshootOf(a) || riseOf(b) - riseOf(a),
    )

/** So many sensors are not all badly seated, or all unlucky, at once. */
const CORROBORATING = 3

/** The same, without those that only call for another reading. */
export function establishedOf(watched: Watched[]): Watched[] {
  const raised = raisedOf(watched)
  return raised.length >= CORROBORATING ? raised : raised.filter(({ state }) => !state.isDoubtful)
}

export interface PlacedFinding extends Finding {
  sensor: string
  /** The measurement whose record shows it. */
  measurementId: number
}

/** Each fault once, at the worst sensor that shows it. */
export function findingsOf(raised: Watched[]): PlacedFinding[] {
  const all = raised.flatMap(({ sensor, state }) =>
    state.findings.map((one) => ({
      ...one,
      sensor: sensor.name,
      measurementId: state.findingsFrom!,
    })),
  )
  return all.filter((one) => one === all.find(({ fault }) => fault === one.fault))
}

export const hasImpacts = ({ state }: Watched) =>
  state.signs.some(
    ({ source, level }) => level > 0 && (source === 'finding' || source === 'impacts'),
  )

/** The most specific thing that is known to be wrong. `raised` is not empty, or the opinion is. */
export function causeOf(raised: Watched[], condition: string | null): string {
  const [finding] = findingsOf(raised)
  const heat = raised.find(({ sensor }) => !isMechanical(sensor) && sensor.kind !== 'current')
  const isHottest = heat && heat.state.held.level === raised[0].state.held.level
  const causes = [
    finding ? findingTitle(finding) : isUnwell(condition) && foundTitle(condition!),
    isHottest && `Running hot ${placeOfHeat(heat)}`,
  ].filter((cause) => typeof cause === 'string')
  if (causes.length > 0) return causes.join('. ')
  if (raised.length === 0) return 'Cause not identified'

  const [{ sensor, state }] = raised
  if (hasImpacts(raised[0])) return `Impacts at ${sensor.name}`
  const { indicator } = worstSign(state.signs)!
  if (sensor.kind === 'current') return `High current at ${sensor.name}`
  const signal = sensor.kind === 'sound' ? 'noise' : 'vibration'
  const range = indicatorFacts(indicator!).range === 'high' ? 'high-frequency ' : ''
  const impacts = raised.some(hasImpacts) ? ', with impacts' : ''
  if (isOwnBand(indicator!))
    return `Raised “${indicatorFacts(indicator!).title}” band at ${sensor.name}${impacts}`
  return `Raised ${range}${signal} at ${sensor.name}${impacts}`
}

const placeOfHeat = ({ sensor, state }: Watched) =>
  sensor.kind === 'thermal' ? heatCause(state.signs, sensor.name) : `at ${sensor.name}`

/** One for the machine, however many sensors show it, and one for each sensor that has failed. */
export function troublesOf(asset: AssetState, watched: Watched[]): Trouble[] {
  const troubles: Trouble[] = []
  const raised = establishedOf(watched)
  const level = Math.max(asset.opinion.held.level, raised[0]?.state.held.level ?? 0) as Level
  if (level > 0) {
    troubles.push({
      failedSensorId: null,
      level,
      sensorId: raised[0]?.sensor.id ?? null,
      fault: findingsOf(raised)[0]?.fault ?? null,
      cause: causeOf(raised, asset.condition),
    })
  }
  for (const { sensor, state } of watched) {
    const problem = failureOf(state)
    if (!problem) continue
    const cause = `“${sensor.name}” ${SENSOR_PROBLEMS[problem]}`
    troubles.push({ failedSensorId: sensor.id, level: 1, sensorId: sensor.id, fault: null, cause })
  }
  return troubles
}
