import { z } from 'zod'
import { keptRecord, measurementIds } from '../history/browse.ts'
import {
  AS_RECORDED,
  MOST_LINES,
  QUANTITIES,
  SCALINGS,
  UNIT_SYSTEMS,
  USUAL_SPECTRUM,
  WINDOWS,
} from '../vocabulary.ts'
import { baselineOf, browse } from '../workflows/analysis/browse.ts'
import type { RecordRequest } from '../workflows/analysis/open-record.ts'
import { recordsOf } from '../workflows/analysis/records.ts'
import { TASKS, type TaskInput, type TaskResult } from '../workflows/jobs/tasks.ts'
import { procedure, type Context } from './procedure.ts'
import { id, keysOf, name, ofAsset, positive, whole } from './schemas.ts'

/** A spectrum of this many samples takes about 40 ms, which is less than starting a job. */
const QUICK_SAMPLES = 150_000

const ofRecord = z.object({ measurementId: id, sensor: name })
const units = z.enum(keysOf(UNIT_SYSTEMS)).nullable()
const span = z.tuple([z.number().min(0, 'must not be negative'), z.number()])

const display = z
  .object({ quantity: z.enum(QUANTITIES).nullable(), units, aWeighted: z.boolean() })
  .default(AS_RECORDED)

const settings = z
  .object({
    maxHz: positive(100_000_000).nullable(),
    lines: whole(100, MOST_LINES),
    window: z.enum(keysOf(WINDOWS)),
    averages: whole(1, 10_000).nullable(),
    scaling: z.enum(keysOf(SCALINGS)),
    bandHz: span.nullable(),
  })
  .default(USUAL_SPECTRUM)

const ofSpectrum = ofRecord.extend({ display, settings })

/** Works here on a short record, and in a job on a long one. `effort` is 1 for a spectrum. */
async function analyse<Kind extends 'spectrum' | 'waveform' | 'wavelet'>(
  { workspace, jobs }: Context,
  kind: Kind,
  request: TaskInput<Kind> & RecordRequest,
  effort: number,
): Promise<TaskResult<Kind>> {
  const record = keptRecord(workspace, request.measurementId, request.sensor)
  if (record && effort * record.sampleCount > QUICK_SAMPLES) return jobs.run(kind, request)
  const task = await TASKS[kind]()
  return task({ workspace }, request as never) as TaskResult<Kind>
}

export const waveform = procedure(
  ofRecord.extend({ display, part: whole(0, 1000).default(0) }),
  (context, request) => {
    const { quantity, aWeighted } = request.display
    const filters = aWeighted || (quantity ?? 'acceleration') !== 'acceleration'
    return analyse(context, 'waveform', request, filters ? 1 : 0.15)
  },
)

export const analysis = {
  /** `number` counts from 1 in time order; null is the latest. */
  browse: procedure(ofAsset.extend({ number: id.nullable() }), ({ workspace }, request) =>
    browse(workspace, request),
  ),

  /** The `number` by which to browse to a measurement. Null where it is not the asset's. */
  numberOf: procedure(
    ofAsset.extend({ measurementId: id }),
    ({ workspace }, { assetId, measurementId }) =>
      measurementIds(workspace, assetId).indexOf(measurementId) + 1 || null,
  ),

  records: procedure(z.object({ measurementId: id }), ({ workspace }, { measurementId }) =>
    recordsOf(workspace, measurementId),
  ),

  baseline: procedure(ofAsset.extend({ sensor: name }), ({ workspace }, request) =>
    baselineOf(workspace, request),
  ),

  spectrum: procedure(ofSpectrum, (context, request) => analyse(context, 'spectrum', request, 1)),

  wavelet: procedure(ofRecord.extend({ units, seconds: span.nullable() }), (context, request) =>
    analyse(context, 'wavelet', request, 0.02),
  ),

  waterfall: procedure(
    ofSpectrum.omit({ measurementId: true }).extend({ assetId: id, until: id.nullable() }),
    ({ jobs }, request) => jobs.run('waterfall', request),
  ),
}
