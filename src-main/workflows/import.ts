import { setImmediate } from 'node:timers/promises'
import {
  ensureAsset,
  findAsset,
  rememberImport,
  updateAsset,
  type AssetSettings,
} from '../history/assets.ts'
import { applyEdits, beginChange, conditionSpeller, type LabelEdit } from '../history/labels.ts'
import { countMeasurements } from '../history/measurements.ts'
import { storeMeasurement } from '../history/store-measurement.ts'
import type { Workspace } from '../history/workspace.ts'
import type { Capture } from '../vocabulary.ts'
import { createBatch } from './batches.ts'
import type { TaskContext } from './jobs/job.ts'
import {
  agreed,
  fileNames,
  inNameOrder,
  orReject,
  planMeasurements,
  captureReader,
  type Planned,
  type Rejection,
  type Sources,
} from './sources.ts'

export interface ImportOptions extends Sources {
  asset: string
  /** Overrides the files' times: natural name order, this far apart. */
  intervalSeconds?: number
  settings: Partial<AssetSettings>
}

export interface ImportSummary {
  /** Null where nothing was stored and the asset does not exist. */
  assetId: number | null
  imported: number
  duplicates: number
  rejected: Rejection[]
}

export async function importSources(context: TaskContext, options: ImportOptions) {
  const { planned: given, rejected } = await planMeasurements(options)
  const planned = options.intervalSeconds ? inNameOrder(given) : given
  const { workspace } = context
  if (findAsset(workspace, options.asset)) ensureAsset(workspace, options.asset, false)
  const summary: ImportSummary = { assetId: null, imported: 0, duplicates: 0, rejected }
  const readCapture = captureReader(options)
  const store = createStorer(workspace, options, planned.length)

  const batch = createBatch<Capture & { rows: Planned; slot: number }>()
  for (const [slot, rows] of planned.entries()) {
    context.progress({ stage: 'Importing', share: slot / planned.length })
    const capture = await orReject(rows, rejected, () => readCapture(rows))
    if (capture) batch.add({ ...capture, rows, slot })
    if (!batch.isFull() && slot < planned.length - 1) continue
    workspace.transaction(() => {
      for (const { rows, slot, ...capture } of batch.take()) {
        const stored = orReject(rows, rejected, () => store(rows, capture, slot))
        if (stored) summary[stored.duplicate ? 'duplicates' : 'imported']++
      }
    })
    await setImmediate()
  }
  return { ...summary, assetId: findAsset(workspace, options.asset)?.id ?? null }
}

/** The asset is created with its first measurement, so that a failed import leaves nothing. */
function createStorer(workspace: Workspace, options: ImportOptions, count: number) {
  const existingId = findAsset(workspace, options.asset)?.id
  const spell = conditionSpeller(workspace, existingId)
  const lastTime = existingId ? countMeasurements(workspace, existingId).lastTime : null
  const stepMs = (options.intervalSeconds ?? 0) * 1000
  // Spaced measurements follow the asset's last one. The first series ends now.
  let firstTime =
    lastTime === null ? wholeSecond(Date.now() - (count - 1) * stepMs) : lastTime + stepMs
  let changeId: number | undefined
  let assetId: number | undefined

  return (rows: Planned, capture: Capture, slot: number) =>
    workspace.transaction(() => {
      const [level, condition] = [agreed(rows, 'level'), agreed(rows, 'condition')]
      const id = assetId ?? ensureAsset(workspace, options.asset, false).id
      const stored = storeMeasurement(workspace, id, {
        ...capture,
        time: stepMs ? firstTime + slot * stepMs : capture.time,
        spaced: stepMs > 0,
        rpm: capture.rpm ?? options.settings.rpm ?? null,
        file: fileNames(rows),
        group: agreed(rows, 'group'),
      })
      // A folder that has grown since its last import carries on from the files that are known.
      if (stepMs && stored.time !== null) firstTime = stored.time - slot * stepMs
      if (assetId === undefined) {
        assetId = id
        updateAsset(workspace, assetId, options.settings)
        const { reading, intervalSeconds } = options
        rememberImport(workspace, assetId, { reading, intervalSeconds })
      }

      const label = { measurementId: stored.id, origin: 'import' } as const
      const edits: LabelEdit[] = []
      if (level !== null) edits.push({ ...label, field: 'level', value: level })
      if (condition !== null) edits.push({ ...label, field: 'condition', value: spell(condition) })
      if (edits.length > 0) {
        const description = `Labels from ${options.manifest}`
        changeId ??= beginChange(workspace, assetId, { origin: 'import', description })
        applyEdits(workspace, changeId, edits)
      }
      return stored
    })
}

const wholeSecond = (time: number) => 1000 * Math.floor(time / 1000)
