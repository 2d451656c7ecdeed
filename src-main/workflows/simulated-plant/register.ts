import type { Listed } from '../../acquisition/plant/roster.ts'
import { ensureAsset, findAsset } from '../../history/assets.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import { PLAIN_SET_UP, SIMULATED_PLANT } from '../../vocabulary.ts'
import { saveSetUp, type SetUp } from '../set-up/set-up.ts'

/** It says what they are wherever a name shows, and leaves the plain names to the real plant. */
export const simulatedName = (name: string) => `SIM ${name}`

/** An asset that has one of the names is never taken over, however empty it is. */
export function checkNamesAreFree(workspace: Workspace, roster: Listed[], ownIds: number[]): void {
  for (const { name } of roster) {
    const namesake = findAsset(workspace, simulatedName(name))
    if (!namesake || ownIds.includes(namesake.id)) continue
    throw new UserError(
      `The simulated plant needs the name "${namesake.name}", which another asset has.`,
      'Rename that asset, or use another workspace.',
    )
  }
}

/** Gives the new asset's id. */
export function register(workspace: Workspace, listed: Listed, setUp: Partial<SetUp>): number {
  const name = simulatedName(listed.name)
  return workspace.transaction(() => {
    const { id } = ensureAsset(workspace, name, true)
    saveSetUp(workspace, id, {
      ...PLAIN_SET_UP,
      ...setUp,
      name,
      tag: `SIM-${listed.tag}`,
      area: `${SIMULATED_PLANT} / ${listed.area}`,
      criticality: listed.criticality,
    })
    return id
  })
}
