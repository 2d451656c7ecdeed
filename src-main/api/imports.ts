import { z } from 'zod'
import { parseNumber } from '../formats/number.ts'
import { parseTime } from '../formats/time.ts'
import { listImports } from '../history/imports.ts'
import { UserError } from '../user-error.ts'
import { browseFolder } from '../workflows/import/browse.ts'
import { assetSettings } from './asset-settings.ts'
import { procedure } from './procedure.ts'
import {
  frameReading,
  id,
  intervalSeconds,
  name,
  path,
  reading,
  seed,
  sources,
  whole,
} from './schemas.ts'

export const imports = {
  browse: procedure(z.object({ path: path.optional() }), (_, input) => browseFolder(input.path)),

  /** A number as the user typed it, with either decimal mark. An ambiguous one is an error. */
  parseNumber: procedure(z.object({ text: z.string() }), (_, { text }) => parseNumber(text)),

  /** A date, with or without a time, as the user typed it. An ambiguous one is an error. */
  parseTime: procedure(z.object({ text: z.string().max(200) }), (_, { text }) => parseTime(text)),

  inspect: procedure(z.object({ path, reading }), ({ jobs }, input) => jobs.run('inspect', input)),

  /** `reading` is what was confirmed before. It is matched to the channels, and not applied. */
  preview: procedure(sources.safeExtend({ reading }), ({ jobs }, input) =>
    jobs.run('preview', input),
  ),

  /** Reads a previewed picture again, with what the user has now stated. */
  previewFrame: procedure(z.object({ path, frames: frameReading }), ({ jobs }, input) =>
    jobs.run('previewFrame', input),
  ),

  run: procedure(
    sources.safeExtend({
      asset: name.optional(),
      reading,
      intervalSeconds: intervalSeconds.optional(),
      startTime: z
        .number()
        .min(0, 'must be after 1970')
        .max(Date.UTC(2100, 0), 'must be before 2100')
        .optional(),
      settings: assetSettings.default({}),
    }),
    ({ jobs }, input) => jobs.run('import', input),
  ),

  /** Newest first: one asset's, or all. */
  past: procedure(z.object({ assetId: id.optional() }), ({ workspace }, { assetId }) =>
    listImports(workspace, assetId ?? null),
  ),

  /** What `undo` would do. */
  describeUndo: procedure(z.object({ importId: id }), ({ jobs }, input) =>
    jobs.run('describeUndo', input),
  ),

  undo: procedure(z.object({ importId: id }), ({ jobs }, input) => {
    if (jobs.list().some(({ kind }) => ['import', 'train', 'assessStored'].includes(kind))) {
      throw new UserError(
        'Other work is using the measurements.',
        'Undo the import when that has ended.',
      )
    }
    return jobs.run('undoImport', input)
  }),

  simulate: procedure(
    z.object({ asset: name, count: whole(1, 100_000), seed }),
    ({ jobs }, input) => jobs.run('simulate', input),
  ),
}
