import { isDeepStrictEqual } from 'node:util'
import { BLANK_NAMEPLATE, type Nameplate } from '../vocabulary.ts'
import type { Workspace } from './workspace.ts'

export const getNameplate = (workspace: Workspace, assetId: number): Nameplate =>
  workspace
    .sql<Nameplate>(
      'SELECT make, model, serial, power_kw AS powerKw, volts, amps FROM nameplates WHERE asset_id = ?',
    )
    .get(assetId) ?? BLANK_NAMEPLATE

export function saveNameplate(workspace: Workspace, assetId: number, nameplate: Nameplate): void {
  if (isDeepStrictEqual(nameplate, getNameplate(workspace, assetId))) return
  workspace.sql('DELETE FROM nameplates WHERE asset_id = ?').run(assetId)
  if (isDeepStrictEqual(nameplate, BLANK_NAMEPLATE)) return
  workspace
    .sql(
      'INSERT INTO nameplates VALUES (@assetId, @make, @model, @serial, @powerKw, @volts, @amps)',
    )
    .run({ assetId, ...nameplate })
}
