import { z } from 'zod'
import { procedure } from './procedure.ts'
import { id, nothing } from './schemas.ts'

/** A long call settles when its work ends. Meanwhile its job is listed here, with its progress. */
export const jobs = {
  list: procedure(nothing, (context) => context.jobs.list()),

  cancel: procedure(z.object({ id }), (context, input) => context.jobs.cancel(input.id)),
}
