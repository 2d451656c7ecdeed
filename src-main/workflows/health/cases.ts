import type { AssetState } from '../../health/asset-state.ts'
import { awaitsRepairCheck, dueDateOf, type Episode } from '../../health/case.ts'
import {
  endCase,
  listCases,
  logCase,
  storeCase,
  storeWork,
  type CaseFacts,
  type StoredCase,
} from '../../history/cases.ts'
import { listRepairs } from '../../history/events.ts'
import { placeOfMeasurement } from '../../history/health/timeline.ts'
import { plantSettings } from '../../history/plant-settings.ts'
import type { Workspace } from '../../history/workspace.ts'
import { LEVELS, type MaintenanceEvent, type PlantSettings } from '../../vocabulary.ts'

const earliest = (one: number | null, other: number | null | undefined) =>
  one === null ? null : Math.min(one, other ?? one)

interface Circumstances {
  assetId: number
  settings: PlantSettings
  /** The latest measurement. */
  last: { lastId: number | null; lastPlace: number | null }
  /** The latest repair, and whether the machine is yet to be read after it. */
  repair: MaintenanceEvent | undefined
  isUnchecked: boolean
}

/**
 * Makes the stored cases follow the engine's episodes. A case keeps its number, its dates and the
 * engineer's words when the history is graded again, and one that the readings no longer bear out
 * is withdrawn.
 */
export function storeCases(workspace: Workspace, assetId: number, state: AssetState) {
  const lastId = state.last?.id ?? null
  const now: Circumstances = {
    assetId,
    settings: plantSettings(workspace),
    last: { lastId, lastPlace: lastId && placeOfMeasurement(workspace, lastId)! },
    repair: listRepairs(workspace, assetId).at(-1),
    isUnchecked: awaitsRepairCheck(state),
  }
  const { pairs, unmatched } = pairUp(listCases(workspace, assetId), state.cases)
  for (const { episode, known } of pairs) {
    const facts = factsOf(episode, known, now)
    const keys = Object.keys(facts) as (keyof CaseFacts)[]
    if (keys.some((key) => facts[key] !== known?.[key]))
      storeCase(workspace, known?.number ?? null, facts)
    if (known && facts.ending === null) followWork(workspace, known, episode, now)
  }
  for (const { number, ending, hasWork } of unmatched) {
    if (ending === 'false-alarm' || ending === 'closed' || ending === 'withdrawn') continue
    endCase(workspace, number, 'withdrawn')
    if (hasWork) logCase(workspace, number, 'Withdrawn: the data or the set-up has changed.')
  }
  return listCases(workspace, assetId)
}

/** Each episode in time order with its stored case, and the cases that are left. */
function pairUp(stored: StoredCase[], { open, ended }: AssetState['cases']) {
  // What the engineer has worked on is taken up again, as when an import is undone and repeated.
  const unmatched = stored.filter(({ ending, hasWork }) => ending !== 'withdrawn' || hasWork)
  const pairs = [...open, ...ended.toReversed()].map((episode) => {
    // A case that was open when last stored seems to reach every later episode, but is the first's.
    const isAnothers = (known: StoredCase) =>
      known.until === null &&
      known.from < episode.from &&
      ended.some((one) => one.from < episode.from && isOf(known, one))
    const candidates = unmatched.filter((known) => isOf(known, episode) && !isAnothers(known))
    const known = candidates.sort((a, b) => claimOf(a) - claimOf(b)).at(-1)
    if (known) unmatched.splice(unmatched.indexOf(known), 1)
    return { episode, known }
  })
  return { pairs: pairs.sort((a, b) => a.episode.from - b.episode.from), unmatched }
}

/** Of several cases that prove to be one, that lives on which the engineer still has in hand. */
function claimOf({ ending, hasWork, outcome, awaitsCheck }: StoredCase): number {
  if (ending === 'withdrawn') return 0
  if (hasWork && (!ending || awaitsCheck)) return 3
  return hasWork && !outcome ? 2 : 1
}

function isOf(known: StoredCase, { failedSensorId, fault, from, until }: Episode): boolean {
  const subject = known.kind === 'sensor' ? (known.sensorId ?? 0) : null
  // The engineer's words are of the readings that the case had, and of no later problem.
  const reach = known.until ?? (known.hasWork ? known.lastPlace : null) ?? Infinity
  const overlaps = from <= reach && known.from <= (until ?? Infinity)
  const isOtherFault = known.ending === 'withdrawn' && known.fault && fault && known.fault !== fault
  return subject === failedSensorId && overlaps && !isOtherFault
}

function factsOf(episode: Episode, known: StoredCase | undefined, now: Circumstances): CaseFacts {
  const { level, sensorId, from, until } = episode
  const openedAt = earliest(episode.openedAt, known?.openedAt)
  const since = earliest(episode.since, known?.level === level ? known.since : null)
  const { ending, closedAt } = endOf(episode, known, now)
  // The labels of its closing would otherwise rename what was reported to what was found.
  const { fault, cause } = known?.found && (ending || !episode.fault) ? known : episode
  const { lastId = null, lastPlace = null } = until === null ? now.last : (known ?? {})
  return {
    assetId: now.assetId,
    kind: episode.failedSensorId === null ? 'machine' : 'sensor',
    sensorId,
    fault,
    cause,
    level,
    since,
    openedAt,
    dueBy: dueDateOf({ level, openedAt, since }, now.settings),
    closedAt,
    ending,
    from,
    until,
    lastId,
    lastPlace,
  }
}

/** The engineer's closing holds only where the readings cannot speak. */
function endOf(
  episode: Episode,
  known: StoredCase | undefined,
  { repair, isUnchecked }: Circumstances,
): Pick<CaseFacts, 'ending' | 'closedAt'> {
  // A failed sensor may have been taken away, which only the engineer knows.
  if (known?.ending === 'closed') return known
  const isHeld = episode.until === null && isUnchecked && repair && repair.id === known?.repairId
  return isHeld ? { ending: 'repaired', closedAt: repair.time } : episode
}

/** Puts an open case before the engineer again when it is no longer what they saw. */
function followWork(workspace: Workspace, known: StoredCase, episode: Episode, now: Circumstances) {
  const { number, reviewedPlace, ending, outcome } = known
  if (ending && ending !== 'withdrawn') {
    storeWork(workspace, number, { reviewedPlace: null, cameBack: true })
    if (known.progress === 'done') storeWork(workspace, number, { progress: 'new' })
  }
  if (outcome === 'false-alarm') storeWork(workspace, number, { outcome: null, outcomeNote: null })
  if (ending && known.hasWork)
    logCase(workspace, number, `Open again: the readings are ${LEVELS[episode.level].name}.`)
  if (reviewedPlace === null) return

  const hasFailedRepair =
    !now.isUnchecked &&
    (now.repair?.time ?? -Infinity) > reviewedPlace &&
    now.last.lastPlace! > reviewedPlace
  const hasFlared = placeOfMeasurement(workspace, episode.measurementId)! > reviewedPlace
  if (episode.level > known.level || hasFlared || hasFailedRepair)
    storeWork(workspace, number, { reviewedPlace: null })
}
