import { basename } from 'node:path'
import { DEFAULT_SENSOR, isFrameFile, readFrames } from '../../formats/thermal/read-frames.ts'
import { align } from '../../signal/align-frames.ts'
import { frameFlaw } from '../../signal/frame-flaw.ts'
import { thermogramOf } from '../../signal/radiometry.ts'
import { spread } from '../../signal/statistics.ts'
import { onUserError, UserError } from '../../user-error.ts'
import type { Reading } from '../../vocabulary.ts'
import type { Planned, Sources } from '../import/plan.ts'
import { withoutExtension } from '../inbox/match.ts'
import { outlineOfPicture } from '../thermal/scenes.ts'

/** So many pictures show whether a folder is one camera's. */
const SAMPLED = 10

/** No one machine has more viewpoints. */
const MOST_VIEWPOINTS = 40

const SORT_THEM = 'Sort them to their machines on the Survey screen, or with the survey command.'

/**
 * Pictures of several scenes would make a meaningless trend, so each then gets a viewpoint named
 * after its file. A manifest, or a camera that the user has named, is taken at its word.
 */
export function separateViews(planned: Planned[], { manifest, reading }: Sources) {
  const unchanged = { planned, notes: [] as string[] }
  if (manifest || (reading.frames?.sensor ?? DEFAULT_SENSOR) !== DEFAULT_SENSOR) return unchanged
  const isPicture = ([{ path, sensor }]: Planned) => !sensor && isFrameFile(path, reading)
  // A folder of recordings is passed over without opening each.
  if (!spread(planned, 4 * SAMPLED).some(isPicture)) return unchanged
  const pictures = planned.filter(isPicture)
  if (!showsSeveralScenes(spread(pictures, SAMPLED), reading)) return unchanged
  if (pictures.length > MOST_VIEWPOINTS) {
    throw new UserError(
      `These ${pictures.length} pictures show different scenes, so they are no one camera’s trend.`,
      `${SORT_THEM} If they are from one fixed camera, give it a name of its own.`,
    )
  }
  const names = viewpointNames(pictures)
  return {
    planned: planned.map((rows) =>
      names.has(rows) ? [{ ...rows[0], sensor: names.get(rows)! }] : rows,
    ),
    notes: [
      `The ${pictures.length} pictures show different scenes, so each became a viewpoint of its own, named after its file. If they are of different machines, undo this import. ${SORT_THEM}`,
    ],
  }
}

/** A fixed camera that was moved once has two views, each of many frames. */
function showsSeveralScenes(sample: Planned[], reading: Reading): boolean {
  const scenes = sample.flatMap(([{ path }]) => sceneOf(path, reading) ?? [])
  const views: (typeof scenes)[] = []
  for (const scene of scenes) {
    const same = views.find(([first]) => isSameScene(first, scene))
    if (same) same.push(scene)
    else views.push([scene])
  }
  const largest = Math.max(...views.map(({ length }) => length))
  return views.length > 2 ? 2 * largest <= scenes.length : views.length === 2 && largest === 1
}

type Scene = NonNullable<ReturnType<typeof sceneOf>>

const isSameScene = (one: Scene, other: Scene) =>
  one.size === other.size && align(one.outline, other.outline) !== null

export function areOtherScenes(paths: [string, string], reading: Reading): boolean {
  const [one, other] = paths.map((path) => sceneOf(path, reading))
  return Boolean(one && other && !isSameScene(one, other))
}

/** Null for what gives no trend: a palette picture, a blank one, or a file that cannot be read. */
function sceneOf(path: string, reading: Reading) {
  const frame = onUserError(
    () => readFrames(path, reading).next().value?.frame,
    () => undefined,
  )
  if (!frame || 'rgb' in frame || frameFlaw(frame)) return null
  const outline = outlineOfPicture(thermogramOf(frame))
  // A picture without edges does not even match itself.
  return align(outline, outline) && { size: `${frame.width}×${frame.height}`, outline }
}

const MOST_CHARACTERS = 60

function viewpointNames(pictures: Planned[]): Map<Planned, string> {
  const stemOf = ([{ file }]: Planned) =>
    withoutExtension(basename(file)).slice(-MOST_CHARACTERS).trim()
  const alike = [...Map.groupBy(pictures, (rows) => stemOf(rows).toLowerCase()).values()]
  return new Map(
    alike.flatMap((own) =>
      own.map((rows, at) => [rows, at > 0 ? `${stemOf(rows)} (${at + 1})` : stemOf(rows)] as const),
    ),
  )
}
