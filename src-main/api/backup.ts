import { dirname, resolve } from 'node:path'
import { z } from 'zod'
import { readLog } from '../history/log.ts'
import { partialFolder, removeAbandoned } from '../history/partial.ts'
import { swapInStaged } from '../history/restore.ts'
import type { JobKind } from '../workflows/jobs/tasks.ts'
import { withFeedsPaused } from './plant-feeds.ts'
import { procedure, type Context } from './procedure.ts'
import { nothing, path } from './schemas.ts'

const ofFile = z.object({ file: path.transform((given) => resolve(given)) })

/** What the screens start by themselves. It stores nothing that cannot be worked out again. */
const UNASKED: JobKind[] = [
  'updateHealth',
  'summariseViews',
  'trainingReadiness',
  'thermalTimeline',
  'thermalTrend',
  'waterfall',
  'diagnose',
]

const backUp = ({ jobs }: Context, file: string) =>
  jobs.run('backup', { file }).finally(() => removeAbandoned(dirname(file)))

export const backup = {
  /** It answers even where the workspace cannot be opened. */
  folder: procedure(nothing, ({ folder }) => folder),

  backup: procedure(ofFile, (context, { file }) => backUp(context, file)),

  /** Names the file after the moment, so that earlier backups in the folder are kept. */
  backupInto: procedure(z.object({ folder: path }), (context, { folder }) => {
    const moment = new Date().toLocaleString('sv').replaceAll(':', '.')
    return backUp(context, resolve(folder, `Millwright ${moment}.mwbackup`))
  }),

  /** Replaces the workspace's content. `replaced` is where the earlier database was put. */
  restore: procedure(ofFile, (context, { file }) =>
    withFeedsPaused(context, async () => {
      const { folder, jobs } = context
      using staging = partialFolder(folder)
      await jobs.run('restore', { staging: staging.path, file })
      await jobs.stop(UNASKED)
      context.closeWorkspace()
      const replaced = swapInStaged(staging.path, folder)
      return { workspace: context.workspace.folder, replaced }
    }),
  ),

  log: procedure(nothing, ({ folder }) => readLog(folder)),
}
