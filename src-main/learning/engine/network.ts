import type { Scalar, Tensor, Tensor2D } from '@tensorflow/tfjs'

/** A classifier, written once in TensorFlow.js operations. */
export interface Network {
  /** The shape of one sample of each input. */
  inputs: Record<string, number[]>
  classes: number
  /** Each input has the batch as its first axis. Training adds `penalty` to the loss. */
  forward(inputs: Record<string, Tensor>, scope: Scope): { logits: Tensor2D; penalty?: Scalar }
}

/** What training makes small. A classifier is one kind, and a detector another. */
export interface Objective {
  /** The shape of one sample of each input, its targets included. */
  inputs: Record<string, number[]>
  /** `loss` is a mean over the batch. `answers` has the batch as its first axis. */
  evaluate(inputs: Record<string, Tensor>, scope: Scope): { loss: Tensor; answers: Tensor }
}

/** How a weight starts: at one value, or uniformly within ±1/√fanIn. Only the latter decay. */
export type Start = { constant: number } | { fanIn: number }

/** What a network holds besides its inputs. The same name always gives the same tensor. */
export interface Scope {
  training: boolean
  /** A scope whose names begin with `name/`. */
  within(name: string): Scope
  /** A learned tensor. It starts at zero unless `start` says otherwise. */
  weight(name: string, shape: number[], start?: Start): Tensor
  /** The running average of what `observe` was given under this name. */
  statistic(name: string, shape: number[], start: number): Tensor
  /** Feeds one batch's value into a statistic. Training only. */
  observe(name: string, value: Tensor): void
  /** Zero at a new share `rate` of places each step, 1 / (1 − rate) elsewhere. Training only. */
  dropoutMask(name: string, shape: number[], rate: number): Tensor
}
