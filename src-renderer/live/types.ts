import type { Api } from '../../src-main/api/contract.ts'
import type { Result } from '../api/types.ts'

export type Remembered = Result<Api['monitoring']['setUp']>
export type Changes = Parameters<Api['monitoring']['save']>[0]['changes']
export type Login = NonNullable<Parameters<Api['monitoring']['save']>[0]['passwords']>[number]
export type Status = Result<Api['monitoring']['status']>
export type Connection = NonNullable<Status['connection']>
export type Signals = NonNullable<Result<Api['monitoring']['signals']>>
export type Heard = Parameters<Api['monitoring']['feedSound']>[0]['heard']

export type Trace = Omit<Signals['traces'][number], 'columns'> & { columns: Float32Array }
export type Spectrum = Omit<NonNullable<Signals['spectrum']>, 'amplitudes'> & {
  amplitudes: Float32Array
}
