import type { PastImport } from './imports.ts'
import type { Workspace } from './workspace.ts'

/** The asset's columns that an import may set, in the groups that change together. */
const COLUMNS = {
  rpm: 'rpm',
  machineClass: 'machine_class, zone_ab, zone_bc, zone_cd',
  faultOrders: 'bpfo, bpfi, bsf, ftf',
  lastImport: 'last_import',
}

export type Setting = keyof typeof COLUMNS

type Import = Pick<PastImport, 'id' | 'assetId'>

const valueOf = (workspace: Workspace, assetId: number, setting: Setting) =>
  JSON.stringify(
    workspace.sql(`SELECT ${COLUMNS[setting]} FROM assets WHERE id = ?`).raw().get(assetId),
  )

/** Each setting as it is now, for `creditSettings`. */
export const settingsBefore = (workspace: Workspace, assetId: number, settings: Setting[]) =>
  new Map(settings.map((setting) => [setting, valueOf(workspace, assetId, setting)]))

/** Notes that an import stated these settings, and made them what they are now. */
export function creditSettings(
  workspace: Workspace,
  { id, assetId }: Import,
  before: Map<Setting, string>,
): void {
  const credit = workspace.sql(
    `INSERT INTO imported_settings VALUES (?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET new_value = excluded.new_value`,
  )
  for (const [setting, old] of before)
    credit.run(id, setting, old, valueOf(workspace, assetId, setting))
}

/** The settings that stand as this import changed them, and that no later one has stated. */
export function settingsOwedTo(workspace: Workspace, { id, assetId }: Import) {
  return workspace
    .sql<{ setting: Setting; old: string; now: string }>(
      `SELECT setting, old_value AS old, new_value AS now FROM imported_settings own
       WHERE import_id = ? AND old_value != new_value AND NOT EXISTS (
         SELECT 1 FROM imported_settings JOIN imports i ON i.id = import_id
         WHERE asset_id = ? AND setting = own.setting AND import_id > own.import_id)`,
    )
    .all(id, assetId)
    .filter(({ setting, now }) => now === valueOf(workspace, assetId, setting))
}

/** Leaves the asset's settings as if the import had not happened. */
export function revertSettings(workspace: Workspace, past: Import): void {
  for (const { setting, old } of settingsOwedTo(workspace, past)) {
    const values = JSON.parse(old) as unknown[]
    workspace
      .sql(`UPDATE assets SET (${COLUMNS[setting]}) = (${values.map(() => '?')}) WHERE id = ?`)
      .run(values, past.assetId)
  }
  workspace
    .sql(
      `UPDATE imported_settings AS next SET old_value = own.old_value FROM imported_settings own
       WHERE own.import_id = @id AND next.setting = own.setting AND next.old_value = own.new_value
         AND next.import_id = (SELECT min(import_id) FROM imported_settings
           JOIN imports i ON i.id = import_id
           WHERE asset_id = @assetId AND setting = own.setting AND import_id > @id)`,
    )
    .run({ id: past.id, assetId: past.assetId })
}
