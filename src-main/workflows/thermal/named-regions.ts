import { isDeepStrictEqual } from 'node:util'
import { frameFacts } from '../../history/frame-history.ts'
import { loadFrame } from '../../history/frames.ts'
import { addNamedRegion, listNamedRegions } from '../../history/thermal-set-up.ts'
import type { NamedRegion } from '../../history/thermal-set-up.ts'
import type { Workspace } from '../../history/workspace.ts'
import { moveBox } from '../../signal/align-frames.ts'
import { memoize } from '../../signal/memoize.ts'
import { UserError } from '../../user-error.ts'
import type { Box } from '../../vocabulary.ts'
import { alignScenes, type LoadScene, type Scene } from './scenes.ts'

/** More than a trend can show apart. */
const MOST_REGIONS = 20

/** Naming the very same region again changes nothing, so that a command can be repeated. */
export function nameRegion(workspace: Workspace, region: Omit<NamedRegion, 'id'>): void {
  const frame = loadFrame(workspace, region.frameId)
  if (!isInView(region.box, frame)) {
    throw new UserError(
      `The box lies outside the frame, which has ${frame.width}×${frame.height} pixels.`,
      'Draw it on the frame.',
    )
  }
  workspace.transaction(() => {
    const held = listNamedRegions(workspace, frameFacts(workspace, region.frameId).sensorId)
    const same = held.find(({ name }) => name.toLowerCase() === region.name.toLowerCase())
    if (same && isDeepStrictEqual(same, { ...region, id: same.id })) return
    if (same) {
      throw new UserError(
        `This camera already has a region named "${same.name}".`,
        'Choose another name, or remove that region first (--remove-region NAME).',
      )
    }
    if (held.length >= MOST_REGIONS) {
      throw new UserError(`A camera can have ${MOST_REGIONS} named regions.`, 'Remove one first.')
    }
    addNamedRegion(workspace, region)
  })
}

/** Each of the camera's named regions, with its box in `now`, or null where that does not show it. */
export function followRegions(workspace: Workspace, load: LoadScene, now: Scene) {
  const from = memoize(MOST_REGIONS, (frameId: number) => ({
    alignment: alignScenes(load(frameId), now),
  }))
  return listNamedRegions(workspace, now.facts.sensorId).map(({ frameId, box, ...region }) => {
    const { alignment } = from(frameId)
    const moved = alignment && moveBox(box, alignment)
    return { ...region, box: moved && isInView(moved, now.frame) ? moved : null }
  })
}

/** A box counts as seen while its middle is. */
export function isInView(box: Box, { width, height }: { width: number; height: number }): boolean {
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2]
  return x >= 0 && x <= width && y >= 0 && y <= height
}
