import { z } from 'zod'
import { frameFacts } from '../history/frame-history.ts'
import { storeViewpoint } from '../history/viewpoints.ts'
import { daysBetween } from '../reports/options.ts'
import { SURVEY_SCALES } from '../vocabulary.ts'
import { surveyResults } from '../workflows/thermal-survey/results.ts'
import { upToDate } from './health.ts'
import { procedure } from './procedure.ts'
import { reportRequest } from './reports.ts'
import { id, keysOf, name, path, reading, sources } from './schemas.ts'
import { airC } from './thermal.ts'

const scale = z.enum(keysOf(SURVEY_SCALES), 'must be electrical or mechanical')

const picture = z.object({
  file: path,
  path,
  asset: name,
  viewpoint: name,
  scale: scale.nullish(),
  time: z.number('must be given for a survey’s picture'),
  load: z.number().nullish(),
  rpm: z.number().min(0).nullish(),
})

const word = z.string().min(1).max(500)
const rule = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('pattern'), word }),
  z.object({ kind: z.literal('asset'), word, asset: name }),
  z.object({ kind: z.literal('sensor'), word, asset: name, sensor: name }),
])

export const survey = {
  /** Finds each picture's asset and viewpoint, and stores nothing. */
  sort: procedure(
    sources.safeExtend({
      reading,
      pattern: z.string().optional(),
      asset: name.optional(),
      viewpoint: name.optional(),
      addsViewpoints: z.boolean().optional(),
      withThumbnails: z.boolean().optional(),
    }),
    ({ jobs }, input) => jobs.run('sortPictures', input),
  ),

  store: procedure(
    z.object({
      pictures: z.array(picture).min(1),
      reading,
      airC: airC.optional(),
      rules: z.array(rule).optional(),
    }),
    ({ jobs }, input) => jobs.run('storePictures', input),
  ),

  /** Every viewpoint with its latest picture's level, worst first. */
  results: procedure(
    reportRequest.pick({ from: true }).extend({ assetId: id.optional() }),
    async (context, { from, assetId }) => {
      await upToDate(context)
      return surveyResults(context.workspace, { since: daysBetween({ from }).from, assetId })
    },
  ),

  /** For the viewpoint that this frame was taken from, and all its pictures. */
  chooseScale: procedure(
    z.object({ frameId: id, scale: scale.nullable() }),
    ({ workspace }, input) =>
      storeViewpoint(workspace, frameFacts(workspace, input.frameId).sensorId, {
        scale: input.scale,
      }),
  ),

  /** The PDF crosses as base 64. */
  report: procedure(
    reportRequest
      .pick({ from: true, paper: true, comments: true, recommendations: true, preview: true })
      .extend({ assetId: id.optional() }),
    ({ jobs }, input) => jobs.run('surveyReport', input),
  ),
}
