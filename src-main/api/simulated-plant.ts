import { z } from 'zod'
import { procedure } from './procedure.ts'
import { nothing, seed } from './schemas.ts'

export const simulatedPlant = {
  /** It takes the place of an earlier one. A `small` one has a few of its machines. */
  make: procedure(z.object({ seed, small: z.boolean().default(false) }), ({ jobs }, input) =>
    jobs.run('simulatePlant', input),
  ),

  remove: procedure(nothing, ({ jobs }) => jobs.run('removeSimulatedPlant', {})),
}
