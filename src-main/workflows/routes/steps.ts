import { gradesOfMeasurements } from '../../history/health/grades.ts'
import { listSensors } from '../../history/assets.ts'
import { placeTake, visitOf, type Take } from '../../history/routes/walk-readings.ts'
import { getWalk, insertBefore, isOpen, markPoint, standAt } from '../../history/routes/walks.ts'
import { storeSpeed, walkPoints, type Walk, type WalkPoint } from '../../history/routes/walks.ts'
import { replaceSpeed } from '../../history/speeds.ts'
import { rehearse, type Workspace } from '../../history/workspace.ts'
import { figure } from '../../reports/wording.ts'
import { UserError } from '../../user-error.ts'
import { LEVELS, pointKey } from '../../vocabulary.ts'
import { saveEvent } from '../plant/events.ts'
import { compareReading, type Comparison } from './comparison.ts'
import { judgeReading, type Judgement } from './judge-take.ts'

/** A point of a walk that is under way. */
export interface Place {
  walk: Walk
  point: WalkPoint
}

/** A doubtful reading, which is not stored until it is confirmed or kept. */
export interface Held extends Place {
  take: Take
  judgement: Judgement
  comparison: Comparison
}

export function placeOf(workspace: Workspace, at: { walkId: number; pointId: number }): Place {
  const walk = getWalk(workspace, at.walkId)
  if (walk.endedAt !== null) throw new UserError('That walk has ended.', 'Start another.')
  const point = walkPoints(workspace, walk.id).find(({ id }) => id === at.pointId)
  if (point) return { walk, point }
  throw new UserError('That point is no longer on the walk.', 'Go on with the next.')
}

/** The place of one of the same machine's sensors, which joins the walk if it is not on it. */
export function placeOfSensor(workspace: Workspace, { walk, point }: Place, sensor: string): Place {
  const key = pointKey({ assetId: point.assetId, sensor })
  const known = walkPoints(workspace, walk.id).find((one) => pointKey(one) === key)
  const pointId = known?.id ?? insertBefore(workspace, walk.id, point, sensor)
  return placeOf(workspace, { walkId: walk.id, pointId })
}

/** Null until the reading has been stored and graded. */
export function gradeOf(workspace: Workspace, { assetId, sensor, measurementId }: WalkPoint) {
  if (measurementId === null) return null
  const key = pointKey({ assetId, sensor })
  const own = listSensors(workspace, assetId).find(
    ({ name }) => pointKey({ assetId, sensor: name }) === key,
  )
  const grades = gradesOfMeasurements(workspace, [measurementId])
  return grades.find(({ sensorId }) => sensorId === own?.id) ?? null
}

/**
 * Stores a take, unless the engine doubts it: then it is given back to be held. `earlier` is what is
 * held for the same point. Two raised readings in a row confirm each other.
 */
export function offerTake(workspace: Workspace, place: Place, take: Take, earlier?: Held) {
  const { walk, point } = place
  const tried = rehearse(workspace, () => {
    const where = placeTake(workspace, walk.id, point, take)
    const judgement = judgeReading(workspace, point.assetId, where)
    if (!judgement) {
      throw new UserError(
        'The laptop’s clock is far from this machine’s other readings, so a new one would not count.',
        'Set the clock.',
      )
    }
    const comparison = compareReading(workspace, point, where, judgement)
    return { ...place, take, judgement, comparison }
  })
  const { doubt, advice, isRaised, isSound } = tried.judgement
  const repeatsStored = holdsHighReading(workspace, place, take.time)
  if (repeatsStored && !(isRaised && isSound)) {
    throw new UserError(
      `The high reading at "${point.sensor}" has been confirmed, so this one does not replace it.`,
      'Add a note. If it is of another machine, exclude its measurement in the Label view.',
    )
  }
  // A flawed reading refutes nothing, so the high one goes on waiting.
  if (earlier?.judgement.isRaised && earlier.judgement.isSound && !isSound) {
    throw new UserError(
      `That reading cannot be used. ${advice}`,
      'The high one before it still waits: take it again, keep it, or skip the point.',
    )
  }
  const isConfirmed = isSound && isRaised && (repeatsStored || earlier?.judgement.isRaised)
  if (doubt && !isConfirmed) {
    standAt(workspace, walk.id, point.id)
    return tried
  }
  storeTake(workspace, place, take)
  return null
}

/** A raised reading is stored only once the last visit, a second take or the walker bears it out. */
function holdsHighReading(workspace: Workspace, { walk, point }: Place, time: number): boolean {
  const grade = gradeOf(workspace, point)
  if (!grade?.level || grade.measurementId !== visitOf(workspace, walk.id, point.assetId, time))
    return false
  const stored = judgeReading(workspace, point.assetId, grade)
  return Boolean(stored?.isRaised && stored.isSound)
}

export function storeTake(workspace: Workspace, { walk, point }: Place, take: Take): void {
  workspace.transaction(() => {
    const { measurementId } = placeTake(workspace, walk.id, point, take)
    markPoint(workspace, point.id, { measurementId })
    moveOn(workspace, { walk, point })
  })
}

/** To the next point that is still to be read, and from the end to any that was passed by. */
function moveOn(workspace: Workspace, { walk, point }: Place): void {
  const points = walkPoints(workspace, walk.id)
  const ahead = points.slice(points.findIndex(({ id }) => id === point.id))
  standAt(workspace, walk.id, (ahead.find(isOpen) ?? points.find(isOpen))?.id ?? null)
}

/** What has been read or skipped before stays. A high reading that was waiting leaves a note on the asset. */
export function skip(
  workspace: Workspace,
  place: Place,
  { whole, reason }: { whole: 'point' | 'machine'; reason: string },
  held?: Held,
): void {
  const { walk, point } = place
  workspace.transaction(() => {
    if (held?.judgement.isRaised) {
      const { level, figures } = held.comparison
      const values = figures.map(({ title, now, unit }) => `${title} ${figure(now)} ${unit}`)
      const note = `A ${LEVELS[level ?? 1].name} reading at ${held.point.sensor} was set aside (${values.join(', ')}): ${reason}`
      saveEvent(workspace, { assetId: held.point.assetId, kind: 'inspection', note })
    }
    for (const one of walkPoints(workspace, walk.id)) {
      const isOfRest = whole === 'machine' && one.assetId === point.assetId && isOpen(one)
      const isMeant = isOfRest || one.id === point.id
      if (isMeant && one.measurementId === null) markPoint(workspace, one.id, { skipped: reason })
    }
    moveOn(workspace, place)
  })
}

/** For the machine's readings on this walk, before and after. Null goes back to its usual speed. */
export function setSpeed(workspace: Workspace, { walk, point }: Place, rpm: number | null): void {
  workspace.transaction(() => {
    storeSpeed(workspace, walk.id, point.assetId, rpm)
    const visit = visitOf(workspace, walk.id, point.assetId, Date.now())
    if (visit !== null) replaceSpeed(workspace, visit, rpm, rpm === null ? null : 'engineer')
  })
}
