import '../../src-main/no-telemetry.ts'
import fc from 'fast-check'
import { afterAll } from 'vitest'
import { removeScratchFolders } from './scratch.ts'

// Tests must never reach the keyring of whoever runs them. Every process that they start inherits this.
process.env.MILLWRIGHT_KEYRING = 'off'

fc.configureGlobal({ seed: 20270102, numRuns: 60 })
afterAll(removeScratchFolders)
