import {
  getAsset,
  listAssets,
  listSensors,
  listTwins,
  type Asset,
  type Sensor,
} from '../../history/assets.ts'
import type { Workspace } from '../../history/workspace.ts'
import { unitName } from '../../reports/wording.ts'
import { UserError } from '../../user-error.ts'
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

/** Every other asset, the like ones first and its twins before the rest, each with what sets it apart if anything does. */
export function likeMachines(workspace: Workspace, assetId: number, wanted?: string[]) {
  const asset = getAsset(workspace, assetId)
  const sensors = readableSensors(workspace, assetId, wanted)
  const twins = new Set(listTwins(workspace, asset).map(({ id }) => id))
  return listAssets(workspace)
    .filter(({ id }) => id !== assetId && sensors.length > 0)
    .map((other) => ({
      id: other.id,
      name: other.name,
      isTwin: twins.has(other.id),
      difference: differenceOf(workspace, asset, sensors, other),
    }))
    .sort(
      (a, b) =>
        Number(a.difference !== null) - Number(b.difference !== null) ||
        Number(b.isTwin) - Number(a.isTwin),
    )
}

/** The ids of the asset's twins that have been measured. */
export function twinsToShareWith(workspace: Workspace, assetId: number, most: number): number[] {
  const asset = getAsset(workspace, assetId)
  const twins = listTwins(workspace, asset).filter(
    ({ id }) => listSensors(workspace, id).length > 0,
  )
  if (twins.length > 0 && twins.length <= most) return twins.map(({ id }) => id)
  throw twins.length === 0
    ? new UserError(
        `"${asset.name}" has no twin that has been measured.`,
        'Give like machines one twin group in their set-up, or name the machines to share with.',
      )
    : new UserError(
        `"${asset.name}" has ${twins.length} twins, and a model is shared with at most ${most}.`,
        'Name the machines to share with.',
      )
}
