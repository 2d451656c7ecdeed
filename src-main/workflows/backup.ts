import { writeBackup } from '../history/backup.ts'
import { stageBackup } from '../history/restore.ts'
import type { TaskContext } from './jobs/job.ts'

export const backUp = ({ workspace, progress }: TaskContext, { file }: { file: string }) =>
  writeBackup(workspace, file, progress)

/** It does not open the workspace, which may be the damaged thing. */
export const checkBackup = (
  { progress }: TaskContext,
  { staging, file }: { staging: string; file: string },
) => stageBackup(staging, file, (share) => progress({ stage: 'Checking the backup', share }))
