import {
  actionFor,
  sensorAction,
  SENSOR_PROBLEMS,
  type AlarmKind,
  type Fault,
  type Level,
  type PlantSettings,
  type SensorVerdict,
} from '../vocabulary.ts'
import {
  causeOf,
  establishedOf,
  findingsOf,
  hasImpacts,
  levelOfAsset,
  raisedOf,
  watchedOf,
  worstSign,
  type AssetState,
  type PlacedFinding,
  type Watched,
} from './asset-state.ts'
import { alarmKindOf, awaitsRepairCheck, dueDateOf } from './case.ts'
import { CHECK_THE_REPAIR, doubtOfNormal, type Doubt } from './doubts.ts'
import { cautionsOf, type Questioned } from './explanation/cautions.ts'
import { overruledText, standingOf, type Overrule } from './overrule.ts'
import type { Premises } from './reading.ts'
import { reasonsOf, signText, whyNoLevel } from './explanation/reasons.ts'
import { failureOf } from './sensor-problem.ts'
import { levelOfSensor } from './sensor-state.ts'
import { disagreementOf, sourcesOf, type SourceReading } from './explanation/sources.ts'

/** How bad an asset is now, what is wrong, and what to do by when. */
export interface Verdict {
  /** The overrule's, where there is one. Null where nothing trustworthy says; see `reasons`. */
  level: Level | null
  /** It has no level because something may hide damage. The action settles that, and cannot wait. */
  isInDoubt: boolean
  /** The worst sensor. Null where none is above normal. */
  sensor: string | null
  fault: Fault | null
  /** What is wrong, in a few words. Null where nothing is. */
  cause: string | null
  /** With the plant's own deadline, and the named fault's own advice. */
  action: string | null
  /** When the level was first reached, and the work's date. Null where normal or undated. */
  since: number | null
  dueBy: number | null
  /** The level was read before the last repair, so what is due is a reading. */
  awaitsCheck: boolean
  /** The model's confidence, where the level is the model's. */
  confidence: number | null
  condition: string | null
  /** Each fault once, the worst sensor's first, with its evidence. */
  findings: PlacedFinding[]
  sensors: SensorVerdict[]
  /** The machine was stopped when last measured; the level is from when it last ran. */
  stopped: boolean
  /** The latest measurement of the running machine, and the frame that the temperature is from. */
  measurementId: number | null
  frameId: number | null
  /** An overrule comes first. */
  reasons: string[]
  sources: SourceReading[]
  disagreement: string | null
  /** What should make the reader careful. */
  cautions: string[]
  /** `measured` is the level that it replaces. */
  overrule: { note: string; time: number; measured: Level | null } | null
  /** There is one that a worsening has set aside. */
  overruleLapsed: boolean
}

/** What a verdict rests on besides the engine's state. */
export interface Circumstances {
  settings: PlantSettings
  overrule: Overrule | null
  /** Measurements whose time is not believed. */
  questioned: Questioned[]
  model: { isUntested: boolean; note: string | null } | null
  /** Failed sensors whose cases the engineer has closed. */
  retiredSensorIds: number[]
}

export function verdictOf(asset: AssetState, premises: Premises, more: Circumstances): Verdict {
  const watched = watchedOf(asset, premises)
  const raised = raisedOf(watched)
  const found = levelOfAsset(asset, watched)
  const doubt = found ? undefined : doubtOfNormal({ ...more, asset, watched, premises })
  const measured = doubt ? null : found
  const findings = findingsOf(raised)
  const sources = sourcesOf(asset, watched, premises, more.model !== null)
  const episode = asset.cases.open.find(({ failedSensorId }) => failedSensorId === null)
  const { overrule, lapsed } = standingOf(more.overrule, { measured, sources, findings, episode })

  const level = overrule?.level ?? measured
  const isOfCase = episode && level && level <= episode.level
  const dates = isOfCase
    ? { ...episode, level: overrule ? level : episode.level }
    : { level: level ?? 0, openedAt: null, since: level ? (overrule?.time ?? null) : null }
  const sensors = watched.map(({ sensor: { id, name, kind }, state }) => ({
    id,
    name,
    kind,
    level: levelOfSensor(state),
    problem: more.retiredSensorIds.includes(id) ? null : failureOf(state),
  }))
  const failed = sensors.filter(({ problem }) => problem)
  const { sign: opinion } = asset.opinion
  const camera = watched.find(({ state }) => state.inspection?.result.warming)
  const hottest = raised.find(({ sensor }) => sensor.kind === 'thermal') ?? camera
  return {
    level,
    isInDoubt: Boolean(doubt && !overrule),
    sensor: raised[0]?.sensor.name ?? null,
    fault: findings[0]?.fault ?? null,
    cause: measured ? causeOf(raised, asset.condition) : (doubt?.cause ?? failedText(failed)),
    action: overrule
      ? actionFor(overrule.level, more.settings)
      : actionOf(measured, { asset, doubt, raised, findings, failed }, more.settings),
    since: dates.since,
    dueBy: dueDateOf(dates, more.settings),
    awaitsCheck: Boolean(measured) && !overrule && awaitsRepairCheck(asset),
    confidence:
      !overrule && opinion?.source === 'model' && opinion.level === level ? opinion.value : null,
    condition: asset.condition,
    findings,
    sensors,
    stopped: asset.operation.now === 'stopped',
    measurementId: asset.lastRunning?.id ?? null,
    frameId: hottest?.state.inspection?.result.warming?.frameId ?? null,
    reasons: [
      ...(overrule ? [`${overruledText(overrule)}: “${overrule.note}”.`] : []),
      ...(measured === null
        ? [doubt?.reason ?? whyNoLevel(asset, watched)]
        : reasonsOf(asset, watched)),
    ],
    sources,
    disagreement: disagreementOf(sources),
    cautions: [
      ...(lapsed
        ? [`${overruledText(lapsed)}, but the machine has worsened since, so that no longer holds.`]
        : []),
      ...cautionsOf(asset, watched, { ...more, premises, level: measured, failed }),
    ].filter((caution) => caution !== doubt?.reason),
    overrule: overrule && { note: overrule.note, time: overrule.time, measured },
    overruleLapsed: lapsed !== null,
  }
}

function failedText(failed: SensorVerdict[]): string | null {
  if (failed.length === 0) return null
  const [{ name, problem }] = failed
  if (failed.some((one) => one.problem !== problem)) return `${failed.length} sensors have failed`
  const subject = failed.length > 1 ? `Each of ${failed.length} sensors` : `Sensor “${name}”`
  return `${subject} ${SENSOR_PROBLEMS[problem!]}`
}

interface Grounds {
  asset: AssetState
  doubt: Doubt | undefined
  raised: Watched[]
  findings: PlacedFinding[]
  failed: SensorVerdict[]
}

const IMPACTS_ADVICE =
  'Impacts most often come from a rolling bearing: inspect it and its lubricant.'

function actionOf(level: Level | null, grounds: Grounds, settings: PlantSettings): string | null {
  const { asset, doubt, raised, findings, failed } = grounds
  if (!level) {
    const steps = [doubt?.action ?? [], failed.map(({ problem }) => sensorAction(problem))].flat()
    if (steps.length > 0) return [...new Set(steps)].join(' ')
    return level === null ? null : actionFor(level, settings)
  }
  if (awaitsRepairCheck(asset)) return CHECK_THE_REPAIR
  if (asset.opinion.held.level === 0 && establishedOf(raised).length === 0) {
    return `Measure again at ${raised[0].sensor.name}, with the sensor firmly seated.`
  }
  const advice = findings[0]?.action ?? (raised.some(hasImpacts) && IMPACTS_ADVICE)
  return [actionFor(level, settings), advice].filter(Boolean).join(' ')
}

export interface Notice {
  kind: AlarmKind
  severity: Level
  message: string
}

/** The alarm that the machine's case calls for, once it has lasted and where the options allow. */
export function machineNotice(asset: AssetState, premises: Premises): Notice | null {
  const raised = establishedOf(watchedOf(asset, premises))
  const { opinion } = asset
  const holders = [
    ...raised.map((one) => ({ one, held: one.state.held, signs: one.state.signs })),
    { one: null, held: opinion.held, signs: opinion.sign ? [opinion.sign] : [] },
  ]
  const alarming = holders.flatMap(({ one, held, signs }) => {
    const lasting = signs.map((sign) => ({
      ...sign,
      level: Math.min(sign.level, held.confirmed) as Level,
    }))
    const sign = worstSign(
      lasting.filter((sign) => sign.level > 0 && alarmKindOf(sign, premises.alarmLimits)),
    )
    return sign ? { one, sign } : []
  })
  if (alarming.length === 0) return null
  const { one, sign } = alarming.reduce((worst, other) =>
    other.sign.level > worst.sign.level ? other : worst,
  )
  return {
    kind: alarmKindOf(sign, premises.alarmLimits)!,
    severity: sign.level,
    message: `${causeOf(raised, asset.condition)}. ${signText(sign, one)}`,
  }
}
