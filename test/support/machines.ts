import { onTestFinished } from 'vitest'
import { storeHistory } from './histories.ts'
import { openService } from './service.ts'

/** The API on a new workspace, closed when the test ends. */
export function testService(options) {
  const service = openService(options)
  onTestFinished(service.close)
  return service
}

/** The API on a new workspace that holds one asset with this history. */
export function machine(specs, settings, options) {
  const service = testService(options)
  return { ...service, ...storeHistory(service.workspaceFolder, specs, settings) }
}

export const levelsOf = ({ points }) => points.map(({ level }) => level)

/** `runs([3, 0], [2, 1])` is three of 0 and then two of 1. */
export const runs = (...pairs) => pairs.flatMap(([count, value]) => Array(count).fill(value))
