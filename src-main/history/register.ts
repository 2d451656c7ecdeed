import { BEARINGS, FAULT_ORDER_KEYS, type Nameplate } from '../vocabulary.ts'
import { listAssets } from './assets.ts'
import type { Workspace } from './workspace.ts'

interface Details extends Nameplate {
  id: number
  everyDays: number | null
  designation: string | null
  /** How many are placed. */
  points: number
  /** The designations of the sensors' own bearings, or their names in the catalogue, as JSON. */
  ownBearings: string
  hasUnknownBearing: number
}

/** Every asset as a row of the register's table, in two queries however large the plant. */
export function listRegister(workspace: Workspace) {
  const rows = workspace
    .sql<Details>(
      `SELECT a.id, measure_every_days AS everyDays, a.bearing_designation AS designation,
         make, model, serial, power_kw AS powerKw, volts, amps, count(p.position) AS points,
         json_group_array(DISTINCT coalesce(b.name, p.bearing_designation, 'own figures'))
           FILTER (WHERE coalesce(b.placement, p.bearing_designation) NOT NULL) AS ownBearings,
         max(a.bearing_designation NOT NULL AND a.bpfo IS NULL
           OR p.bearing_designation NOT NULL AND b.placement IS NULL) AS hasUnknownBearing
       FROM assets a LEFT JOIN nameplates n ON n.asset_id = a.id
       LEFT JOIN placements p ON p.asset_id = a.id
       LEFT JOIN bearings b ON b.asset_id = a.id AND b.placement = p.position
       GROUP BY a.id`,
    )
    .all()
  const details = new Map(rows.map((row) => [row.id, row]))
  return listAssets(workspace).flatMap(({ faultOrders, ...asset }) => {
    const found = details.get(asset.id)
    // Another process may have made it between the two queries.
    if (!found) return []
    const { everyDays, designation, points, ownBearings, hasUnknownBearing } = found
    const { make, model, serial, powerKw, volts, amps } = found
    const listed = Object.keys(BEARINGS).find((name) =>
      FAULT_ORDER_KEYS.every((key) => BEARINGS[name][key] === faultOrders?.[key]),
    )
    const main = designation ?? listed ?? (faultOrders ? 'own figures' : [])
    return {
      ...asset,
      nameplate: { make, model, serial, powerKw, volts, amps },
      everyDays,
      points,
      bearings: [...new Set([main, JSON.parse(ownBearings) as string[]].flat())],
      hasUnknownBearing: hasUnknownBearing === 1,
    }
  })
}
