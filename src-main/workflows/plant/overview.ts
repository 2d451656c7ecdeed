import { openAlarms } from '../../history/alarms.ts'
import {
  findAsset,
  getAsset,
  lastImport,
  listAssets,
  listSensors,
  type Asset,
} from '../../history/assets.ts'
import { listEvents } from '../../history/events.ts'
import { gapsBetween } from '../../history/gaps.ts'
import { hasLabels } from '../../history/labels.ts'
import { listingFacts, writeStamp, type ListingFacts } from '../../history/listing.ts'
import { countMeasurements } from '../../history/measurements.ts'
import { monitoringSetUp, readMonitoring } from '../../history/monitoring.ts'
import { plantSettings } from '../../history/plant-settings.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import { CRITICALITIES, roughSpan, type PlantSettings } from '../../vocabulary.ts'
import { storedSummary, UPDATING } from '../health/stored.ts'
import type { Summary } from '../health/summary.ts'
import { assetRound } from './rounds.ts'

/** Each asset with its count of measurements. It reads no history, so it is always quick. */
export function assetCounts(workspace: Workspace) {
  return listAssets(workspace).map((asset) => ({
    ...asset,
    measurements: countMeasurements(workspace, asset.id).count,
  }))
}

export function assetNamed(workspace: Workspace, name: string) {
  const asset = findAsset(workspace, name)
  if (asset) return asset
  const names = listAssets(workspace).map((other) => `"${other.name}"`)
  throw new UserError(
    `The workspace ${workspace.folder} has no asset named "${name}".`,
    names.length > 0 ? `It has ${names.slice(0, 20).join(', ')}.` : 'Import measurements first.',
  )
}

/** From what is stored, so it is always quick. The `updateHealth` task clears `updating`. */
export function assetSummary(workspace: Workspace, assetId: number) {
  const stored = getAsset(workspace, assetId)
  const facts = listingFacts(workspace, assetId).get(assetId)!
  return inFull(workspace, describe(workspace, stored, facts, plantSettings(workspace)).asset)
}

export type AssetSummary = ReturnType<typeof assetSummary>

/** Every asset in full, worst first. */
export const plantOverview = (workspace: Workspace): AssetSummary[] =>
  worstFirst(workspace).map((asset) => inFull(workspace, asset))

/** The same, with only what lists show: of a verdict's reasons the first, and of its sensors the failed. */
export const plantList = (workspace: Workspace) =>
  worstFirst(workspace).map(({ verdict, ...asset }) => {
    const { level, isInDoubt, sensor, fault, cause, condition, action, since, dueBy } = verdict
    const { awaitsCheck, stopped, disagreement, cautions, overrule, updating } = verdict
    const brief = {
      level,
      isInDoubt,
      sensor,
      fault,
      cause,
      condition,
      action,
      since,
      dueBy,
      awaitsCheck,
      stopped,
      disagreement,
      cautions,
      overrule,
      updating,
      reasons: verdict.reasons.slice(0, 1),
      sensors: verdict.sensors.filter(({ problem }) => problem),
    }
    return { ...asset, verdict: brief }
  })

/** While it stays the same, so does the list. What is due or silent goes by the minute. */
export const plantStamp = (workspace: Workspace) =>
  `${writeStamp(workspace)} ${Math.floor(Date.now() / 60_000)}`

/** The most critical first. One that has not been rated counts as medium. */
export const byCriticality = (a: Pick<Asset, 'criticality'>, b: Pick<Asset, 'criticality'>) =>
  CRITICALITIES.indexOf(a.criticality ?? 'medium') -
  CRITICALITIES.indexOf(b.criticality ?? 'medium')

/**
 * Among equals the most critical, then the soonest due or alarmed. One with no level, or with a
 * failed sensor or source, comes between the unwell and the normal.
 */
function worstFirst(workspace: Workspace): Described[] {
  const settings = plantSettings(workspace)
  const [assets, facts] = [listAssets(workspace), listingFacts(workspace)]
  const dueOf = ({ verdict }: Described) => verdict.dueBy ?? Number.MAX_VALUE
  return assets
    .filter(({ id }) => facts.has(id))
    .map((asset) => describe(workspace, asset, facts.get(asset.id)!, settings))
    .sort(
      (a, b) =>
        b.rank - a.rank ||
        byCriticality(a.asset, b.asset) ||
        dueOf(a.asset) - dueOf(b.asset) ||
        b.asset.alarms.open - a.asset.alarms.open,
    )
    .map(({ asset }) => asset)
}

type Described = ReturnType<typeof describe>['asset']

const inFull = (workspace: Workspace, asset: Described) => ({
  ...asset,
  sensors: listSensors(workspace, asset.id),
  hasLabels: hasLabels(workspace, asset.id),
  events: listEvents(workspace, asset.id),
})

const UNMONITORED = { isRecording: false, trouble: null }

function describe(
  workspace: Workspace,
  stored: Asset,
  facts: ListingFacts,
  settings: PlantSettings,
) {
  const { id } = stored
  const { measurements, measureEveryDays, sensorKinds, models } = facts
  const { summary, revision, current } = storedSummary(workspace, id)
  const monitored = facts.hasSources ? monitoredState(workspace, id, summary) : UNMONITORED
  // A recording grades each measurement as soon as it has stored it.
  const updating = !current && !(monitored.isRecording && revision !== null)
  // An old warning may stand for a moment longer. An old "normal" may not, nor an overrule.
  const isUnsafe = updating && (!summary.verdict.level || summary.verdict.overrule !== null)
  const { verdict } = isUnsafe ? UPDATING : summary
  const alarms = facts.hasAlarms ? openAlarms(workspace, id) : []
  const asset = {
    ...stored,
    sensorKinds,
    lastImport: lastImport(workspace, id),
    measurements,
    lastMeasured: summary.lastMeasured,
    models,
    /** It differs for each verdict that is worked out. */
    revision,
    verdict: {
      ...verdict,
      /** “No action” would be wrong of a machine that nothing is watching. */
      action:
        monitored.trouble && !verdict.level ? 'Find out why no readings arrive.' : verdict.action,
      /** The asset has changed since this was worked out. */
      updating,
    },
    forecast: summary.forecast,
    trend: summary.trend,
    alarms: { open: alarms.length, worst: alarms.at(0)?.message ?? null },
    /** A source that is broken, or has gone silent. */
    sourceTrouble: monitored.trouble,
    /** Null where the plant's interval applies. */
    measureEveryDays,
    round: assetRound(workspace, stored, summary, measureEveryDays ?? settings.measureEveryDays),
  }
  return { asset, rank: rankOf(summary.verdict, monitored.trouble) }
}

/** The higher, the earlier on the overview. */
export function rankOf(
  { level, sensors, isInDoubt }: Pick<Summary['verdict'], 'level' | 'sensors' | 'isInDoubt'>,
  sourceTrouble: string | null,
): number {
  if (isInDoubt) return 0.9
  const isUnwatched = sourceTrouble || sensors.some(({ problem }) => problem)
  return level || (isUnwatched ? 0.7 : (level ?? 0.5))
}

/** A source is silent after this many of its usual gaps, and no sooner than this. */
const SILENT = { gaps: 5, leastMs: 3_600_000 }

/** Only this depends on the present time, so it is not part of the stored verdict. */
function monitoredState(
  workspace: Workspace,
  assetId: number,
  { lastMeasured, usualGapMs }: Summary,
) {
  const isRecording = readMonitoring(workspace, assetId, 'resume_from') !== null
  const [gap] = gapsBetween(workspace, assetId, { most: 1 })
  const isExpected =
    isRecording ||
    monitoringSetUp(workspace, assetId).sources.some(
      ({ kind }) => kind === 'mqtt' || kind === 'folder',
    )
  const silentMs = Date.now() - (lastMeasured ?? Infinity)
  const isSilent =
    isExpected &&
    usualGapMs !== null &&
    silentMs > Math.max(SILENT.leastMs, SILENT.gaps * usualGapMs)
  const trouble =
    gap?.until === null
      ? `${gap.source}: ${gap.reason}`
      : isSilent
        ? `The source has been silent for ${roughSpan(silentMs)}.`
        : null
  return { isRecording, trouble }
}
