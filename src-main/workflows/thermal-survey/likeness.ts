import { loadFrame } from '../../history/frames.ts'
import { listViewpoints, type ViewpointRow } from '../../history/viewpoints.ts'
import type { Workspace } from '../../history/workspace.ts'
import { align, roughMatch } from '../../signal/align-frames.ts'
import { memoize } from '../../signal/memoize.ts'
import { thermogramOf } from '../../signal/radiometry.ts'
import { onUserError } from '../../user-error.ts'
import type { Frame } from '../../vocabulary.ts'
import { outlineOfPicture } from '../thermal/scenes.ts'

/** Of a picture whose asset is not known: the viewpoints that were pictured last. */
const MOST_SEARCHED = 500
/** Only the best few guesses are aligned, which takes fifty times as long. */
const ALIGNED = 4

const sizeOf = ({ width, height }: Frame) => `${width}×${height}`

/**
 * Finds the viewpoint whose latest picture a new one looks most like. Twins look alike, so this is
 * only ever a suggestion.
 */
export function likenessFinder(workspace: Workspace) {
  const known = listViewpoints(workspace)
    .filter(({ simulated }) => !simulated)
    .sort((a, b) => (b.time ?? 0) - (a.time ?? 0))
  const sceneOf = memoize(4 * ALIGNED, (frameId: number) =>
    onUserError(
      () => {
        const frame = loadFrame(workspace, frameId)
        return { size: sizeOf(frame), outline: outlineOfPicture(thermogramOf(frame)) }
      },
      () => ({ size: 'damaged', outline: [] }),
    ),
  )
  const sketchOf = memoize(Infinity, (frameId: number) => {
    const { size, outline } = sceneOf(frameId)
    return { size, outline: outline.slice(0, 1) }
  })

  return (
    frame: Frame,
    assetId: number | null,
  ): Pick<ViewpointRow, 'asset' | 'viewpoint'> | null => {
    const among = known
      .filter((one) => assetId === null || one.assetId === assetId)
      .slice(0, MOST_SEARCHED)
      .filter(({ frameId }) => sketchOf(frameId).size === sizeOf(frame))
    if (among.length === 0) return null
    const outline = outlineOfPicture(thermogramOf(frame))
    const ranked = (rows: ViewpointRow[], matchOf: (frameId: number) => number) =>
      rows.map((row) => ({ row, match: matchOf(row.frameId) })).sort((a, b) => b.match - a.match)
    const guesses = ranked(among, (id) => roughMatch(sketchOf(id).outline, outline)).slice(
      0,
      ALIGNED,
    )
    const [{ row, match }] = ranked(
      guesses.map(({ row }) => row),
      (id) => align(sceneOf(id).outline, outline)?.match ?? 0,
    )
    return match > 0 ? { asset: row.asset, viewpoint: row.viewpoint } : null
  }
}
