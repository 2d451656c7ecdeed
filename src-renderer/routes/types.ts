import type { Api } from '../../src-main/api/contract.ts'
import type { Result } from '../api/types.ts'

export type RouteStatus = Result<Api['routes']['get']>
export type Choice = Result<Api['routes']['choices']>[number]
export type Walk = Result<Api['routes']['walk']>
export type WalkMachine = NonNullable<Walk['machine']>
export type WalkReading = NonNullable<Walk['reading']>
