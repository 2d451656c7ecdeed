import { z } from 'zod'
import { CLUSTER_METHODS } from '../vocabulary.ts'
import { clusterAsset, dragBoundaries } from '../workflows/cluster.ts'
import { labelView } from '../workflows/label-view.ts'
import { correctLabels, undoLabels } from '../workflows/label.ts'
import { procedure } from './procedure.ts'
import { id, name, ofAsset } from './schemas.ts'

const boundary = z.number().positive()

const correction = z.discriminatedUnion('field', [
  z.object({ field: z.literal('level'), value: z.literal([0, 1, 2, 3]).nullable() }),
  z.object({ field: z.literal('condition'), value: name.nullable() }),
  z.object({ field: z.literal('excluded'), value: z.boolean() }),
])

/** Each change gives back the view as it then stands. */
export const labels = {
  view: procedure(ofAsset, ({ workspace }, { assetId }) => labelView(workspace, assetId)),

  cluster: procedure(
    ofAsset.extend({
      method: z.enum(CLUSTER_METHODS).default('baseline'),
      sensor: name.optional(),
      baseline: z.object({ fromId: id, toId: id }).nullish(),
    }),
    ({ workspace }, options) => {
      clusterAsset(workspace, options)
      return labelView(workspace, options.assetId)
    },
  ),

  dragBoundaries: procedure(
    ofAsset.extend({
      boundaries: z
        .tuple([boundary, boundary, boundary])
        .refine(([mild, moderate, fault]) => mild < moderate && moderate < fault, 'must ascend')
        .nullable(),
    }),
    ({ workspace }, { assetId, boundaries }) => {
      dragBoundaries(workspace, assetId, boundaries)
      return labelView(workspace, assetId)
    },
  ),

  correct: procedure(
    ofAsset.extend({ measurementIds: z.array(id), correction }),
    ({ workspace }, input) => {
      correctLabels(workspace, input.assetId, input.measurementIds, input.correction)
      return labelView(workspace, input.assetId)
    },
  ),

  undo: procedure(ofAsset, ({ workspace }, { assetId }) => {
    undoLabels(workspace, assetId)
    return labelView(workspace, assetId)
  }),
}
