import { z } from 'zod'
import { listRegister } from '../history/register.ts'
import { procedure } from './procedure.ts'
import { id, name, nothing, path } from './schemas.ts'

/** With `dryRun` nothing is stored. `previewed` is the digest that it gave. */
const confirmation = z.object({ dryRun: z.boolean().optional(), previewed: z.string().optional() })
const selection = confirmation.extend({ assetIds: z.array(id) })

export const register = {
  list: procedure(nothing, ({ workspace }) => listRegister(workspace)),

  import: procedure(
    confirmation.extend({ path, renames: z.boolean().optional() }),
    ({ jobs }, input) => jobs.run('importRegister', input),
  ),

  /** In base 64. */
  export: procedure(
    z.object({ format: z.enum(['csv', 'xlsx']), example: z.boolean().optional() }),
    ({ jobs }, input) => jobs.run('exportRegister', input),
  ),

  /** `values` are cells of the register, under their headers. */
  edit: procedure(
    selection.extend({ values: z.record(z.string(), z.string()) }),
    ({ jobs }, input) => jobs.run('editAssets', input),
  ),

  copy: procedure(selection.extend({ sourceId: id, twins: name.optional() }), ({ jobs }, input) =>
    jobs.run('copySetUp', input),
  ),
}
