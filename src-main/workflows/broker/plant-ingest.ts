import { listRules } from '../../history/inbox.ts'
import { shareAsset } from '../../history/locks.ts'
import { writeLog } from '../../history/log.ts'
import { dataVersion, noteStored, noteUnstored } from '../../history/plant-broker.ts'
import type { PlantBroker, Refusal } from '../../history/plant-broker.ts'
import type { Workspace } from '../../history/workspace.ts'
import { toFailure } from '../../user-error.ts'
import type { Alarm, Capture } from '../../vocabulary.ts'
import type { Matcher } from '../inbox/match.ts'
import { plantMatcher } from '../inbox/plant-matcher.ts'
import { createIngestWorker } from '../monitor/ingest-worker.ts'
import { createTopicSorter } from './topics.ts'

/** A gateway sends a machine's sensors in a burst, which is then graded once. */
const BURST_MS = 250

/** The assets whose models stay loaded. */
const MOST_LOADED = 8

export type IngestNews =
  | { stored: { topic: string; measurementId: number } }
  | { unstored: Refusal & { topic: string } }
  | { alarm: Alarm & { asset: string } }

/** A sensor that the user has assigned a word to is the asset's, though it has no reading yet. */
function matcherOf(workspace: Workspace): Matcher {
  const matcher = plantMatcher(workspace)
  const byName = new Map(matcher.assets.map((asset) => [asset.name, asset]))
  for (const rule of listRules(workspace)) {
    if (rule.kind !== 'sensor') continue
    const sensors = byName.get(rule.asset ?? '')?.sensors
    if (sensors && !sensors.includes(rule.sensor)) sensors.push(rule.sensor)
  }
  return matcher
}

/** Stores and grades the messages of every asset in one process, each as its own recording would. */
export function createPlantIngest(
  workspace: Workspace,
  setUp: PlantBroker,
  tell: (news: IngestNews) => void,
) {
  const workers = new Map<number, ReturnType<typeof createIngestWorker>>()
  const unexamined = new Map<number, Set<number>>()
  const loaded = new Set<number>()
  let known: { version: number; matcher: Matcher } | undefined
  let examining = Promise.resolve()
  let timer: NodeJS.Timeout | undefined

  function matcherNow(): Matcher {
    const version = dataVersion(workspace)
    if (known?.version !== version) known = { version, matcher: matcherOf(workspace) }
    return known.matcher
  }
  const sorter = createTopicSorter(setUp, matcherNow)

  function refuse(topic: string, refusal: Refusal): void {
    noteUnstored(workspace, topic, refusal)
    tell({ unstored: { ...refusal, topic } })
  }

  async function examine(assetId: number, ids: Set<number>) {
    const { name: asset = '' } = matcherNow().assets.find(({ id }) => id === assetId) ?? {}
    for (const id of ids) {
      const { alarms } = await workers.get(assetId)!.examine({ id })
      for (const alarm of alarms) tell({ alarm: { ...alarm, asset } })
    }
    loaded.delete(assetId)
    const [oldest] = loaded.add(assetId)
    if (loaded.size > MOST_LOADED && loaded.delete(oldest)) workers.get(oldest)!.unloadModels()
  }

  /** What fails here stays marked as ungraded, and is graded when it is next looked at. */
  function examineAll(): Promise<void> {
    clearTimeout(timer)
    timer = undefined
    return (examining = examining.then(async () => {
      for (const [assetId, ids] of unexamined) {
        unexamined.delete(assetId)
        await examine(assetId, ids).catch((error) =>
          writeLog(workspace.folder, `Grading the broker's readings: ${toFailure(error).reason}`),
        )
      }
    }))
  }

  return {
    statedBy: sorter.statedBy,

    unreadable: (topic: string, error: unknown) => refuse(topic, sorter.refusalOf(topic, error)),

    /** Gives why it must be offered again later, or null once it is stored or refused for good. */
    take(topic: string, capture: Capture): string | null {
      const sorted = sorter.sort(topic, capture)
      if ('reason' in sorted) return (refuse(topic, sorted), null)
      const { assetId } = sorted
      using _shared = shareAsset(workspace, assetId)
      if (!workers.has(assetId)) workers.set(assetId, createIngestWorker(workspace, assetId))
      const kept = workspace.transaction(() => {
        const arrival = { capture: sorted.capture, file: topic, origin: 'record' } as const
        const outcome = workers.get(assetId)!.store(arrival)
        if (!('trouble' in outcome) && (!outcome.duplicate || outcome.id === 0))
          noteStored(workspace, topic)
        return outcome
      })
      if ('trouble' in kept) {
        const { cause, reason, remedy } = kept.trouble
        if (cause !== 'settings') return `${reason} ${remedy}`
        return (refuse(topic, { need: null, word: '', asset: null, reason }), null)
      }
      if (sorted.hasNewSensor) known = undefined
      if (kept.duplicate) return null
      unexamined.set(assetId, (unexamined.get(assetId) ?? new Set<number>()).add(kept.id))
      timer ??= setTimeout(examineAll, BURST_MS)
      tell({ stored: { topic, measurementId: kept.id } })
      return null
    },

    async close() {
      await examineAll()
      await Promise.all([...workers.values()].map((worker) => worker.stopPublishing()))
    },
  }
}
