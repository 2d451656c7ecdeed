import { isDeepStrictEqual } from 'node:util'
import { UserError } from '../user-error.ts'
import {
  bandsAt,
  isSameName,
  MOST_BANDS,
  MOST_BANDS_AT_A_SENSOR,
  type Limits,
  type OwnBand,
  type OwnBandIndicator,
} from '../vocabulary.ts'
import type { Workspace } from './workspace.ts'

export interface StoredBand extends OwnBand {
  id: number
}

type BandRow = Omit<StoredBand, 'limits'> & Record<'mild' | 'moderate' | 'fault', number | null>

/** By name, with the asset's before a sensor's own. */
export const listBands = (workspace: Workspace, assetId: number): StoredBand[] =>
  workspace
    .sql<BandRow>(
      `SELECT id, name, sensor, quantity, low AS "from", high AS "to", axis, mild, moderate, fault
       FROM bands WHERE asset_id = ? ORDER BY name, sensor`,
    )
    .all(assetId)
    .map(({ mild, moderate, fault, ...band }) => ({
      ...band,
      limits: (mild ?? moderate ?? fault) === null ? null : ([mild, moderate, fault] as Limits),
    }))

/** Undefined once the band has been changed or removed. */
export const indicatorOfBandId = (workspace: Workspace, id: number) =>
  workspace
    .sql<OwnBandIndicator>("SELECT quantity || ':' || name FROM bands WHERE id = ?")
    .pluck()
    .get(id)

export const findBand = (bands: StoredBand[], { name, sensor }: Pick<OwnBand, 'name' | 'sensor'>) =>
  bands.find((one) => isSameName(one.name, name) && isSameName(one.sensor, sensor))

/** It takes the place of the band of that name and sensor. One that is unchanged costs no grading. */
export function storeBand(workspace: Workspace, assetId: number, band: OwnBand): void {
  const { name, sensor, quantity, from, to, axis, limits } = band
  workspace.transaction(() => {
    const known = findBand(listBands(workspace, assetId), band)
    if (known && isDeepStrictEqual(known, { ...band, id: known.id })) return
    if (known) deleteBand(workspace, known.id)
    workspace
      .sql('INSERT INTO bands VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)')
      .run(assetId, sensor, name, quantity, from, to, axis, ...(limits ?? [null, null, null]))
    refuseTooMany(listBands(workspace, assetId))
  })
}

export function refuseTooMany(bands: OwnBand[]): void {
  const countAt = ({ sensor }: OwnBand) =>
    bandsAt(bands, { name: sensor ?? '', kind: 'vibration' }).length
  if (bands.length <= MOST_BANDS && bands.every((band) => countAt(band) <= MOST_BANDS_AT_A_SENSOR))
    return
  throw new UserError(
    `A sensor can have ${MOST_BANDS_AT_A_SENSOR} bands of your own, and an asset ${MOST_BANDS}.`,
    'Remove one that is no longer needed.',
  )
}

export function deleteBand(workspace: Workspace, id: number): void {
  workspace.sql('DELETE FROM bands WHERE id = ?').run(id)
}

/** With their limits. Bands that only the other asset has stay. */
export function copyBands(workspace: Workspace, fromAssetId: number, toAssetId: number): void {
  for (const band of listBands(workspace, fromAssetId)) storeBand(workspace, toAssetId, band)
}
