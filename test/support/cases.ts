import { encode } from 'fast-png'
import { onTestFinished } from 'vitest'
import { ensureAsset, getAsset, updateAsset } from '../../src-main/history/assets.ts'
import { getCase } from '../../src-main/history/cases.ts'
import { currentLabels } from '../../src-main/history/labels.ts'
import { storeMeasurement } from '../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { closeCase, reopenCase } from '../../src-main/workflows/cases/close.ts'
import { editCase } from '../../src-main/workflows/cases/edit.ts'
import { gradeAsset } from '../../src-main/workflows/health/grade-asset.ts'
import { storedSummary } from '../../src-main/workflows/health/stored.ts'
import { workList } from '../../src-main/workflows/health/work-list.ts'
import { DAY_MS } from '../../src-main/vocabulary.ts'
import { measurement } from './histories.ts'
import { scratchFolder } from './scratch.ts'

/** Velocities in mm/s: a baseline, and a rise that opens a Moderate case. */
export const HEALTHY = [1, 1.02, 0.98, 1.01, 1]
export const RAISED = [3, 3.1]

/** A small PNG of one shade, in base 64. */
export const picture = (shade = 90) =>
  Buffer.from(
    encode({ width: 40, height: 30, channels: 1, data: new Uint8Array(1200).fill(shade) }),
  ).toString('base64')

/** A workspace whose machines are read every ten days, and graded in this process after each step. */
export function casePlant(folder = scratchFolder()) {
  const workspace = openWorkspace(folder)
  workspace.sql('PRAGMA synchronous = OFF').run()
  onTestFinished(workspace.close)

  function machine(name, velocities = [...HEALTHY, ...RAISED], settings = {}) {
    const { id: assetId } = ensureAsset(workspace, name, false)
    updateAsset(workspace, assetId, settings)
    const ids = []
    const timeOf = (at) => Date.UTC(2025, 0, 5, 12) + at * 10 * DAY_MS
    const graded = (result) => (gradeAsset(workspace, assetId), result)
    function store(value, time = timeOf(ids.length)) {
      const values = [{ sensor: 'drive', kind: 'vibration', unit: 'mm/s', value }]
      const made = measurement(null, { rms: {}, time, values })
      ids.push(storeMeasurement(workspace, assetId, made).id)
    }
    const read = (...values) => graded(values.forEach((value) => store(value)))
    const cases = () => workList(workspace, [getAsset(workspace, assetId)], { all: true })
    const latest = () => Math.max(...cases().map(({ number }) => number))
    /** A day after the last reading. */
    const now = () => timeOf(ids.length - 1) + DAY_MS
    read(...velocities)
    return {
      assetId,
      ids,
      timeOf,
      now,
      graded,
      store,
      read,
      cases,
      current: () => getCase(workspace, latest()),
      verdict: () => storedSummary(workspace, assetId).summary.verdict,
      labels: (field) =>
        ids.map((id) => currentLabels(workspace, assetId).get(id)?.[field] ?? null),
      edit: (edit) => editCase(workspace, { number: latest(), ...edit }),
      close: (closing) =>
        graded(closeCase(workspace, { number: latest(), time: now(), ...closing })),
      reopen: () => graded(reopenCase(workspace, latest())),
    }
  }
  return { folder, workspace, context: { workspace, progress() {} }, machine }
}
