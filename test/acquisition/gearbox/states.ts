import { settledTemperatures } from '../../../src-main/acquisition/gearbox/heat.ts'

const SOUND_BEARING = { race: 'outer', spall: 0, clearance: 0, friction: 0 }

/** A run-in machine that has settled at rated load, with any `damage` to its input bearing. */
export function running(damage = {}) {
  const operation = {
    rpm: 1450,
    load: 1,
    ambientC: 20,
    plantNoise: 1,
    roughness: 1,
    damage: { ...SOUND_BEARING, ...damage },
  }
  return { ...operation, temperaturesC: settledTemperatures(operation) }
}
