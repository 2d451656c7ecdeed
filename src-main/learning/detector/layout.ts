// The sizes that a saved detector, its training and its use must agree on.

/** Every frame is scaled to fit this. */
export const VIEW = { width: 192, height: 144 }

/** A pixel's brightness, its place in the frame's own range, and its nearness to the hottest. */
export const VIEW_CHANNELS = 3

/** Pixels between anchors. */
export const ANCHOR_STRIDE = 8

/** The sides of the square anchors at each place. The box offsets give other proportions. */
export const ANCHOR_SIDES = [10, 20, 40, 80]

/** For each anchor or proposal: the logit of its being an object, then four box offsets. */
export const ANSWER_LENGTH = 5

/** The proposals that the head judges in one picture. */
export const PROPOSALS = 16

/** A detector's two ONNX files. Non-maximum suppression comes between them. */
export interface DetectorFiles {
  proposer: Uint8Array
  head: Uint8Array
}
