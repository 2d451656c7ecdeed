import type { Mounting } from '../../vocabulary.ts'

/** A frequency that the machine is expected to make, whose multiples can be marked. */
export interface Marker {
  /** Markers of one family are switched on together. */
  family: 'Shaft' | 'BPFO' | 'BPFI' | 'BSF' | 'FTF' | 'Gear mesh'
  label: string
  hz: number
}

/** `rpm` is the asset's first shaft's. */
export function markersOf(
  { shaftRatio, faultOrders, gearMeshes }: Mounting,
  rpm: number,
): Marker[] {
  const shaftHz = (shaftRatio * rpm) / 60
  const bearing = Object.entries(faultOrders ?? {}).map(([key, order]) => {
    const family = key.toUpperCase() as Marker['family']
    return { family, label: family, hz: (order as number) * shaftHz }
  })
  const meshes = gearMeshes.map(({ order }, at): Marker => ({
    family: 'Gear mesh',
    label: gearMeshes.length > 1 ? `GMF${at + 1}` : 'GMF',
    hz: (order * rpm) / 60,
  }))
  return [{ family: 'Shaft', label: '', hz: shaftHz }, ...bearing, ...meshes]
}
