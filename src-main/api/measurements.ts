import { z } from 'zod'
import { measurementView, waveformPlot } from '../workflows/measurement-view.ts'
import { procedure } from './procedure.ts'
import { id, name } from './schemas.ts'

const ofMeasurement = z.object({ measurementId: id })

export const measurements = {
  get: procedure(ofMeasurement, ({ workspace }, { measurementId }) =>
    measurementView(workspace, measurementId),
  ),

  plot: procedure(
    ofMeasurement.extend({ sensor: name, seconds: z.tuple([z.number(), z.number()]).optional() }),
    ({ workspace }, request) => waveformPlot(workspace, request),
  ),
}
