import type { Api } from '../../src-main/api/contract.ts'
import type { Result } from '../api/types.ts'

type Calls = Api['experiments']

export type ExperimentRequest = Parameters<Calls['run']>[0]
export type Experiment = Result<Calls['run']>
export type Variant = Experiment['outcome']['variants'][number]

export type SharingRequest = Parameters<Calls['share']>[0]

export type Explanation = Result<Calls['explain']>
export type InputPicture = Explanation['pictures'][number]
export type SeenFrame = Explanation['frames'][number]
