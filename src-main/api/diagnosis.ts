import { z } from 'zod'
import { analyseLatest } from '../workflows/diagnosis/latest.ts'
import { diagnoseMeasurement } from '../workflows/diagnosis/measurement.ts'
import { assetSettings } from './asset-settings.ts'
import { procedure, type Context } from './procedure.ts'
import { id, ofAsset, path, reading } from './schemas.ts'

const diagnose = async ({ workspace, jobs }: Context, measurementId: number) =>
  diagnoseMeasurement(workspace, measurementId, true) ?? jobs.run('diagnose', { measurementId })

export const diagnosis = {
  measurement: procedure(z.object({ measurementId: id }), (context, { measurementId }) =>
    diagnose(context, measurementId),
  ),

  latest: procedure(ofAsset, (context, { assetId }) =>
    analyseLatest(context.workspace, assetId, (measurementId) => diagnose(context, measurementId)),
  ),

  /** For the command line, where starting a job would take longer than the work. */
  file: procedure(
    z.object({ path, reading, settings: assetSettings.default({}) }),
    async (_, input) => (await import('../workflows/diagnosis/file.ts')).analyseFile(input),
  ),
}
