import { z } from 'zod'
import { parseNumber } from '../formats/number.ts'
import { parseTime } from '../formats/time.ts'
import { listImports } from '../history/imports.ts'
import { clearRejections, listRejections } from '../history/rejected-files.ts'
import { UserError } from '../user-error.ts'
import { UNITS } from '../vocabulary.ts'
import { browseFolder, makeFolder } from '../workflows/import/browse.ts'
import { assetSettings } from './asset-settings.ts'
import { procedure } from './procedure.ts'
import {
  frameReading,
  id,
  intervalSeconds,
  keysOf,
  name,
  nothing,
  path,
  reading,
  seed,
  sources,
  whole,
} from './schemas.ts'

const startTime = z
  .number()
  .min(0, 'must be after 1970')
  .max(Date.UTC(2100, 0), 'must be before 2100')
  .optional()

const { rateHz } = reading.unwrap().shape
const unit = z.enum(keysOf(UNITS))
const ofImport = z.object({ importId: id, file: path.optional() })

const undoing = z.object({ importId: id, isWhole: z.boolean().optional() })

const correction = ofImport.extend({
  channels: z
    .array(z.object({ sensor: name, givenIn: unit, name, unit, rateHz }).partial())
    .optional(),
  rpm: assetSettings.shape.rpm,
  startTime,
  intervalSeconds: intervalSeconds.optional(),
  swapsDayAndMonth: z.boolean().optional(),
})

export const imports = {
  browse: procedure(z.object({ path: path.optional() }), (_, input) => browseFolder(input.path)),

  /** Gives the new folder's path. */
  makeFolder: procedure(z.object({ path, name }), (_, input) => makeFolder(input.path, input.name)),

  /** A number as the user typed it, with either decimal mark. An ambiguous one is an error. */
  parseNumber: procedure(
    z.object({ text: z.string(), most: z.number().optional() }),
    (_, { text, most }) => parseNumber(text, { most }),
  ),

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
      keepDates: z.boolean().optional(),
      startTime,
      corrects: z.boolean().optional(),
      settings: assetSettings.default({}),
    }),
    ({ jobs }, input) => jobs.run('import', input),
  ),

  /** Newest first: one asset's, or all. */
  past: procedure(z.object({ assetId: id.optional() }), ({ workspace }, { assetId }) =>
    listImports(workspace, assetId ?? null),
  ),

  /** The files that imports have rejected, and that have not been stored since. */
  rejected: procedure(nothing, ({ workspace }) => listRejections(workspace)),

  clearRejected: procedure(nothing, ({ workspace }) => clearRejections(workspace)),

  /** What was stated of an import's readings, or of one file's. */
  describe: procedure(ofImport, ({ jobs }, input) => jobs.run('describeImport', input)),

  /** What `correct` would do. */
  describeCorrection: procedure(correction, ({ jobs }, input) =>
    jobs.run('describeCorrection', input),
  ),

  correct: procedure(correction, ({ jobs }, input) => jobs.run('correctImport', input)),

  /** What `undo` would do. */
  describeUndo: procedure(undoing, ({ jobs }, input) => jobs.run('describeUndo', input)),

  undo: procedure(undoing, ({ jobs }, input) => {
    if (
      jobs
        .list()
        .some(({ kind }) => ['import', 'importInbox', 'train', 'assessStored'].includes(kind))
    ) {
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
