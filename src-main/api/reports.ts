import { procedure } from './procedure.ts'
import { ofAsset } from './schemas.ts'

export const reports = {
  /** Assesses what is new first. The PDF comes as base64. */
  pdf: procedure(ofAsset, ({ jobs }, input) => jobs.run('report', input)),
}
