import { getAsset, listAssets, listSensors, type Asset, type Sensor } from '../../history/assets.ts'
import type { Workspace } from '../../history/workspace.ts'
import { unitName } from '../../reports/wording.ts'
import { unitFactor } from '../../vocabulary.ts'
import { MODALITIES } from '../experiments/variants.ts'

export const namesake = <Named extends { name: string }>(among: Named[], name: string) =>
  among.find((other) => other.name.toLowerCase() === name.toLowerCase())

/** Those of the asset's sensors that a model can read, and that are `wanted` if any are. */
export function readableSensors(workspace: Workspace, assetId: number, wanted?: string[]) {
  const names = wanted?.map((name) => name.toLowerCase())
  return listSensors(workspace, assetId).filter(
    ({ name, kind }) => kind in MODALITIES && (names?.includes(name.toLowerCase()) ?? true),
  )
}

/** What keeps `other` from sharing a model that reads `sensors` of `asset`, or null if nothing does. */
export function differenceOf(workspace: Workspace, asset: Asset, sensors: Sensor[], other: Asset) {
  if (asset.simulated !== other.simulated) {
    const [simulated, real] = asset.simulated ? [asset, other] : [other, asset]
    return `"${simulated.name}" is simulated and "${real.name}" is real, and the two are never mixed.`
  }
  const theirs = listSensors(workspace, other.id)
  const missing = sensors.filter(({ name }) => !namesake(theirs, name))
  const quoted = (some: Sensor[]) => some.map(({ name }) => `"${name}"`).join(', ') || 'none'
  if (missing.length > 0) {
    return `"${other.name}" has no sensor named ${quoted(missing)}: it has ${quoted(theirs)}.`
  }
  const measures = ({ kind, unit }: Sensor) => `${kind} in ${unitName(unit)}`
  for (const sensor of sensors) {
    const twin = namesake(theirs, sensor.name)!
    if (twin.kind === sensor.kind && unitFactor(twin.unit, sensor.unit) !== null) continue
    return `"${sensor.name}" measures ${measures(sensor)} on "${asset.name}", but ${measures(twin)} on "${other.name}".`
  }
  return null
}

/** Every other asset, the like ones first, each with what sets it apart if anything does. */
export function likeMachines(workspace: Workspace, assetId: number, wanted?: string[]) {
  const asset = getAsset(workspace, assetId)
  const sensors = readableSensors(workspace, assetId, wanted)
  return listAssets(workspace)
    .filter(({ id }) => id !== assetId && sensors.length > 0)
    .map((other) => ({
      id: other.id,
      name: other.name,
      difference: differenceOf(workspace, asset, sensors, other),
    }))
    .sort((a, b) => Number(a.difference !== null) - Number(b.difference !== null))
}
