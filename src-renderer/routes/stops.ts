import { pointKey, type RoutePoint } from '../../src-main/api/constants.ts'

/** A machine on a route, with the points that are read there in a row. */
export interface Stop {
  assetId: number
  sensors: string[]
}

/** A row of the editor: a stop itself, or the point at that place in it. */
export interface Row {
  stop: number
  point: number | null
}

/** A route's stops, and the row that the cursor is on. */
export interface Edit {
  stops: Stop[]
  row: Row
}

export function stopsOf(points: RoutePoint[]): Stop[] {
  const stops: Stop[] = []
  for (const { assetId, sensor } of points) {
    if (stops.at(-1)?.assetId !== assetId) stops.push({ assetId, sensors: [] })
    stops.at(-1)!.sensors.push(sensor)
  }
  return stops
}

export const pointsOf = (stops: Stop[]): RoutePoint[] =>
  stops.flatMap(({ assetId, sensors }) => sensors.map((sensor) => ({ assetId, sensor })))

export const rowsOf = (stops: Stop[]): Row[] =>
  stops.flatMap(({ sensors }, stop) => [null, ...sensors.keys()].map((point) => ({ stop, point })))

/** New machines go after the cursor's. One that is on the route gains the points that it lacks. */
export function added({ stops: before, row }: Edit, wanted: Stop[]): Edit {
  const listed = new Set(pointsOf(before).map(pointKey))
  const stops = before.map((stop) => ({ ...stop }))
  const known = new Map(stops.map((stop) => [stop.assetId, stop]))
  const fresh: Stop[] = []
  for (const { assetId, sensors } of wanted) {
    const lacking = sensors.filter((sensor) => !listed.has(pointKey({ assetId, sensor })))
    const stop = known.get(assetId)
    if (stop) stop.sensors = [...stop.sensors, ...lacking]
    else fresh.push({ assetId, sensors })
  }
  const at = Math.min(row.stop + 1, stops.length)
  return {
    stops: [...stops.slice(0, at), ...fresh, ...stops.slice(at)],
    row: fresh.length > 0 ? { stop: at + fresh.length - 1, point: null } : row,
  }
}

function shifted<Item>(items: Item[], from: number, by: number) {
  const to = Math.max(0, Math.min(items.length - 1, from + by))
  return { to, items: items.toSpliced(from, 1).toSpliced(to, 0, items[from]) }
}

/** A machine moves with its points, and a point within its machine. */
export function moved({ stops, row: { stop, point } }: Edit, by: number): Edit {
  if (point === null) {
    const { to, items } = shifted(stops, stop, by)
    return { stops: items, row: { stop: to, point } }
  }
  const { to, items: sensors } = shifted(stops[stop].sensors, point, by)
  return { stops: stops.with(stop, { ...stops[stop], sensors }), row: { stop, point: to } }
}

export function removed({ stops, row: { stop, point } }: Edit): Edit {
  if (point === null) {
    const row = { stop: Math.max(0, Math.min(stop, stops.length - 2)), point }
    return { stops: stops.toSpliced(stop, 1), row }
  }
  const sensors = stops[stop].sensors.toSpliced(point, 1)
  return {
    stops: stops.with(stop, { ...stops[stop], sensors }),
    row: { stop, point: sensors.length > 0 ? Math.min(point, sensors.length - 1) : null },
  }
}
