import { lastImport, rememberImport, updateAsset } from '../../history/assets.ts'
import { creditSettings, settingsBefore, type Setting } from '../../history/imported-settings.ts'
import type { LabelEdit } from '../../history/labels.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { ImportOptions } from './import-store.ts'
import { agreed, type Planned } from './plan.ts'

// What an import states besides its readings: their labels, and the asset's settings.

export function labelsOf(rows: Planned, spell: (condition: string) => string) {
  const condition = agreed(rows, 'condition')
  return { level: agreed(rows, 'level'), condition: condition && spell(condition) }
}

export type StatedLabels = ReturnType<typeof labelsOf>

export function editsOf(ids: number[], { level, condition }: StatedLabels): LabelEdit[] {
  const edits: LabelEdit[] = []
  for (const measurementId of ids) {
    const label = { measurementId, origin: 'import' } as const
    if (level !== null) edits.push({ ...label, field: 'level', value: level })
    if (condition !== null) edits.push({ ...label, field: 'condition', value: condition })
  }
  return edits
}

export function settingsWriter(workspace: Workspace, options: ImportOptions) {
  const stated = (['rpm', 'machineClass', 'faultOrders'] as const).filter(
    (key) => options.settings[key] !== undefined,
  )
  const met = { waveforms: false, frames: false }
  let before: Map<Setting, string> | undefined
  return {
    /** Pictures alone say nothing of how the asset's waveforms are read, nor the other way round. */
    remember(assetId: number, { waveforms, frames }: typeof met): void {
      const isNews = (waveforms && !met.waveforms) || (frames && !met.frames)
      if (options.source !== undefined || (before && !isNews)) return
      before ??= settingsBefore(workspace, assetId, [...stated, 'lastImport'])
      met.waveforms ||= waveforms
      met.frames ||= frames
      updateAsset(workspace, assetId, options.settings)
      const earlier = lastImport(workspace, assetId).reading
      const reading = {
        ...(met.waveforms ? options.reading : earlier),
        frames: (met.frames ? options.reading : earlier).frames,
      }
      rememberImport(workspace, assetId, { reading, intervalSeconds: options.intervalSeconds })
    },
    /** So that undoing the import takes them back. */
    credit(importId: number, assetId: number): void {
      if (before) creditSettings(workspace, { id: importId, assetId }, before)
    },
  }
}
