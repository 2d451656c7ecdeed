import { mean, reshape } from '@tensorflow/tfjs'
import type { Network } from '../../src-main/learning/engine/network.ts'
import { attentionBlock } from '../../src-main/learning/networks/attention.ts'
import {
  jointNetwork,
  PUBLISHED_SIZES,
  PUBLISHED_TOKENS,
} from '../../src-main/learning/networks/joint.ts'
import { dense } from '../../src-main/learning/networks/layers.ts'
import { resnet } from '../../src-main/learning/networks/resnet.ts'

const CLASSES = 4
/** As many as the joint network has with three streams. */
const ENCODER_BLOCKS = 21

const { width, heads, channels } = PUBLISHED_SIZES
const tokens = PUBLISHED_TOKENS

/** The networks that the speed targets are stated for. */
export const REFERENCE_NETWORKS: Record<string, Network> = {
  resnet: {
    inputs: { image: [32, 32, 3] },
    classes: CLASSES,
    forward({ image }, scope) {
      const pooled = mean(resnet(scope, image, channels), [1, 2])
      return { logits: dense(scope.within('head'), pooled, CLASSES) }
    },
  },
  encoder: {
    inputs: { sequence: [tokens, width] },
    classes: CLASSES,
    forward({ sequence }, scope) {
      let x = reshape(sequence, [1, -1, width])
      for (let block = 0; block < ENCODER_BLOCKS; block++) {
        x = attentionBlock(scope.within(`block${block}`), x, x, { tokens, heads })
      }
      const pooled = mean(reshape(x, [-1, tokens, width]), 1)
      return { logits: dense(scope.within('head'), pooled, CLASSES) }
    },
  },
  joint: jointNetwork({
    streams: Array(3).fill({ tokens, features: 64 }),
    sideFeatures: 0,
    classes: CLASSES,
    sizes: PUBLISHED_SIZES,
  }),
}
