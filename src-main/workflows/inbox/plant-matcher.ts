import { listAssets } from '../../history/assets.ts'
import { listAliases, listSensorNames } from '../../history/inbox.ts'
import type { Workspace } from '../../history/workspace.ts'
import { createMatcher, type Matcher } from './match.ts'

/** Knows the register's real assets as they are now, and the words that the user has assigned. */
export function plantMatcher(workspace: Workspace): Matcher {
  const sensors = Map.groupBy(listSensorNames(workspace), ({ assetId }) => assetId)
  const assets = listAssets(workspace)
    .filter(({ simulated }) => !simulated)
    .map(({ id, name, tag, area }) => {
      return { id, name, tag, area, sensors: (sensors.get(id) ?? []).map((one) => one.name) }
    })
  const aliases = listAliases(workspace)
  return createMatcher(assets, {
    assets: aliases.flatMap(({ word, assetId, sensor }) =>
      sensor === null ? { word, assetId: assetId! } : [],
    ),
    sensors: aliases.flatMap(({ word, assetId, sensor }) =>
      sensor === null ? [] : { word, assetId, sensor },
    ),
  })
}
