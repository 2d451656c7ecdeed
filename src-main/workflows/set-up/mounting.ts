import { getMachine } from '../../history/machine.ts'
import type { Workspace } from '../../history/workspace.ts'
import { knownOrdersOf, placementOf, shaftRatiosOf, type Mounting } from '../../vocabulary.ts'

/** Gives what turns near each of the asset's sensors, by name. */
export function mountingsOf(workspace: Workspace, assetId: number): (sensor: string) => Mounting {
  const machine = getMachine(workspace, assetId)
  const ratios = shaftRatiosOf(machine.shafts)
  const gearMeshes = machine.shafts.flatMap(({ name, drive }): Mounting['gearMeshes'] => {
    if (drive?.by !== 'gear') return []
    const driving = ratios.get(drive.from)!
    return [{ order: driving * drive.driver, shaftRatios: [driving, ratios.get(name)!] }]
  })
  return (sensor) => {
    const { direction, shaft, bearing: own } = placementOf(machine, sensor)
    const bearing = own ?? (shaft === machine.shafts[0].name ? machine.bearing : null)
    return {
      direction,
      shaftRatio: ratios.get(shaft)!,
      faultOrders: knownOrdersOf(bearing),
      shaftRatios: [...ratios.values()],
      gearMeshes,
    }
  }
}
