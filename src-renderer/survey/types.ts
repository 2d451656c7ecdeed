import type { Api } from '../../src-main/api/contract.ts'
import type { Result } from '../api/types.ts'

export type ViewpointResult = Result<Api['survey']['results']>[number]
export type FoundPicture = Result<Api['survey']['sort']>['pictures'][number]
export type StoreRequest = Parameters<Api['survey']['store']>[0]
