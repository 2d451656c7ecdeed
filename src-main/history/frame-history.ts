import type { FrameFlaw } from '../vocabulary.ts'
import { noSuchFrame, summariseCarriedOver } from './frames.ts'
import { IN_SERVICE_PERIOD, servicePeriodOf } from './service-periods.ts'
import type { Workspace } from './workspace.ts'

/** When a frame was taken, and how the machine was being run. */
export interface FrameFacts {
  id: number
  measurementId: number
  assetId: number
  sensorId: number
  sensor: string
  time: number | null
  spaced: number
  file: string | null
  rpm: number | null
  load: number | null
  flaw: FrameFlaw | null
  /** The picture's mean over its coolest pixel, in kelvin. */
  warmthK: number | null
}

const SELECT_FACTS = `SELECT f.id, m.id AS measurementId, m.asset_id AS assetId, s.id AS sensorId,
    s.name AS sensor, coalesce(f.time, m.time) AS time, spaced, coalesce(f.file, m.file) AS file,
    rpm, load, flaw, mean_c - min_c AS warmthK
  FROM measurements m
  CROSS JOIN frames f ON f.measurement_id = m.id
  CROSS JOIN sensors s ON s.id = f.sensor_id`

export function frameFacts(workspace: Workspace, frameId: number): FrameFacts {
  summariseCarriedOver(workspace)
  const facts = workspace
    .sql<FrameFacts>(
      `${SELECT_FACTS} WHERE m.id = (SELECT measurement_id FROM frames WHERE id = @frameId)
         AND f.id = @frameId`,
    )
    .get({ frameId })
  if (!facts) throw noSuchFrame()
  return facts
}

/** Of the same camera and size, with the running machine's temperatures, and no repair between. */
const SELECT_COMPARABLE = `${SELECT_FACTS}
  WHERE m.asset_id = @assetId AND f.sensor_id = @sensorId AND radiometric AND flaw IS NULL
    AND (width, height) = (SELECT width, height FROM frames WHERE id = @id) AND rpm IS NOT 0
    AND ${IN_SERVICE_PERIOD}
    AND NOT EXISTS (SELECT 1 FROM labels WHERE measurement_id = m.id AND field = 'excluded' AND value)`

/** `earliest` lets the index pass over all that came before the repair. */
function searchLike(workspace: Workspace, like: FrameFacts) {
  const life = servicePeriodOf(workspace, like.assetId, like.measurementId)
  return { ...like, ...life, earliest: like.spaced ? -Infinity : life.fromTime }
}

/** Dated and undated frames have no order between them, so each kind has its own first. */
export function firstComparable(workspace: Workspace, like: FrameFacts) {
  const dated = like.time === null ? 'm.time IS NULL' : 'm.time >= @earliest'
  return workspace
    .sql<FrameFacts>(`${SELECT_COMPARABLE} AND ${dated} ORDER BY m.time, m.id LIMIT 1`)
    .get(searchLike(workspace, like))
}

export function lastComparable(
  workspace: Workspace,
  like: FrameFacts,
  until: number,
  count: number,
) {
  return workspace
    .sql<FrameFacts>(
      `${SELECT_COMPARABLE} AND m.time BETWEEN @earliest AND @until ORDER BY m.time DESC LIMIT @count`,
    )
    .all({ ...searchLike(workspace, like), until, count })
}

type TimelineRow = [
  id: number,
  time: number | null,
  spaced: number,
  maxC: number | null,
  measurementId: number,
]

/** One camera's frames in time order, the undated first, as lean rows: there may be a month's. */
export function cameraTimeline(workspace: Workspace, sensorId: number) {
  summariseCarriedOver(workspace)
  const rows = workspace
    .sql<TimelineRow>(
      `SELECT f.id, coalesce(f.time, m.time), spaced, iif(flaw IS NULL, max_c, NULL), m.id
       FROM frames f CROSS JOIN measurements m ON m.id = f.measurement_id
       WHERE sensor_id = ? ORDER BY f.id`,
    )
    .raw()
    .all(sensorId)
  return rows
    .map(([id, time, spaced, maxC, measurementId]) => {
      return { id, measurementId, time, spaced: spaced === 1, maxC }
    })
    .sort(
      (a, b) =>
        (a.time ?? Number.MIN_SAFE_INTEGER) - (b.time ?? Number.MIN_SAFE_INTEGER) || a.id - b.id,
    )
}

export function listCameras(workspace: Workspace, assetId: number) {
  return workspace
    .sql<{ id: number; name: string }>(
      `SELECT id, name FROM sensors WHERE asset_id = ?
         AND EXISTS (SELECT 1 FROM frames WHERE sensor_id = sensors.id) ORDER BY id`,
    )
    .all(assetId)
}
