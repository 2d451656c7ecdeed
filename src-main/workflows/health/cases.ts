import type { AssetState } from '../../health/asset-state.ts'
import { dueDateOf, type Episode } from '../../health/case.ts'
import {
  endCase,
  listCases,
  storeCase,
  type CaseFacts,
  type StoredCase,
} from '../../history/cases.ts'
import { plantSettings } from '../../history/plant-settings.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { PlantSettings } from '../../vocabulary.ts'

const earliest = (one: number | null, other: number | null | undefined) =>
  one === null ? null : Math.min(one, other ?? one)

/**
 * Makes the stored cases follow the engine's episodes. A case keeps its number and its dates when
 * the history is graded again, and one that the readings no longer bear out is withdrawn.
 */
export function storeCases(workspace: Workspace, assetId: number, { cases }: AssetState) {
  const settings = plantSettings(workspace)
  const unmatched = listCases(workspace, assetId).filter(({ ending }) => ending !== 'withdrawn')
  const episodes = [...cases.open, ...cases.ended.toReversed()]
  const pairs = episodes.map((episode) => {
    // A case that was open when last stored seems to reach every later episode, but is the first's.
    const isAnothers = (known: StoredCase) =>
      known.until === null &&
      known.from < episode.from &&
      cases.ended.some((one) => one.from < episode.from && isOf(known, one))
    const at = unmatched.findLastIndex((known) => isOf(known, episode) && !isAnothers(known))
    return { episode, known: at < 0 ? undefined : unmatched.splice(at, 1)[0] }
  })
  for (const { episode, known } of pairs.sort((a, b) => a.episode.from - b.episode.from)) {
    const facts = factsOf(assetId, episode, known, settings)
    const keys = Object.keys(facts) as (keyof CaseFacts)[]
    if (keys.some((key) => facts[key] !== known?.[key]))
      storeCase(workspace, known?.number ?? null, facts)
  }
  for (const { number, ending } of unmatched) {
    if (ending !== 'false-alarm' && ending !== 'closed') endCase(workspace, number, 'withdrawn')
  }
  return listCases(workspace, assetId)
}

function isOf(known: StoredCase, { failedSensorId, from, until }: Episode): boolean {
  const subject = known.kind === 'sensor' ? (known.sensorId ?? 0) : null
  const overlaps = from <= (known.until ?? Infinity) && known.from <= (until ?? Infinity)
  return subject === failedSensorId && overlaps
}

function factsOf(
  assetId: number,
  episode: Episode,
  known: StoredCase | undefined,
  settings: PlantSettings,
): CaseFacts {
  const { level, sensorId, fault, cause, from, until } = episode
  const openedAt = earliest(episode.openedAt, known?.openedAt)
  const since = earliest(episode.since, known?.level === level ? known.since : null)
  // A failed sensor may have been taken away, which only the engineer knows.
  const { ending, closedAt } = known?.ending === 'closed' ? known : episode
  const dueBy = dueDateOf({ level, openedAt, since }, settings)
  const kind = episode.failedSensorId === null ? 'machine' : 'sensor'
  return {
    assetId,
    kind,
    sensorId,
    fault,
    cause,
    level,
    since,
    openedAt,
    dueBy,
    closedAt,
    ending,
    from,
    until,
  }
}
