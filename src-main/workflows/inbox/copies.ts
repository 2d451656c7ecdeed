import { holdersOf } from '../../history/inbox.ts'
import type { Workspace } from '../../history/workspace.ts'
import { ask } from './place.ts'
import type { Item } from './sort.ts'

/**
 * Two machines never give the same bytes, so one of them would be judged by the other's reading.
 * Each such item gets a question, unless the user has said whose it is.
 */
export function askAboutCopies(workspace: Workspace, items: Item[]): void {
  const placed = items.filter(({ asset, isIgnored }) => asset && !isIgnored)
  for (const alike of Map.groupBy(placed, ({ of, part }) => `${of.scan.digest} ${part}`).values()) {
    const [holder] = holdersOf(workspace, alike[0].of.scan.digest, alike[0].part)
    for (const { asset, by, queries } of alike) {
      const other = holder ?? alike.find((one) => one.asset !== asset)?.asset
      if (!other || other === asset || by === 'you') continue
      const which = holder ? 'that is already stored on' : 'here for'
      const reason = `A file for "${asset}" is identical to one ${which} "${other}".`
      queries.push({ ...ask('conflict', reason), assets: [asset!] })
    }
  }
}
