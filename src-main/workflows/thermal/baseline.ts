import {
  firstComparable,
  frameFacts,
  lastComparable,
  type FrameFacts,
} from '../../history/frame-history.ts'
import { servicePeriodOf } from '../../history/service-periods.ts'
import { chosenBaseline, storeBaseline } from '../../history/thermal-set-up.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import { alignScenes, type LoadScene, type Scene } from './scenes.ts'

/** A machine that was cold when first seen has warmed up after this long. */
const WARM_UP_MS = 2 * 3_600_000
/** Those two hours, at the usual frame every 30 s. A faster camera gives its last. */
const MOST_EARLY_FRAMES = 240
/** A first round by hand may have seen the machine from several sides. */
const MOST_CANDIDATES = 5

/** The frame that `now` is compared with, if one shows its view, and where its scene lies there. */
export function findBaseline(workspace: Workspace, load: LoadScene, now: Scene) {
  const chosenId = chosenFor(workspace, now.facts)
  const { ids, isEarly } = chosenId
    ? { ids: [chosenId], isEarly: false }
    : candidatesFor(workspace, now.facts)
  for (const id of ids) {
    const scene = load(id, now)
    const toBaseline = alignScenes(now, scene)
    if (toBaseline)
      return {
        isEarly,
        isOtherView: false,
        baseline: { scene, toBaseline, chosen: id === chosenId },
      }
  }
  return { isEarly, isOtherView: ids.length > 0, baseline: null }
}

/** The user's choice does not reach across a repair. */
function chosenFor(workspace: Workspace, now: FrameFacts): number | undefined {
  const chosenId = chosenBaseline(workspace, now.sensorId)
  const repairBefore = ({ assetId, measurementId }: FrameFacts) =>
    servicePeriodOf(workspace, assetId, measurementId).repairId
  const isAlike = chosenId && repairBefore(frameFacts(workspace, chosenId)) === repairBefore(now)
  return isAlike ? chosenId : undefined
}

/** The warm frames of the camera's first hours. A frame of those hours is compared with the first. */
function candidatesFor(workspace: Workspace, now: FrameFacts) {
  const first = firstComparable(workspace, now)
  if (!first || first.id === now.id) return { ids: [], isEarly: true }
  if (first.time === null) return { ids: [first.id], isEarly: now.id < first.id }
  const end = first.time + WARM_UP_MS
  if (now.time! <= end) return { ids: [first.id], isEarly: true }

  const early = lastComparable(workspace, now, end, MOST_EARLY_FRAMES)
  // The very warmest may have someone standing in it.
  const byWarmth = early.sort((a, b) => b.warmthK! - a.warmthK!)
  const start = Math.floor(byWarmth.length / 4)
  const step = Math.ceil(byWarmth.length / MOST_CANDIDATES)
  const inTurn = [...byWarmth.slice(start), ...byWarmth.slice(0, start)]
  return { ids: inTurn.filter((_, at) => at % step === 0).map(({ id }) => id), isEarly: false }
}

/** Makes a frame its camera's baseline, or with `chosen` false leaves the choice to Millwright. */
export function chooseBaseline(workspace: Workspace, frameId: number, chosen: boolean): void {
  const { sensorId, flaw, warmthK, rpm } = frameFacts(workspace, frameId)
  if (chosen && (flaw || warmthK === null || rpm === 0)) {
    throw new UserError(
      'That frame does not show the temperatures of the running machine.',
      'Choose one that shows it warm and in good order.',
    )
  }
  storeBaseline(workspace, sensorId, chosen ? frameId : null)
}
