import { z } from 'zod'
import { sourceSchema } from '../../acquisition/settings.ts'
import { getAsset } from '../../history/assets.ts'
import { monitoringSetUp } from '../../history/monitoring.ts'
import { knownPoints } from '../../history/routes/routes.ts'
import { endWalk, insertWalk, latestRealWalk, latestWalk } from '../../history/routes/walks.ts'
import { useSource, walkPoints, type Walk, type Walked } from '../../history/routes/walks.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import { validate } from '../../validate.ts'
import { pointKey, WALK_RECORD_SECONDS } from '../../vocabulary.ts'
import type { RoutePoint, SensorKind, SourceSettings, WalkSource } from '../../vocabulary.ts'
import { saveMonitoring } from '../monitor/set-up.ts'
import { routeStatus } from './status.ts'

const isPortable = (source: SourceSettings) => source.kind === 'mcc' || source.kind === 'sound'

const [mcc, sound] = sourceSchema(z.never()).options

export const walkSourceSchema = z.discriminatedUnion('kind', [
  mcc,
  sound,
  z.strictObject({ kind: z.literal('simulated') }),
  z.strictObject({ kind: z.literal('typed') }),
])

export const sourceOf = ({ source }: Walk): WalkSource =>
  validate(walkSourceSchema, JSON.parse(source), 'Resume the walk from its route, with a source.')

/** A picture is taken with a camera and imported, so a walk passes its viewpoint by. */
function withoutCameras<Point extends RoutePoint>(workspace: Workspace, points: Point[]) {
  const cameras = knownPoints(workspace).filter(({ kind }) => kind === 'thermal')
  const keys = new Set(cameras.map(pointKey))
  return points.filter((point) => !keys.has(pointKey(point)))
}

function roundPoints(workspace: Workspace, assetId: number): RoutePoint[] {
  const { points } = monitoringSetUp(workspace, assetId)
  if (points.length > 0) return points.map((sensor) => ({ assetId, sensor }))
  return withoutCameras(workspace, knownPoints(workspace, assetId))
}

/** What a walk would be started with: the same as last time, where there was one. */
export function walkOffer(workspace: Workspace, walked: Walked) {
  const { routeId, assetId } = walked
  const { simulated } =
    assetId === null ? routeStatus(workspace, routeId!) : getAsset(workspace, assetId)
  const own = latestWalk(workspace, walked)
  const last = own ?? latestRealWalk(workspace)
  const setUp = assetId === null ? null : monitoringSetUp(workspace, assetId)
  const wired = setUp?.sources.find(isPortable)
  const source = simulated ? { kind: 'simulated' as const } : (wired ?? (last && sourceOf(last)))
  return {
    simulated,
    source: source ?? null,
    recordSeconds: (wired ? setUp : last)?.recordSeconds ?? WALK_RECORD_SECONDS,
    /** Of one asset's round. */
    sensors: assetId === null ? [] : roundPoints(workspace, assetId).map(({ sensor }) => sensor),
    unfinished: own?.endedAt === null ? { walkId: own.id, startedAt: own.startedAt } : null,
  }
}

export interface WalkRequest extends Walked {
  source?: WalkSource
  recordSeconds?: number
  /** For one asset's round, which remembers them. */
  sensors?: string[]
  dueOnly?: boolean
  /** Ends an unfinished walk, which is otherwise resumed. */
  afresh?: boolean
}

/** Gives the walk's id. */
export function startWalk(workspace: Workspace, request: WalkRequest): number {
  return workspace.transaction(() => {
    const offer = walkOffer(workspace, request)
    const { source = offer.source, recordSeconds = offer.recordSeconds } = request
    if (!source) throw new UserError('No source has been chosen for a walk yet.', 'Name one.')
    const unfinished = offer.unfinished?.walkId
    if (unfinished && request.afresh) endWalk(workspace, unfinished)
    const id =
      unfinished && !request.afresh
        ? unfinished
        : insertWalk(workspace, request, pointsToWalk(workspace, request))
    const points = walkPoints(workspace, id)
    for (const assetId of new Set(points.map(({ assetId }) => assetId))) {
      checkSource(workspace, assetId, source)
    }
    if ('channels' in source) checkKind(workspace, points, source.channels[0].kind)
    useSource(workspace, id, source, recordSeconds)
    return id
  })
}

function pointsToWalk(workspace: Workspace, request: WalkRequest): RoutePoint[] {
  const { routeId, assetId, sensors, dueOnly } = request
  if (assetId !== null && sensors) saveMonitoring(workspace, assetId, { points: sensors })
  const points =
    assetId === null
      ? routeStatus(workspace, routeId!).points.filter(({ state }) => !dueOnly || state !== 'done')
      : roundPoints(workspace, assetId)
  const walked = withoutCameras(workspace, points)
  if (walked.length > 0) return walked
  throw dueOnly
    ? new UserError('No point of this route is due.', 'Walk all of it, or wait.')
    : new UserError('There is no point to read.', 'Add some first.')
}

/** A sound card is taken for a microphone until it is set up otherwise, which is easily missed. */
function checkKind(workspace: Workspace, points: RoutePoint[], kind: SensorKind): void {
  const kinds = new Map(knownPoints(workspace).map((point) => [pointKey(point), point.kind]))
  if (points.some((point) => (kinds.get(pointKey(point)) ?? kind) === kind)) return
  throw new UserError(
    `The sensor is set up to measure ${kind}, and none of these points does.`,
    'State what it measures, or choose another source.',
  )
}

/** Made-up readings never reach a real asset, nor a real sensor's a simulated one. */
export function checkSource(workspace: Workspace, assetId: number, { kind }: WalkSource): void {
  const { name, simulated } = getAsset(workspace, assetId)
  if (kind === 'typed' || simulated === (kind === 'simulated')) return
  throw simulated
    ? new UserError(
        `"${name}" is simulated, and takes no real reading.`,
        'Use the simulated sensor.',
      )
    : new UserError(`"${name}" is real, and takes no simulated reading.`, 'Use a real sensor.')
}
