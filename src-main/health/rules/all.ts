import { cage } from './cage.ts'
import { gearMesh } from './gear-mesh.ts'
import { innerRace } from './inner-race.ts'
import { looseness } from './looseness.ts'
import { misalignment } from './misalignment.ts'
import { outerRace } from './outer-race.ts'
import { rollingElement } from './rolling-element.ts'
import type { Rule } from './rule.ts'
import { unbalance } from './unbalance.ts'

/** They run in this order, so a fault comes after those that can imitate it. */
export const RULES: readonly Rule[] = [
  outerRace,
  innerRace,
  rollingElement,
  cage,
  unbalance,
  misalignment,
  looseness,
  gearMesh,
]
