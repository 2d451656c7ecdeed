import type { Workspace } from '../../history/workspace.ts'
import type { TaskContext } from '../jobs/job.ts'
import { spectrumOf } from './spectrum.ts'
import { waveformOf } from './waveform.ts'
import { waveletOf } from './wavelet.ts'

const asTask =
  <Request, Result>(work: (workspace: Workspace, request: Request) => Result) =>
  ({ workspace }: Pick<TaskContext, 'workspace'>, request: Request) =>
    work(workspace, request)

export const spectrum = asTask(spectrumOf)
export const waveform = asTask(waveformOf)
export const wavelet = asTask(waveletOf)
