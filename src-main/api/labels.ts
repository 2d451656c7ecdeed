import { z } from 'zod'
import { CLUSTER_METHODS } from '../vocabulary.ts'
import {
  changeLabels,
  patchLabels,
  reachOf,
  type LabelChange,
} from '../workflows/label/label-change.ts'
import { labelSheet, labelView } from '../workflows/label/label-view.ts'
import { surveyAsset } from '../workflows/survey.ts'
import { upToDate, whenGraded } from './health.ts'
import { isShort, sheetOf } from './long-history.ts'
import { procedure, type Context } from './procedure.ts'
import { id, name, ofAsset } from './schemas.ts'

export type { LabelSheet } from '../workflows/label/label-view.ts'

/** This many are stored in about 30 ms, which is less than starting a job. */
const FEW_LABELS = 5000

const boundary = z.number().positive()

const correction = z.discriminatedUnion('field', [
  z.object({ field: z.literal('level'), value: z.literal([0, 1, 2, 3]).nullable() }),
  z.object({ field: z.literal('condition'), value: name.nullable() }),
  z.object({ field: z.literal('excluded'), value: z.boolean() }),
])

const cluster = ofAsset.extend({
  method: z.enum(CLUSTER_METHODS).default('baseline'),
  sensor: name.optional(),
  baseline: z.object({ fromId: id, toId: id }).nullish(),
})

const drag = ofAsset.extend({
  boundaries: z
    .tuple([boundary, boundary, boundary])
    .refine(([mild, moderate, fault]) => mild < moderate && moderate < fault, 'must ascend')
    .nullable(),
})

const correct = ofAsset.extend({ measurementIds: z.array(id), correction })

const change = z.discriminatedUnion('kind', [
  cluster.extend({ kind: z.literal('cluster') }),
  drag.extend({ kind: z.literal('drag') }),
  correct.extend({ kind: z.literal('correct') }),
  ofAsset.extend({ kind: z.literal(['undo', 'redo']) }),
])

async function viewAfter(context: Context, made: LabelChange) {
  const { workspace } = context
  await upToDate(context, [made.assetId])
  changeLabels(workspace, made)
  await upToDate(context, [made.assetId])
  return labelView(workspace, made.assetId)
}

/** `sheet` is a `LabelSheet`. */
function labelsOf(context: Context, assetId: number) {
  const { workspace } = context
  return sheetOf(context, assetId, 'sheet', () =>
    labelSheet(workspace, surveyAsset(workspace, assetId)),
  )
}

/** Any change but a clustering gives back only the labels that it may have changed, and waits for no verdict. */
async function changeSheet(context: Context, made: LabelChange) {
  const { workspace, jobs } = context
  const isQuick = isShort(context, made.assetId)
  const reach = reachOf(workspace, made)
  if (reach === null) {
    if (isQuick) await upToDate(context, [made.assetId]).then(() => changeLabels(workspace, made))
    else await jobs.run('relabel', made)
    return labelsOf(context, made.assetId)
  }
  const isFew = isQuick || reach <= FEW_LABELS
  return { patch: isFew ? patchLabels(context, made) : await jobs.run('patchLabels', made) }
}

export const labels = {
  /** These two are for the screens, which they never hold up. */
  sheet: procedure(ofAsset, (context, { assetId }) => labelsOf(context, assetId)),
  change: procedure(change, changeSheet),

  /** These give the whole view as it then stands, however long that takes. */
  view: procedure(
    ofAsset,
    whenGraded(({ workspace }, { assetId }) => labelView(workspace, assetId)),
  ),
  cluster: procedure(cluster, (context, input) =>
    viewAfter(context, { ...input, kind: 'cluster' }),
  ),
  dragBoundaries: procedure(drag, (context, input) =>
    viewAfter(context, { ...input, kind: 'drag' }),
  ),
  correct: procedure(correct, (context, input) =>
    viewAfter(context, { ...input, kind: 'correct' }),
  ),
  undo: procedure(ofAsset, (context, input) => viewAfter(context, { ...input, kind: 'undo' })),
  redo: procedure(ofAsset, (context, input) => viewAfter(context, { ...input, kind: 'redo' })),
}
