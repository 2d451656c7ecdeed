import { ensureAsset, getAsset } from '../../history/assets.ts'
import { beginImport, creditRecords, markRecords, recordFacts } from '../../history/imports.ts'
import { updateImport } from '../../history/imports.ts'
import { storeMeasurement } from '../../history/store-measurement.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import { CLOCK_AHEAD_MS, UNITS, type OverallValue } from '../../vocabulary.ts'
import { latestTime } from '../../history/measurements.ts'

export interface TypedValues {
  assetId: number
  time?: number
  rpm?: number
  load?: number
  values: Omit<OverallValue, 'kind'>[]
}

const FILE = 'Typed in'

/** Stores values that were read off a meter, as an import of their own so that it can be undone. */
export function enterValues(workspace: Workspace, typed: TypedValues) {
  const { assetId, rpm = null, load = null } = typed
  const values = typed.values.map(withKind)
  return workspace.transaction(() => {
    // It refuses a simulated asset.
    ensureAsset(workspace, getAsset(workspace, assetId).name, false)
    const now = Math.max(Date.now(), (latestTime(workspace, assetId) ?? 0) + 1)
    const { time = now } = typed
    if (time > now + CLOCK_AHEAD_MS) {
      throw new UserError('That time is in the future.', 'Correct it, or the laptop’s clock.')
    }
    const sensors = [...new Set(values.map(({ sensor }) => sensor))]
    const source = `${FILE}: ${sensors.join(', ')}`
    const importId = beginImport(workspace, { assetId, source, createdAsset: false })
    const mark = markRecords(workspace)
    const capture = { time, rpm, load, waveforms: [], frames: [], values }
    const stored = recordFacts(workspace, importId, () =>
      storeMeasurement(workspace, assetId, {
        ...capture,
        file: FILE,
        spaced: false,
        group: null,
        isTimeChecked: true,
      }),
    )
    if (stored.duplicate) {
      throw new UserError('These values are already stored at that time.', 'Nothing need be done.')
    }
    creditRecords(workspace, importId, mark)
    updateImport(workspace, importId, { measurements: 1, labelChangeId: null })
    return { importId, measurementId: stored.id, time }
  })
}

export function withKind(value: TypedValues['values'][number]): OverallValue {
  const { kind } = UNITS[value.unit]
  if (kind) return { ...value, kind }
  throw new UserError(
    `The unit "${value.unit}" does not say what "${value.sensor}" measures.`,
    'Give the value in a unit such as mm/s, g, µm, °C or A.',
  )
}
