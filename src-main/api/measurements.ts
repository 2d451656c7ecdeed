import { z } from 'zod'
import { listSensors } from '../history/assets.ts'
import { UNITS } from '../vocabulary.ts'
import { enterValues } from '../workflows/import/enter-values.ts'
import { measurementView } from '../workflows/label/measurement-view.ts'
import { waveform } from './analysis.ts'
import { procedure } from './procedure.ts'
import { id, keysOf, name, ofAsset } from './schemas.ts'

const MOST_VALUES = 1000

const number = z.number().min(-1e9, 'is too low').max(1e9, 'is too high')

export const typedValue = z.object({
  sensor: name,
  unit: z.enum(keysOf(UNITS)),
  value: number,
  isPeak: z.boolean().optional(),
})

const typedValues = ofAsset.extend({
  time: z.number().min(Date.UTC(1990, 0), 'must be after 1990').optional(),
  rpm: number.nonnegative('must not be negative').optional(),
  load: number.optional(),
  values: z
    .array(typedValue)
    .min(1, 'must hold a value')
    .max(MOST_VALUES, `must be at most ${MOST_VALUES}`),
})

export const measurements = {
  get: procedure(z.object({ measurementId: id }), ({ workspace }, { measurementId }) =>
    measurementView(workspace, measurementId),
  ),

  plot: waveform,

  sensors: procedure(ofAsset, ({ workspace }, { assetId }) => listSensors(workspace, assetId)),

  /** Overall values that were read off a meter. Undoing the import that it gives removes them. */
  enter: procedure(typedValues, ({ workspace }, input) => enterValues(workspace, input)),
}
