import { z } from 'zod'
import {
  deletePhotograph,
  listPhotographs,
  readPhotograph,
  storeCaption,
} from '../history/photographs.ts'
import { MOST_PHOTOGRAPH_MEGABYTES } from '../vocabulary.ts'
import { procedure } from './procedure.ts'
import { id, ofAsset } from './schemas.ts'

const subject = ofAsset.extend({ caseNumber: id.optional(), measurementId: id.optional() })

const caption = z
  .string()
  .normalize('NFC')
  .trim()
  .max(200, 'must be at most 200 characters')
  .regex(/^\P{Cc}*$/u, 'must be one line of plain text')

const picture = z
  .string()
  .max((4 * MOST_PHOTOGRAPH_MEGABYTES * 1e6) / 3, `must be at most ${MOST_PHOTOGRAPH_MEGABYTES} MB`)

/** Keeps a list of previews to a few megabytes. */
const MOST_LISTED = 100

/** Pictures cross as base 64. */
export const photographs = {
  /** A JPEG or a PNG. */
  add: procedure(subject.extend({ picture, caption: caption.optional() }), ({ jobs }, input) =>
    jobs.run('addPhotograph', input),
  ),

  /** Of the asset, or only of its case or measurement; oldest first, each with a small JPEG. */
  list: procedure(subject, ({ workspace }, input) =>
    listPhotographs(workspace, input, MOST_LISTED).map((one) => ({
      ...one,
      preview: one.preview.toString('base64'),
    })),
  ),

  /** Byte for byte as it was added. */
  get: procedure(z.object({ id }), ({ workspace }, input) => {
    const { type, file } = readPhotograph(workspace, input.id)
    return { type, picture: file.toString('base64') }
  }),

  setCaption: procedure(z.object({ id, caption }), ({ workspace }, input) =>
    storeCaption(workspace, input.id, input.caption),
  ),

  remove: procedure(z.object({ id }), ({ workspace }, input) =>
    deletePhotograph(workspace, input.id),
  ),
}
