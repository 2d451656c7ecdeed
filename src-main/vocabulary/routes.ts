/** A sensor on a route. It goes by name, since it may be listed before its first reading. */
export interface RoutePoint {
  assetId: number
  sensor: string
}

export const MOST_ROUTE_POINTS = 25_000

export const POINT_STATES = { done: 'Done', due: 'Due', missed: 'Missed' } as const
export type PointState = keyof typeof POINT_STATES

/** Sensors' names are the same in any letter case. */
export const pointKey = ({ assetId, sensor }: RoutePoint) => `${assetId} ${sensor.toLowerCase()}`
