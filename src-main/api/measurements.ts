import { z } from 'zod'
import { measurementView } from '../workflows/label/measurement-view.ts'
import { waveform } from './analysis.ts'
import { procedure } from './procedure.ts'
import { id } from './schemas.ts'

export const measurements = {
  get: procedure(z.object({ measurementId: id }), ({ workspace }, { measurementId }) =>
    measurementView(workspace, measurementId),
  ),

  plot: waveform,
}
