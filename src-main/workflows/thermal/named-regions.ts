import { isDeepStrictEqual } from 'node:util'
import { frameFacts, type FrameFacts } from '../../history/frame-history.ts'
import { loadFrame } from '../../history/frames.ts'
import {
  listNamedRegions,
  removeDrawing,
  sensorOfRegion,
  storeDrawing,
} from '../../history/thermal-set-up.ts'
import type { Drawing, NamedRegion, RegionRole } from '../../history/thermal-set-up.ts'
import type { Workspace } from '../../history/workspace.ts'
import { moveBox } from '../../signal/align-frames.ts'
import { memoize } from '../../signal/memoize.ts'
import { UserError } from '../../user-error.ts'
import { boundsOf, holder, type Box, type TurnedBox } from '../../vocabulary.ts'
import { alignScenes, type LoadScene, type Scene } from './scenes.ts'

/** More than a trend can show apart. */
const MOST_REGIONS = 20

interface Naming extends Partial<RegionRole> {
  frameId: number
  name: string
  box: Box
  /** The box may replace the one that the region has on this very frame. */
  redraws?: boolean
}

const isSame = (one: string | null, other: string) => one?.toLowerCase() === other.toLowerCase()

/**
 * A name in use redraws its region from that frame on, and earlier frames keep the box that they
 * had. Naming the very same region again changes nothing, so that a command can be repeated.
 */
export function nameRegion(workspace: Workspace, naming: Naming): void {
  const { frameId, name, box } = naming
  const frame = loadFrame(workspace, frameId)
  if (!isInView(box, frame)) {
    throw new UserError(
      `The box lies outside the frame, which has ${frame.width}×${frame.height} pixels.`,
      'Draw it on the frame.',
    )
  }
  workspace.transaction(() => {
    const held = listNamedRegions(workspace, frameFacts(workspace, frameId).sensorId)
    const same = held.find((region) => isSame(region.name, name))
    const drawn = same?.drawings.find((drawing) => drawing.frameId === frameId)
    const isRepeat = isDeepStrictEqual(drawn?.box, box)
    if (drawn && !isRepeat && !naming.redraws) {
      throw new UserError(
        `This frame already has a region named "${same!.name}".`,
        'Choose another name, or redraw that region.',
      )
    }
    if (!same && held.length >= MOST_REGIONS) {
      throw new UserError(`A camera can have ${MOST_REGIONS} named regions.`, 'Remove one first.')
    }
    const region = same ?? { name, ambient: false, likeGroup: null }
    const role = roleOf(region, naming, held)
    if (same) storeRole(workspace, same, role)
    if (!isRepeat) storeDrawing(workspace, { ...region, ...role }, { id: drawn?.id, frameId, box })
  })
}

export function changeRegion(workspace: Workspace, regionId: number, given: Partial<RegionRole>) {
  workspace.transaction(() => {
    const { region, held } = findRegion(workspace, regionId)
    storeRole(workspace, region, roleOf(region, given, held))
  })
}

/** With all its drawings. */
export function removeRegion(workspace: Workspace, regionId: number): void {
  workspace.transaction(() => {
    for (const { id } of findRegion(workspace, regionId).region.drawings)
      removeDrawing(workspace, id)
  })
}

function findRegion(workspace: Workspace, regionId: number) {
  const sensorId = sensorOfRegion(workspace, regionId)
  const held = sensorId === undefined ? [] : listNamedRegions(workspace, sensorId)
  const region = held.find(({ drawings }) => drawings.some(({ id }) => id === regionId))
  if (!region) throw new UserError('That region is no longer there.', 'Open the picture again.')
  return { region, held }
}

/** A group keeps the spelling that it was first given. */
function roleOf(before: RegionRole, given: Partial<RegionRole>, held: NamedRegion[]): RegionRole {
  const { ambient = before.ambient, likeGroup = ambient ? null : before.likeGroup } = given
  if (likeGroup === null) return { ambient, likeGroup }
  if (ambient) {
    throw new UserError(
      'A region that stands at room temperature cannot also be a like part.',
      'Mark the room with a region of its own.',
    )
  }
  const known = held.find((region) => isSame(region.likeGroup, likeGroup))
  return { ambient, likeGroup: known?.likeGroup ?? likeGroup }
}

function storeRole(workspace: Workspace, region: NamedRegion, role: RegionRole): void {
  if (role.ambient === region.ambient && role.likeGroup === region.likeGroup) return
  for (const drawing of region.drawings) storeDrawing(workspace, { ...region, ...role }, drawing)
}

/** Each of the camera's named regions, with its box in `now`, or null where that does not show it. */
export function followRegions(workspace: Workspace, load: LoadScene, now: Scene) {
  const from = memoize(MOST_REGIONS, (frameId: number) => ({
    alignment: alignScenes(load(frameId), now),
  }))
  function boxOf(drawings: Drawing[]): TurnedBox | null {
    for (const { frameId, box } of nearestFirst(drawings, now.facts)) {
      const { alignment } = from(frameId)
      const moved = alignment && moveBox(box, alignment)
      if (moved) return isInView(moved, now.frame) ? moved : null
    }
    return null
  }
  return listNamedRegions(workspace, now.facts.sensorId).map(({ drawings, ...region }) => ({
    ...region,
    box: boxOf(drawings),
  }))
}

/** The latest that was drawn up to this frame comes first, and those of later frames last. */
function nearestFirst(drawings: Drawing[], now: FrameFacts): Drawing[] {
  const order = (a: Pick<Drawing, 'time' | 'frameId'>, b: typeof a) =>
    (a.time ?? 0) - (b.time ?? 0) || a.frameId - b.frameId
  const sorted = drawings.toSorted(order)
  const past = sorted.filter((one) => order(one, { time: now.time, frameId: now.id }) <= 0)
  return [...past.toReversed(), ...sorted.slice(past.length)]
}

interface Size {
  width: number
  height: number
}

/** A box counts as seen while its middle is. */
export function isInView(box: Box, { width, height }: Size): boolean {
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2]
  return x >= 0 && x <= width && y >= 0 && y <= height
}

/** A box is drawn with room to spare, so this share of each side may be lost over the rim. */
const SPARE = 0.2

/** Whether no hot spot of the part can lie beyond the picture's rim. */
export function isWhollyInView(box: TurnedBox, size: Size): boolean {
  const { x, y, width, height } = boundsOf(box)
  const fits = (from: number, length: number, most: number) =>
    from + SPARE * length >= 0 && from + (1 - SPARE) * length <= most
  return fits(x, width, size.width) && fits(y, height, size.height)
}

/** The name of the smallest region that holds a pixel. */
export function regionAround(
  regions: { name: string | null; box: TurnedBox | null }[],
  pixel: Box,
) {
  const [smallest] = regions
    .filter(({ box }) => box && holder(box)(pixel.x + 0.5, pixel.y + 0.5))
    .sort((a, b) => a.box!.width * a.box!.height - b.box!.width * b.box!.height)
  return smallest?.name ?? null
}
