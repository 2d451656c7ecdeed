import {
  add,
  concat,
  greater,
  matMul,
  mean,
  mul,
  relu,
  reshape,
  square,
  stack,
  sub,
  sum,
  tile,
  transpose,
  unstack,
  where,
  zerosLike,
  type Scalar,
  type Tensor,
  type Tensor2D,
  type Tensor3D,
  type Tensor4D,
} from '@tensorflow/tfjs'
import type { Network, Scope } from '../engine/network.ts'
import { attentionBlock } from './attention.ts'
import { dense, dropout, gelu, temporalConvolution } from './layers.ts'
import { batchNorm } from './normalization.ts'
import { orthogonalProjection } from './orthogonal-projection.ts'
import { resnet } from './resnet.ts'

export interface JointSizes {
  /** Of a token. A multiple of `heads`. */
  width: number
  heads: number
  /** Joint representation layers. */
  layers: number
  /** Of the ResNet's identity block, then of each downsampling block. */
  channels: readonly number[]
  dropout: number
  /** Of the two layers that read the side features. */
  sideWidth: number
}

export const PUBLISHED_TOKENS = 16

export const PUBLISHED_SIZES: JointSizes = {
  width: 32,
  heads: 4,
  layers: 6,
  channels: [32, 64, 128],
  dropout: 0.75,
  sideWidth: 32,
}

/** λ of equation 23, which the paper does not state. */
const DECODER_L2 = 1e-4

export interface JointOptions {
  /** All with the same number of tokens. */
  streams: readonly { tokens: number; features: number }[]
  sideFeatures: number
  classes: number
  sizes: JointSizes
}

/**
 * The health-level paper's network. Its inputs are `stream0`, `stream1`, … of [tokens, features];
 * `present`, a 0 or 1 for each stream; and `side`, where there are side features.
 */
export function jointNetwork({ streams, sideFeatures, classes, sizes }: JointOptions): Network {
  const tokens = streams[0]?.tokens
  if (!tokens || streams.some((stream) => stream.tokens !== tokens)) {
    throw new Error('The joint network needs one or more streams, all of the same length.')
  }
  if (sizes.width % sizes.heads !== 0) throw new Error('The heads must divide the width.')

  return {
    inputs: {
      ...Object.fromEntries(streams.map(({ features }, at) => [`stream${at}`, [tokens, features]])),
      present: [streams.length],
      ...(sideFeatures > 0 && { side: [sideFeatures] }),
    },
    classes,
    forward(inputs, scope) {
      const presence = presenceByRow(inputs.present, tokens)
      const embedded = embed(scope, inputs, sizes.width)
      const joint = jointRepresentation(scope, embedded, presence, { ...sizes, tokens })
      const specific = mul<Tensor3D>(dense(scope.within('specific'), joint, sizes.width), presence)
      const pooled = pooledFeatures(scope.within('resnet'), asImage(specific, tokens), sizes)
      return {
        logits: classify(scope, pooled, inputs.side as Tensor2D | undefined, classes, sizes),
        penalty: reconstructionLoss(scope.within('decoder'), specific, joint, presence),
      }
    },
  }
}

/** [batch, streams] → [streams, batch × tokens, 1]. */
function presenceByRow(present: Tensor, tokens: number): Tensor3D {
  const byToken = tile(reshape(transpose(present), [-1, 1]), [1, tokens])
  return reshape(byToken, [present.shape[1]!, -1, 1])
}

/** Gives [streams, batch × tokens, width], the shape that the streams keep up to the ResNet. */
function embed(scope: Scope, inputs: Record<string, Tensor>, width: number): Tensor3D {
  const embedded = unstack(inputs.present, 1).map((present, at) => {
    const stream = inputs[`stream${at}`] as Tensor3D
    // Selected, not multiplied: an absent stream may hold NaN.
    const known = where(greater(reshape(present, [-1, 1, 1]), 0), stream, zerosLike(stream))
    return reshape(temporalConvolution(scope.within(`embed${at}`), known, width), [-1, width])
  })
  return stack(embedded) as Tensor3D
}

/** Equations 14–16, then each stream's self-attention encoder. */
function jointRepresentation(
  scope: Scope,
  streams: Tensor3D,
  presence: Tensor3D,
  sizes: JointSizes & { tokens: number },
): Tensor3D {
  for (let layer = 0; layer < sizes.layers; layer++) {
    const memory = orthogonalProjection(mul(streams, presence))
    streams = attentionBlock(scope.within(`cross${layer}`), streams, memory, sizes)
  }
  return attentionBlock(scope.within('self'), streams, streams, sizes)
}

/** Equations 20–23: one decoder must recover every present stream from its specific features. */
function reconstructionLoss(
  scope: Scope,
  specific: Tensor3D,
  joint: Tensor3D,
  presence: Tensor3D,
): Scalar {
  const width = joint.shape[2]
  const kernel = scope.weight('kernel', [width, width], { fanIn: width })
  const decoded = add(matMul(reshape(specific, [-1, width]), kernel), scope.weight('bias', [width]))
  const error = mul(sub(reshape(decoded, joint.shape), joint), presence)
  return add(mean(square(error)), mul(sum(square(kernel)), DECODER_L2 / 2))
}

/** [batch, tokens, width, streams]: each stream is a channel. */
function asImage(streams: Tensor3D, tokens: number): Tensor4D {
  const [count, , width] = streams.shape
  return reshape(transpose(reshape(streams, [count, -1])), [-1, tokens, width, count])
}

function pooledFeatures(scope: Scope, image: Tensor4D, sizes: JointSizes): Tensor2D {
  const maps = gelu(batchNorm(scope.within('last'), resnet(scope, image, sizes.channels)))
  return mean(dropout(scope, maps, sizes.dropout), [1, 2])
}

/** Side features carry the signal's level, which the streams' images throw away. */
function classify(
  scope: Scope,
  pooled: Tensor2D,
  side: Tensor2D | undefined,
  classes: number,
  { sideWidth }: JointSizes,
): Tensor2D {
  if (!side) return dense(scope.within('head'), pooled, classes)
  const hidden = relu(dense(scope.within('side/first'), side, sideWidth))
  const features = relu(dense(scope.within('side/second'), hidden, sideWidth))
  const direct = matMul(side, scope.weight('side/direct', [side.shape[1], classes]))
  return add(dense(scope.within('head'), concat([pooled, features], 1), classes), direct)
}
