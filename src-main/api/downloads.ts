import { procedure } from './procedure.ts'
import { ofAsset } from './schemas.ts'

export const downloads = {
  csv: procedure(ofAsset, ({ jobs }, input) => jobs.run('export', input)),
}
