import { writeBackup } from '../history/backup.ts'
import { stageBackup } from '../history/restore.ts'
import type { TaskContext } from './jobs/job.ts'

export const backUp = ({ workspace, progress }: TaskContext, { file }: { file: string }) =>
  writeBackup(workspace, file, (share) => progress({ stage: 'Backing up', share }))

/** It does not open the workspace, which may be the damaged thing. */
export const checkBackup = (
  { progress }: TaskContext,
  { folder, file }: { folder: string; file: string },
) => stageBackup(folder, file, (share) => progress({ stage: 'Checking the backup', share }))
