import { bandEdgesHz, bandsAt, type OwnBand } from '../../src-main/api/constants.ts'
import type { Span } from '../charts/scale.ts'

/** A band of the user's own, as it lies on one spectrum. */
export interface Shade {
  name: string
  edgesHz: Span
}

export const shadesOf = (
  bands: OwnBand[],
  sensor: { name: string; kind: string },
  shaftHz: number | null,
): Shade[] =>
  bandsAt(bands, sensor).flatMap((band) => {
    const edgesHz = bandEdgesHz(band, shaftHz)
    return edgesHz ? { name: band.name, edgesHz } : []
  })
