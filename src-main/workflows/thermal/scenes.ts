import { frameFacts, type FrameFacts } from '../../history/frame-history.ts'
import { loadFrame } from '../../history/frames.ts'
import type { Workspace } from '../../history/workspace.ts'
import { align, UNMOVED, type Alignment } from '../../signal/align-frames.ts'
import { brightnessOf } from '../../signal/frame-flaw.ts'
import { memoize } from '../../signal/memoize.ts'
import { outlineOf, type Outline } from '../../signal/outline.ts'
import { atEmissivityOf, surfaceOf, thermogramOf } from '../../signal/radiometry.ts'
import type { Frame, Thermogram } from '../../vocabulary.ts'

/** A stored frame, ready to be compared with another. */
export interface Scene {
  facts: FrameFacts
  frame: Frame
  picture: Thermogram
  outline: Outline
}

/** Steps that stand well above a camera's noise. */
const EDGE = { kelvin: 0.5, brightness: 3 }

export const outlineOfPicture = (picture: Thermogram) =>
  'celsius' in picture
    ? outlineOf(picture.celsius, picture.width, EDGE.kelvin)
    : outlineOf(brightnessOf(picture.rgb), picture.width, EDGE.brightness)

/** Room for the baseline's candidates and the frames on which regions were named. */
const KEPT_SCENES = 24

/** Loads frames for one piece of work, and keeps those that it comes back to. */
export function sceneLoader(workspace: Workspace) {
  const load = memoize(KEPT_SCENES, (frameId: number, surface: string): Scene => {
    const stored = loadFrame(workspace, frameId)
    const frame =
      surface && 'scale' in stored
        ? { ...stored, scale: atEmissivityOf(stored.scale, JSON.parse(surface)) }
        : stored
    const picture = thermogramOf(frame)
    return {
      facts: frameFacts(workspace, frameId),
      frame,
      picture,
      outline: outlineOfPicture(picture),
    }
  })
  /** With `like`, at that frame's emissivity: a changed setting is no change in the machine. */
  return (frameId: number, like?: Scene) =>
    load(frameId, like && 'scale' in like.frame ? JSON.stringify(surfaceOf(like.frame.scale)) : '')
}

export type LoadScene = ReturnType<typeof sceneLoader>

export function alignScenes(from: Scene, to: Scene): Alignment | null {
  if (from.facts.id === to.facts.id) return UNMOVED
  const isAlike = from.frame.width === to.frame.width && from.frame.height === to.frame.height
  return isAlike && !from.facts.flaw && !to.facts.flaw ? align(from.outline, to.outline) : null
}
