import { z } from 'zod'
import { TARGETS } from '../vocabulary.ts'
import { upToDate } from './health.ts'
import { procedure } from './procedure.ts'
import { id, ofAsset, path, whole } from './schemas.ts'

const place = whole(1, Number.MAX_SAFE_INTEGER)

export const downloads = {
  csv: procedure(ofAsset, ({ jobs }, input) => jobs.run('export', input)),

  /** The same table. The workbook comes as base64. */
  xlsx: procedure(ofAsset, ({ jobs }, input) => jobs.run('exportWorkbook', input)),

  /** The cases as a table, in base 64. */
  workList: procedure(
    ofAsset.partial().extend({ all: z.boolean().optional(), format: z.enum(['csv', 'xlsx']) }),
    async (context, input) => {
      await upToDate(context)
      return context.jobs.run('exportWorkList', input)
    },
  ),

  /** These can run to gigabytes, so they go straight to a folder. */
  waveforms: procedure(
    ofAsset.extend({
      format: z.enum(['wav', 'csv']),
      folder: path,
      inside: z.boolean().optional(),
      range: z
        .tuple([place, place])
        .refine(([first, last]) => first <= last, 'must not end before it starts')
        .optional(),
    }),
    ({ jobs }, input) => jobs.run('exportWaveforms', input),
  ),

  model: procedure(
    ofAsset.extend({ modelId: id.optional(), target: z.enum(TARGETS).optional() }),
    ({ jobs }, input) => jobs.run('exportModel', input),
  ),
}
