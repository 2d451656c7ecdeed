import type { Api } from '../../src-main/api/contract.ts'
import type { Result } from '../api/types.ts'

export type IssuedReport = Result<Api['reports']['issued']>[number]
export type ReportOptions = IssuedReport['options']
export type ReportSetUp = Result<Api['reports']['setUp']>

/** What a report is of. Null is the plant. */
export type Subject = { id: number; name: string } | null
