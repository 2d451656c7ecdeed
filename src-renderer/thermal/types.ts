import type { Api } from '../../src-main/api/contract.ts'
import type { Result } from '../api/types.ts'

export type Trend = Result<Api['thermal']['trend']>
export type FrameView = Result<Api['thermal']['frame']>
export type PackedPicture = FrameView['picture']
