import { z } from 'zod'
import { getAsset, listAssets } from '../history/assets.ts'
import { caseLog, getCase } from '../history/cases.ts'
import { CASE_OUTCOMES, CASE_PROGRESS } from '../vocabulary.ts'
import { closeCase, reopenCase } from '../workflows/cases/close.ts'
import { caseLine, caseText, editCase } from '../workflows/cases/edit.ts'
import { doubtsAmong, workItem } from '../workflows/health/work-list.ts'
import { upToDate } from './health.ts'
import { procedure, type Context } from './procedure.ts'
import { id, keysOf, path } from './schemas.ts'

const ofCase = z.object({ number: id })

const edit = z
  .object({
    progress: z.enum(keysOf(CASE_PROGRESS)),
    diagnosis: caseText,
    recommendation: caseText,
    workOrder: caseLine,
    reviewed: z.boolean(),
  })
  .partial()

const closing = z
  .object({
    outcome: z.enum(keysOf(CASE_OUTCOMES)),
    found: caseLine,
    note: caseText,
    repaired: z.boolean(),
    repairedAt: z.number().min(0, 'must not be before 1970'),
  })
  .partial()

/** The case as it stands once its asset is graded. */
async function current(context: Context, number: number) {
  const { workspace } = context
  const { assetId } = getCase(workspace, number)
  await upToDate(context, [assetId])
  return workItem(workspace, getAsset(workspace, assetId), getCase(workspace, number))
}

/** `health.cases` lists them. Each change gives the case as it then stands. */
export const cases = {
  /** The machines that belong on the work list without a case. */
  doubts: procedure(z.object({ assetId: id.optional() }), async (context, { assetId }) => {
    await upToDate(context, assetId ? [assetId] : undefined)
    const { workspace } = context
    return doubtsAmong(workspace, assetId ? [getAsset(workspace, assetId)] : listAssets(workspace))
  }),

  /** With all that has been written on it, oldest first. */
  get: procedure(ofCase, async (context, { number }) => ({
    ...(await current(context, number)),
    log: caseLog(context.workspace, number),
  })),

  /** It is not graded first, so that a review covers only what was on show. */
  edit: procedure(edit.extend(ofCase.shape), (context, input) => {
    editCase(context.workspace, input)
    return current(context, input.number)
  }),

  /** A raised machine's case stays open, unless it was a false alarm or has been repaired. */
  close: procedure(closing.extend(ofCase.shape), async (context, input) => {
    await current(context, input.number)
    const labelled = closeCase(context.workspace, input)
    return { ...(await current(context, input.number)), labelled }
  }),

  reopen: procedure(ofCase, (context, { number }) => {
    reopenCase(context.workspace, number)
    return current(context, number)
  }),

  /** Takes work order numbers and their status from a table. `path` may be relative to `base`. */
  readWorkOrders: procedure(z.object({ path, base: path.optional() }), async (context, input) => {
    await upToDate(context)
    return context.jobs.run('readWorkOrders', input)
  }),
}
