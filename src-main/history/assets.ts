import { isDeepStrictEqual } from 'node:util'
import { UserError } from '../user-error.ts'
import type {
  Criticality,
  FaultOrders,
  MachineClass,
  Reading,
  SensorKind,
  Unit,
  ZoneLimits,
} from '../vocabulary.ts'
import { FAULT_ORDER_KEYS } from '../vocabulary.ts'
import { parseLastImport } from './json-columns.ts'
import type { Workspace } from './workspace.ts'

export interface AssetSettings {
  /** The usual shaft speed, for measurements that carry none of their own. */
  rpm: number | null
  machineClass: MachineClass | null
  faultOrders: FaultOrders | null
}

/** What only the set-up changes. */
export interface AssetDetails {
  name: string
  /** The part of the plant, in the user's words. */
  area: string | null
  /** Null where the class's own apply. */
  zoneLimits: ZoneLimits | null
}

/** Where an asset stands in the plant's register. */
export interface Identification {
  /** Its name in the maintenance system. */
  tag: string | null
  criticality: Criticality | null
  /** The name that it shares with the assets of its make and duty, in any letter case. */
  twins: string | null
}

export interface Asset extends AssetSettings, AssetDetails, Identification {
  id: number
  simulated: boolean
}

export interface Sensor {
  id: number
  name: string
  kind: SensorKind
  unit: Unit
}

/** The orders are all null or none is, and so are the zones' limits. */
type AssetRow = Omit<Asset, 'simulated' | 'faultOrders' | 'zoneLimits'> &
  FaultOrders & { simulated: number; ab: number; bc: number; cd: number }

/** A deleted asset is hidden from all that goes through here. */
function selectAssets(workspace: Workspace, clause: string, ...values: unknown[]): Asset[] {
  return workspace
    .sql<AssetRow>(
      `SELECT id, name, simulated, rpm, machine_class AS machineClass, area, tag, criticality,
         twins, bpfo, bpfi, bsf, ftf, zone_ab AS ab, zone_bc AS bc, zone_cd AS cd
       FROM assets WHERE deleted_at IS NULL ${clause}`,
    )
    .all(...values)
    .map(({ bpfo, bpfi, bsf, ftf, ab, bc, cd, ...row }) => ({
      ...row,
      simulated: row.simulated === 1,
      faultOrders: bpfo === null ? null : { bpfo, bpfi, bsf, ftf },
      zoneLimits: ab === null ? null : [ab, bc, cd],
    }))
}

export const listAssets = (workspace: Workspace) => selectAssets(workspace, 'ORDER BY name')

export function findAsset(workspace: Workspace, name: string): Asset | undefined {
  return selectAssets(workspace, 'AND name = ?', name)[0]
}

/** In any letter case. Only restoring a deleted asset can give two the same tag. */
export const findTagged = (workspace: Workspace, tag: string) =>
  selectAssets(workspace, 'AND tag = ? COLLATE NOCASE', tag)

export function getAsset(workspace: Workspace, id: number): Asset {
  const [asset] = selectAssets(workspace, 'AND id = ?', id)
  if (!asset) throw new UserError('That asset is not in this workspace.', 'Choose another.')
  return asset
}

/** The other assets of its make and duty. A simulated one is no twin of a real one. */
export const listTwins = (workspace: Workspace, { id, twins, simulated }: Asset) =>
  selectAssets(
    workspace,
    'AND twins = ? AND id <> ? AND simulated = ? ORDER BY name',
    twins,
    id,
    Number(simulated),
  )

/** The named asset, created if need be. Simulated and real data never share one. */
export function ensureAsset(workspace: Workspace, name: string, simulated: boolean): Asset {
  workspace
    .sql('INSERT INTO assets (name, simulated) VALUES (?, ?) ON CONFLICT DO NOTHING')
    .run(name, Number(simulated))
  if (simulated) claimForSimulation(workspace, name)
  const asset = findAsset(workspace, name)!
  if (asset.simulated !== simulated) {
    throw new UserError(
      `"${asset.name}" holds ${asset.simulated ? 'simulated' : 'real'} measurements or is set up for them, and the two kinds are never mixed.`,
      'Use another asset name.',
    )
  }
  return asset
}

/** An asset that is no more than a name has nothing real to lose. */
function claimForSimulation(workspace: Workspace, name: string): void {
  workspace
    .sql(
      `UPDATE assets SET simulated = 1
       WHERE name = ? AND coalesce(rpm, machine_class, bpfo, tag) IS NULL
         AND NOT EXISTS (SELECT 1 FROM shafts WHERE asset_id = assets.id)
         AND NOT EXISTS (SELECT 1 FROM measurements WHERE asset_id = assets.id)`,
    )
    .run(name)
}

/** Changes what is not undefined. Another class comes with its own limits. */
export function updateAsset(
  workspace: Workspace,
  id: number,
  changes: Partial<AssetSettings & AssetDetails & Identification>,
) {
  const asset = getAsset(workspace, id)
  const stated = Object.entries(changes).filter(([, value]) => value !== undefined)
  const changed: Asset = { ...asset, ...Object.fromEntries(stated) }
  if (changes.zoneLimits === undefined && changed.machineClass !== asset.machineClass) {
    changed.zoneLimits = null
  }
  if (isDeepStrictEqual(changed, asset)) return
  workspace
    .sql(
      `UPDATE assets SET name = @name, area = @area, tag = @tag, criticality = @criticality,
         twins = @twins, rpm = @rpm, machine_class = @machineClass,
         bpfo = ?, bpfi = ?, bsf = ?, ftf = ?, zone_ab = ?, zone_bc = ?, zone_cd = ? WHERE id = @id`,
    )
    .run(
      FAULT_ORDER_KEYS.map((key) => changed.faultOrders?.[key] ?? null),
      changed.zoneLimits ?? [null, null, null],
      { ...changed, id },
    )
}

/** What the user confirmed for the latest import, to offer again for the next. */
export interface LastImport {
  reading: Reading
  intervalSeconds?: number
}

export function rememberImport(workspace: Workspace, id: number, last: LastImport): void {
  workspace.sql('UPDATE assets SET last_import = ? WHERE id = ?').run(JSON.stringify(last), id)
}

export function lastImport(workspace: Workspace, id: number): LastImport {
  const row = workspace
    .sql<{ last: string | null }>('SELECT last_import AS last FROM assets WHERE id = ?')
    .get(id)
  return row?.last ? parseLastImport(row.last, id) : { reading: {} }
}

export function listSensors(workspace: Workspace, assetId: number): Sensor[] {
  return workspace
    .sql<Sensor>('SELECT id, name, kind, unit FROM sensors WHERE asset_id = ? ORDER BY id')
    .all(assetId)
}

/** The asset's sensor of that name, which keeps the kind and unit that it was first given. */
export function ensureSensor(workspace: Workspace, assetId: number, sensor: Omit<Sensor, 'id'>) {
  const known = workspace
    .sql<Sensor>('SELECT id, name, kind, unit FROM sensors WHERE asset_id = ? AND name = ?')
    .get(assetId, sensor.name)
  if (known) return known
  checkSensorName(sensor.name)
  const { lastInsertRowid } = workspace
    .sql('INSERT INTO sensors (asset_id, name, kind, unit) VALUES (?, ?, ?, ?)')
    .run(assetId, sensor.name, sensor.kind, sensor.unit)
  return { ...sensor, id: Number(lastInsertRowid) }
}

/** Sensor names are used as keys of plain objects. */
export function checkSensorName(name: string): void {
  if (name in Object.prototype) {
    throw new UserError(`A sensor cannot be named "${name}".`, 'Give it another name.')
  }
}
