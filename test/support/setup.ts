import '../../src-main/no-telemetry.ts'
import fc from 'fast-check'
import { afterAll } from 'vitest'
import { removeScratchFolders } from './scratch.ts'

fc.configureGlobal({ seed: 20270102, numRuns: 60 })
afterAll(removeScratchFolders)
