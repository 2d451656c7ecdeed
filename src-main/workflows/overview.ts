import { findAsset, lastImport, listAssets, listSensors } from '../history/assets.ts'
import { countMeasurements } from '../history/measurements.ts'
import { activeModelId } from '../history/models.ts'
import type { Workspace } from '../history/workspace.ts'
import { UserError } from '../user-error.ts'
import { gradeHistory } from './grade.ts'
import { surveyAsset } from './survey.ts'
import { verdictOf } from './verdict.ts'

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

export function assetSummary(workspace: Workspace, assetId: number) {
  const survey = surveyAsset(workspace, assetId)
  const { asset, measurements } = survey
  const last = measurements.at(-1)
  return {
    ...asset,
    sensors: listSensors(workspace, assetId),
    lastImport: lastImport(workspace, assetId),
    measurements: measurements.length,
    labelled: measurements.filter(({ level, condition }) => (level ?? condition) !== null).length,
    /** Null where no clock time is known. */
    lastMeasured: last && !last.spaced ? last.time : null,
    models: {
      level: activeModelId(workspace, assetId, 'level'),
      condition: activeModelId(workspace, assetId, 'condition'),
    },
    verdict: verdictOf(workspace, gradeHistory(workspace, survey)),
  }
}

/** Worst first. An asset with no level comes after the unwell and before the normal. */
export function plantOverview(workspace: Workspace) {
  return listAssets(workspace)
    .map(({ id }) => assetSummary(workspace, id))
    .sort((a, b) => (b.verdict.level ?? 0.5) - (a.verdict.level ?? 0.5))
}
