import { USUAL_PLANT_SETTINGS, type PlantSettings } from '../vocabulary.ts'
import { parsePlantSettings } from './json-columns.ts'
import type { Workspace } from './workspace.ts'

export function plantSettings(workspace: Workspace): PlantSettings {
  const row = workspace.sql<{ settings: string }>('SELECT settings FROM plant_settings').get()
  return { ...USUAL_PLANT_SETTINGS, ...parsePlantSettings(row?.settings ?? '{}') }
}

export function storePlantSettings(workspace: Workspace, settings: PlantSettings): void {
  workspace.sql('REPLACE INTO plant_settings VALUES (1, ?)').run(JSON.stringify(settings))
}

/** Null goes back to the plant's interval. */
export function storeInterval(workspace: Workspace, assetId: number, days: number | null): void {
  workspace.sql('UPDATE assets SET measure_every_days = ? WHERE id = ?').run(days, assetId)
}

export const intervalOf = (workspace: Workspace, assetId: number) =>
  workspace
    .sql<{ days: number | null }>('SELECT measure_every_days AS days FROM assets WHERE id = ?')
    .get(assetId)!.days
