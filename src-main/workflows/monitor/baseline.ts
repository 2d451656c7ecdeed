import type { Asset } from '../../history/assets.ts'
import { listRepairs } from '../../history/events.ts'
import { currentClustering, labelsOf, NO_LABELS } from '../../history/labels.ts'
import { labelRevision } from '../../history/measurement-stream.ts'
import { gradableSensors, recordOf, type Measurement } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Clustering } from '../../learning/clustering/clustering.ts'
import { IDLING_SHARE, isAllQuiet, isStopped, quietSensors } from '../../learning/running.ts'
import { median } from '../../signal/statistics.ts'
import { onUserError } from '../../user-error.ts'
import { DAY_MS } from '../../vocabulary.ts'
import { findLevels } from '../label/find-levels.ts'
import { isLabelledUnwell } from '../verdict/grade.ts'
import { livesOf, within } from '../lives.ts'
import { gradingSensors, vibrationOf } from '../sensors.ts'
import { velocityOf } from '../severity.ts'
import type { Survey } from '../survey.ts'
import { createDigest } from './digest.ts'

/** Velocities are compared only at speeds this close. */
const SAME_SPEED = 0.06

/** Compares each new measurement with the baseline, in a time that the history does not change. */
export function followBaseline(workspace: Workspace, assetId: number) {
  let known: ReturnType<typeof load> | undefined

  function load(revision: string, repairedAt: number) {
    const found = currentClustering(workspace, assetId)
    const clustering = found && { ...found, scores: [] }
    return { revision, clustering, digest: createDigest(workspace, assetId, found, repairedAt) }
  }

  function digestFor(measurement: Measurement) {
    const repairedAt = listRepairs(workspace, assetId).at(-1)?.time ?? -Infinity
    const revision = `${labelRevision(workspace, assetId)} ${repairedAt}`
    if (known?.revision !== revision) known = load(revision, repairedAt)
    return { clustering: known.clustering, stored: known.digest(measurement) }
  }

  function startAfresh(measurement: Measurement) {
    known = undefined
    return digestFor(measurement)
  }

  return (asset: Asset, measurement: Measurement) => {
    // A measurement of the digest may have been deleted.
    const { clustering, stored } = onUserError(
      () => digestFor(measurement),
      () => startAfresh(measurement),
    )
    const survey = surveyOf(workspace, asset, stored, clustering)
    const { stopped } = survey.measurements.at(-1)!
    const now = vibrationOf(measurement, gradingSensors(survey))
    return {
      stopped,
      sparse: isSparse(stored),
      idling: isAllQuiet(now, survey.running, IDLING_SHARE),
      quiet: stopped ? [] : quietSensors(vibrationOf(measurement, survey.sensors), survey.running),
      /** The engineer has clustered against a baseline, and so has seen it. */
      vouched: clustering?.method === 'baseline' && survey.lives.at(-1)!.picked !== null,
      rise: stopped ? null : riseOf(workspace, survey),
    }
  }
}

/** The last three came over half a day apart. One break in a recording does not make them so. */
function isSparse(stored: Measurement[]): boolean {
  const [first, second, third] = stored.slice(-3).map(({ time }) => time ?? NaN)
  return second - first > DAY_MS / 2 && third - second > DAY_MS / 2
}

/** The clustering's baseline stands as it is, since the digest holds only a sample of it. */
function surveyOf(
  workspace: Workspace,
  asset: Asset,
  stored: Measurement[],
  clustering: Clustering | null,
): Survey {
  const sensors = gradableSensors(workspace, asset.id)
  const grading = gradingSensors({ sensors })
  const events = listRepairs(workspace, asset.id).slice(-1)
  const picks = clustering?.baseline ? [clustering.baseline] : []
  const lives = livesOf(stored, { asset, grading, labels: new Map(), events, picks })
  const measurements = lives.flatMap(({ start, end, running }, life) =>
    stored.slice(start, end).map((one) => {
      const stopped = isStopped(vibrationOf(one, grading), running)
      return { ...one, ...NO_LABELS, stopped, severity: null, life }
    }),
  )
  return { asset, sensors, measurements, events, lives, running: lives.at(-1)!.running, clustering }
}

/** Null while the newest measurement is itself part of the baseline, or cannot be judged. */
function riseOf(workspace: Workspace, survey: Survey) {
  const { asset, clustering, measurements } = survey
  const newest = measurements.at(-1)!
  const own = clustering?.method === 'baseline' ? clustering : null
  const sensor = own?.named ? own.sensors[0] : undefined
  const found = onUserError(
    () => findLevels(survey, { method: 'baseline', sensor }),
    () => null,
  )
  const [id, ratio] = found?.scores.at(-1) ?? []
  if (!found || id !== newest.id || found.baseline!.toId === id) return null
  const period = within(measurements, found.baseline).filter(({ stopped }) => !stopped)
  const labels = labelsOf(
    workspace,
    period.map((one) => one.id),
  )
  return {
    ratio: ratio!,
    /** No rise over such a baseline shows that the machine is well. */
    fromDamaged: !own && [...labels.values()].some(isLabelledUnwell),
    boundaries: own?.dragged ?? found.boundaries,
    velocity: velocityRise(newest, period, asset.rpm),
  }
}

/** The sensor whose velocity stands furthest over its own at the same speed in the period. */
function velocityRise(newest: Measurement, period: Measurement[], usualRpm: number | null) {
  const rpm = newest.rpm ?? usualRpm
  const alike = period.filter(
    (one) => Math.abs((one.rpm ?? usualRpm ?? 0) - (rpm ?? 0)) <= SAME_SPEED * (rpm ?? 0),
  )
  const rises = newest.waveforms.flatMap((record) => {
    const now = velocityOf(record, rpm)
    const before = alike
      .flatMap((one) => recordOf(one, record.sensor) ?? [])
      .flatMap((one) => velocityOf(one, rpm) ?? [])
    if (now === null || before.length === 0) return []
    return { sensor: record.sensor, mmPerS: now - median(before) }
  })
  return rises.sort((a, b) => b.mmPerS - a.mmPerS).at(0) ?? null
}
