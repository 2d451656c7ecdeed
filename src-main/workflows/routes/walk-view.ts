import { getAsset, listAssets } from '../../history/assets.ts'
import { listEvents } from '../../history/events.ts'
import { getRoute, knownPoints } from '../../history/routes/routes.ts'
import { lastSoundGrade } from '../../history/routes/walk-readings.ts'
import { getWalk, isOpen, walkPoints } from '../../history/routes/walks.ts'
import type { Walk, WalkPoint } from '../../history/routes/walks.ts'
import type { Workspace } from '../../history/workspace.ts'
import { pointKey, type SensorKind, type WalkSource } from '../../vocabulary.ts'
import { storedSummary } from '../health/stored.ts'
import { rankOf } from '../plant/overview.ts'
import { compareReading, mainValue } from './comparison.ts'
import { sourceOf } from './start-walk.ts'
import { gradeOf, type Held } from './steps.ts'

function headOf(workspace: Workspace, walk: Walk, points: WalkPoint[]) {
  const { id, routeId, assetId, startedAt, endedAt } = walk
  const read = points.filter(({ measurementId }) => measurementId !== null).length
  const left = points.filter(isOpen).length
  return {
    id,
    routeId,
    assetId,
    title: (routeId === null ? getAsset(workspace, assetId!) : getRoute(workspace, routeId)).name,
    simulated: points.length > 0 && getAsset(workspace, points[0].assetId).simulated,
    startedAt,
    endedAt,
    counts: { all: points.length, read, skipped: points.length - read - left, left },
  }
}

export type WalkView = ReturnType<typeof walkView>

/** Where to go, and the latest reading. `point` is null once none is left. */
export function walkView(workspace: Workspace, walkId: number, held: Held | undefined) {
  const walk = getWalk(workspace, walkId)
  const source = sourceOf(walk)
  const points = walkPoints(workspace, walkId)
  const point = points.find(({ id }) => id === walk.pointId) ?? points.find(isOpen)
  const at = point ? points.indexOf(point) : points.length
  const [latest] = points
    .filter(({ measurementId }) => measurementId !== null)
    .sort((a, b) => b.visitedAt! - a.visitedAt!)
  const shown = held?.point ?? (point?.measurementId ? point : latest)
  const nearest = point ?? latest ?? points.at(-1)
  const next = point && points.slice(at).find((one) => one.assetId !== point.assetId && isOpen(one))
  return {
    ...headOf(workspace, walk, points),
    source,
    recordSeconds: walk.recordSeconds,
    pointId: point?.id ?? null,
    /** From 1. */
    number: at + 1,
    previousId: points[at - 1]?.id ?? null,
    nextId: points[at + 1]?.id ?? null,
    machine: nearest ? machineOf(workspace, points, nearest, source) : null,
    nextMachine: next ? getAsset(workspace, next.assetId).name : null,
    reading: shown ? readingOf(workspace, shown, held) : null,
  }
}

function machineOf(workspace: Workspace, all: WalkPoint[], at: WalkPoint, source: WalkSource) {
  const { id, name, area, tag, rpm: usualRpm } = getAsset(workspace, at.assetId)
  const known = new Map(knownPoints(workspace, id).map((point) => [pointKey(point), point]))
  const own = all.filter(({ assetId }) => assetId === id)
  const points = own.map((point) => {
    const { direction = null, kind = null, unit } = known.get(pointKey(point)) ?? {}
    const grade = gradeOf(workspace, point)
    const last = lastSoundGrade(workspace, point, point.measurementId)
    const [now, before] = [grade, last].map(
      (one) => one && mainValue(one.indicators, unit ?? 'unknown'),
    )
    return {
      id: point.id,
      sensor: point.sensor,
      direction,
      isTyped: isTyped(kind, source),
      isRead: point.measurementId !== null,
      skipped: point.skipped,
      level: grade?.isJudged ? grade.level : null,
      now,
      last: before,
    }
  })
  const measurementId = own.findLast((point) => point.measurementId)?.measurementId ?? null
  const note = listEvents(workspace, id).findLast(({ note }) => note) ?? null
  const { level, cause } = storedSummary(workspace, id).summary.verdict
  return { id, name, area, tag, level, cause, usualRpm, rpm: at.rpm, measurementId, note, points }
}

/** Whether the point measures something that the walk's sensor does not. */
const isTyped = (kind: SensorKind | null, source: WalkSource) =>
  source.kind === 'typed' ||
  (source.kind !== 'simulated' && kind !== null && kind !== source.channels[0].kind)

function readingOf(workspace: Workspace, point: WalkPoint, held: Held | undefined) {
  const of = {
    pointId: point.id,
    asset: getAsset(workspace, point.assetId).name,
    sensor: point.sensor,
  }
  if (held) {
    const { doubt, advice } = held.judgement
    return { ...of, ...held.comparison, doubt, advice }
  }
  const grade = gradeOf(workspace, point)
  if (!grade) return null
  const level = grade.isJudged ? grade.level : null
  const comparison = compareReading(workspace, point, grade, { ...grade, level })
  return { ...of, ...comparison, doubt: null, advice: null }
}

export type WalkSummary = ReturnType<typeof walkSummary>

/** What a walk has found so far: the machines that were read, worst first, and what was not. */
export function walkSummary(workspace: Workspace, walkId: number) {
  const walk = getWalk(workspace, walkId)
  const points = walkPoints(workspace, walkId)
  const names = new Map(listAssets(workspace).map(({ id, name }) => [id, name]))
  const machines = [...Map.groupBy(points, ({ assetId }) => assetId)].map(([assetId, own]) => ({
    assetId,
    asset: names.get(assetId)!,
    own,
  }))
  const read = machines
    .filter(({ own }) => own.some(({ measurementId }) => measurementId !== null))
    .map(({ assetId, asset }) => {
      const { verdict } = storedSummary(workspace, assetId).summary
      const { level, cause, action } = verdict
      return { assetId, asset, level, cause, action, rank: rankOf(verdict, null) }
    })
    .sort((a, b) => b.rank - a.rank)
  const skips = machines.flatMap(({ assetId, asset, own }) =>
    [...Map.groupBy(own, ({ skipped }) => skipped)].flatMap(([reason, some]) =>
      reason === null ? [] : { assetId, asset, reason, sensors: some.map(({ sensor }) => sensor) },
    ),
  )
  const notes = machines.flatMap(({ assetId, asset }) =>
    listEvents(workspace, assetId)
      .filter(({ kind }) => kind === 'inspection')
      .filter(({ time }) => time >= walk.startedAt && time <= (walk.endedAt ?? Infinity))
      .map(({ note, time }) => ({ assetId, asset, note, time })),
  )
  return {
    ...headOf(workspace, walk, points),
    /** Those with a raised level, or with something that needs looking into. */
    exceptions: read.filter(({ level, cause }) => level || cause),
    normal: read.filter(({ level, cause }) => level === 0 && !cause).length,
    withoutLevel: read.filter(({ level, cause }) => level === null && !cause).length,
    skips,
    notes,
  }
}
