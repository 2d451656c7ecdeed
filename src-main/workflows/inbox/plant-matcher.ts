import { listAssets } from '../../history/assets.ts'
import { listRules, listSensorNames } from '../../history/inbox.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { InboxAnswer } from '../../vocabulary.ts'
import { createMatcher, type Aliases, type KnownAsset, type Matcher } from './match.ts'
import { assetNamed, rulesIn } from './rules.ts'

/**
 * Knows the register's real assets as they are now, and the words that the user has assigned.
 * `sensors` says whether it knows the viewpoints or all the other sensors. `answers` are not stored
 * yet, so their new assets have negative ids.
 */
export function plantMatcher(
  workspace: Workspace,
  sensors: 'thermal' | 'others' = 'others',
  answers: InboxAnswer[] = [],
): Matcher {
  const names = Map.groupBy(
    listSensorNames(workspace).filter(
      ({ kind }) => (kind === 'thermal') === (sensors === 'thermal'),
    ),
    ({ assetId }) => assetId,
  )
  const assets = listAssets(workspace)
    .filter(({ simulated }) => !simulated)
    .map(({ id, name, tag, area, rpm }): KnownAsset => {
      return { id, name, tag, area, rpm, sensors: (names.get(id) ?? []).map((one) => one.name) }
    })
  const taken = new Set(assets.map(({ name }) => name.toLowerCase()))
  for (const { newAsset: name, tag = null } of answers) {
    if (name === undefined || taken.has(name.toLowerCase())) continue
    taken.add(name.toLowerCase())
    assets.push({ id: -assets.length - 1, name, tag, area: null, sensors: [] })
  }
  const plain = createMatcher(assets)
  const idOf = (name: string) => assetNamed(plain, name).id
  const rules = rulesIn(listRules(workspace), answers)
  const aliases: Aliases = {
    assets: rules.flatMap((rule) =>
      rule.kind === 'asset' ? { word: rule.word, assetId: idOf(rule.asset) } : [],
    ),
    sensors: rules.flatMap((rule) =>
      rule.kind === 'sensor' ? { ...rule, assetId: rule.asset ? idOf(rule.asset) : null } : [],
    ),
    newSensors: answers.flatMap(({ newSensor }) => newSensor ?? []),
  }
  return createMatcher(assets, aliases)
}
