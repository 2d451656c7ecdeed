import { openAlarms } from '../../history/alarms.ts'
import { findAsset, getAsset, lastImport, listAssets, listSensors } from '../../history/assets.ts'
import type { Asset } from '../../history/assets.ts'
import { readDigest } from '../../history/digests.ts'
import { listEvents } from '../../history/events.ts'
import { countMeasurements } from '../../history/measurements.ts'
import { activeModelId } from '../../history/models.ts'
import { intervalOf, plantSettings } from '../../history/plant-settings.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import type { PlantSettings } from '../../vocabulary.ts'
import { nextRound } from './rounds.ts'
import { withoutVerdict, type Summary } from './summary.ts'
import { deadlineOf } from '../verdict/deadline.ts'

const UPDATING = withoutVerdict('The verdict is being brought up to date.')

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

/** From what is stored, so it is always quick. The `summarise` task clears `updating`. */
export const assetSummary = (workspace: Workspace, assetId: number) =>
  describe(workspace, getAsset(workspace, assetId), plantSettings(workspace)).asset

export type AssetSummary = ReturnType<typeof assetSummary>

/** Worst first, then the soonest due or alarmed. One with no level comes between the unwell and the normal. */
export function plantOverview(workspace: Workspace): AssetSummary[] {
  const settings = plantSettings(workspace)
  const dueOf = ({ verdict }: AssetSummary) => verdict.dueBy ?? Number.MAX_VALUE
  return listAssets(workspace)
    .map((asset) => describe(workspace, asset, settings))
    .sort(
      (a, b) =>
        b.rank - a.rank ||
        dueOf(a.asset) - dueOf(b.asset) ||
        b.asset.alarms.open - a.asset.alarms.open,
    )
    .map(({ asset }) => asset)
}

function describe(workspace: Workspace, stored: Asset, settings: PlantSettings) {
  const { id } = stored
  const digest = readDigest(workspace, id, 'summary')
  const summary = digest ? (JSON.parse(digest.content) as Summary) : UPDATING
  const updating = !digest?.current
  // An old warning may stand for a moment longer. An old "normal" may not, nor an overrule.
  const isUnsafe = updating && (!summary.verdict.level || summary.verdict.overrule !== null)
  const { verdict } = isUnsafe ? UPDATING : summary
  const ownDays = intervalOf(workspace, id)
  const round = nextRound(summary, summary.verdict.level, ownDays ?? settings.measureEveryDays)
  const alarms = openAlarms(workspace, id)
  const asset = {
    ...stored,
    sensors: listSensors(workspace, id),
    lastImport: lastImport(workspace, id),
    measurements: countMeasurements(workspace, id).count,
    labelled: summary.labelled,
    lastMeasured: summary.lastMeasured,
    models: {
      level: activeModelId(workspace, id, 'level'),
      condition: activeModelId(workspace, id, 'condition'),
    },
    /** It differs for each verdict that is worked out. */
    revision: digest?.revision ?? null,
    verdict: {
      ...verdict,
      ...deadlineOf(verdict, settings),
      /** The asset has changed since this was worked out. */
      updating,
    },
    forecast: summary.forecast,
    trend: summary.trend,
    alarms: { open: alarms.length, worst: alarms.at(0)?.message ?? null },
    events: listEvents(workspace, id),
    /** Null where the plant's interval applies. */
    measureEveryDays: ownDays,
    round: { ...round, due: round.due && !stored.simulated },
  }
  return { asset, rank: summary.verdict.level ?? 0.5 }
}
