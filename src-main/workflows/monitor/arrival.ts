import type { Capture, Gap } from '../../vocabulary.ts'

/** A measurement on its way to the disk. */
export interface Arrival {
  capture: Capture
  file: string | null
  /** `record`: a source brought it whole. `round`: the engineer took and accepted each reading. */
  origin: 'stream' | 'record' | 'round'
}

export type Trouble = Pick<Gap, 'cause' | 'reason' | 'remedy'>

export const bytesOf = ({ waveforms, frames }: Capture) =>
  [
    ...waveforms.map(({ samples }) => samples),
    ...frames.map((frame) => ('counts' in frame ? frame.counts : frame.rgb)),
  ].reduce((sum, { byteLength }) => sum + byteLength, 0)
