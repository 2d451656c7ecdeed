import { z } from 'zod'
import { parseNumber } from '../formats/number.ts'
import { parseTime } from '../formats/time.ts'
import { browseFolder } from '../workflows/browse.ts'
import { assetSettings } from './asset-settings.ts'
import { procedure } from './procedure.ts'
import { intervalSeconds, name, path, reading, seed, sources, whole } from './schemas.ts'

export const imports = {
  browse: procedure(z.object({ path: path.optional() }), (_, input) => browseFolder(input.path)),

  /** A number as the user typed it, with either decimal mark. An ambiguous one is an error. */
  parseNumber: procedure(z.object({ text: z.string() }), (_, { text }) => parseNumber(text)),

  /** A date, with or without a time, as the user typed it. An ambiguous one is an error. */
  parseTime: procedure(z.object({ text: z.string().max(200) }), (_, { text }) => parseTime(text)),

  inspect: procedure(z.object({ path, reading }), ({ jobs }, input) => jobs.run('inspect', input)),

  /** `reading` is what was confirmed before. It is matched to the channels, and not applied. */
  preview: procedure(sources.safeExtend({ reading }), ({ jobs }, input) =>
    jobs.run('preview', input),
  ),

  run: procedure(
    sources.safeExtend({
      asset: name,
      reading,
      intervalSeconds: intervalSeconds.optional(),
      settings: assetSettings.default({}),
    }),
    ({ jobs }, input) => jobs.run('import', input),
  ),

  simulate: procedure(
    z.object({ asset: name, count: whole(1, 100_000), seed }),
    ({ jobs }, input) => jobs.run('simulate', input),
  ),
}
