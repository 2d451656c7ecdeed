import type { Api } from '../../src-main/api/contract.ts'
import type { Result } from '../api/types.ts'

export type RegisterRow = Result<Api['register']['list']>[number]
export type Revision = Result<Api['register']['import']>
export type Confirmation = Pick<Parameters<Api['register']['import']>[0], 'dryRun' | 'previewed'>
