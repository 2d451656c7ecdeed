import type { Api } from '../../src-main/api/contract.ts'
import type { Result } from '../api/types.ts'

export type Browsing = NonNullable<Result<Api['analysis']['browse']>>
export type Title = Browsing['chosen']
export type Records = Result<Api['analysis']['records']>
export type SensorRecord = Records['records'][number]
export type Marker = SensorRecord['markers'][number]
export type Spectrum = Result<Api['analysis']['spectrum']>
export type WaveletMap = Result<Api['analysis']['wavelet']>
export type Waterfall = Result<Api['analysis']['waterfall']>
