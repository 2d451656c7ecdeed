import type { Api } from '../../src-main/api/contract.ts'
import type { Result } from '../api/types.ts'

export type Exception = Result<Api['review']['exceptions']>[number]
export type Evidence = Result<Api['review']['evidence']>
export type Point = Evidence['sensors'][number]
export type Twin = Evidence['twins'][number]
