import { dirname } from 'node:path'
import { findAsset, listSensors } from '../../history/assets.ts'
import { importedFrames, storeViewpoint } from '../../history/viewpoints.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { InboxRule, Reading, SurveyScale } from '../../vocabulary.ts'
import { importPlanned } from '../import/import.ts'
import { UNSTATED } from '../import/plan.ts'
import { plantMatcher } from '../inbox/plant-matcher.ts'
import { rememberAnswers } from '../inbox/rules.ts'
import type { TaskContext } from '../jobs/job.ts'
import { stateAir } from '../thermal/correct.ts'

/** A picture whose place is known. An asset or a viewpoint that does not exist yet is made. */
export interface SortedPicture {
  /** As the user knows it. */
  file: string
  path: string
  asset: string
  viewpoint: string
  /** Without one, the viewpoint keeps its own. */
  scale?: SurveyScale | null
  /** In place of the file's own. */
  time?: number | null
  load?: number | null
  rpm?: number | null
}

interface Request {
  pictures: SortedPicture[]
  reading: Reading
  /** The air's temperature at all of them. */
  airC?: number
  /** What the user has said of patterns and words, for the next survey. */
  rules?: InboxRule[]
}

/** From then on, each picture of the sensors that these imports gave frames to decides by itself. */
export function markViewpoints(workspace: Workspace, importIds: number[]): void {
  for (const { sensorId } of importedFrames(workspace, importIds)) {
    storeViewpoint(workspace, sensorId, { isHandHeld: true })
  }
}

/** It is an import like any other, so it knows repeats and can be corrected or undone. */
export function storePictures(
  context: TaskContext,
  { pictures, reading, airC, rules = [] }: Request,
) {
  const { workspace } = context
  const planned = pictures.map(
    ({ file, path, asset, viewpoint, time = null, load = null, rpm = null }) => [
      { ...UNSTATED, file, path, asset, sensor: viewpoint, time, load, rpm },
    ],
  )
  function beforeGrading(importIds: number[]) {
    workspace.transaction(() => {
      for (const { asset, viewpoint, scale } of pictures) {
        const sensor = findViewpoint(workspace, asset, viewpoint)
        if (sensor)
          storeViewpoint(workspace, sensor.id, { isHandHeld: true, scale: scale ?? undefined })
      }
      const kept = rules.filter((rule) => !('asset' in rule) || findAsset(workspace, rule.asset!))
      rememberAnswers(
        workspace,
        plantMatcher(workspace, 'thermal'),
        kept.map((rule) => ({ rule })),
      )
      if (airC === undefined) return
      for (const { id, radiometric } of importedFrames(workspace, importIds)) {
        if (radiometric) stateAir(workspace, id, airC)
      }
    })
  }
  const options = { source: `Survey: ${dirname(pictures[0].file)}`, reading, settings: {} }
  return importPlanned(
    context,
    options,
    { planned, rejected: [], skipped: [], notes: [] },
    beforeGrading,
  )
}

function findViewpoint(workspace: Workspace, assetName: string, viewpoint: string) {
  const asset = findAsset(workspace, assetName)
  return (asset ? listSensors(workspace, asset.id) : []).find(
    ({ name, kind }) => kind === 'thermal' && name.toLowerCase() === viewpoint.toLowerCase(),
  )
}
