import { isAfter } from '../vocabulary.ts'
import type { AssetState } from './asset-state.ts'
import { prepare, stateOf } from './grade-sensor.ts'
import { complete, learn } from './learn.ts'
import type { Premises, Visit } from './reading.ts'
import { hasHealthyBaseline, startBaselineAfresh, type SensorState } from './sensor-state.ts'

/** The work that may cure something, so that a quieter machine is then believed. */
const CURES = new Set(['repair', 'lubrication', 'adjustment'])

/** Takes in the maintenance that was done before this measurement, or with null all of it. */
export function followEvents(asset: AssetState, visit: Visit | null, premises: Premises): void {
  const done = premises.events.filter((event) => !visit || isAfter(visit, event))
  const jobs = done.filter(({ kind }) => CURES.has(kind)).length
  const repairs = done.filter(({ kind }) => kind === 'repair').length
  const isRepaired = repairs > asset.repairs
  if (jobs > asset.jobs) {
    asset.jobs = jobs
    for (const state of Object.values(asset.sensors)) {
      state.wear = null
      state.isMaintained = true
      state.inspection = null
      if (!isRepaired) continue
      state.awaitsRepairCheck = true
      state.readingsBeforeRepair = state.readings
      if (!hasHealthyBaseline(state)) startBaselineAfresh(state)
    }
  }
  if (isRepaired) {
    asset.repairs = repairs
    if (asset.lastRunning) asset.lastRunning.isAfterRepair = false
  }
  if (visit && (isRepaired || asset.measurements === 0)) takePickedBaseline(asset, premises)
}

function takePickedBaseline(asset: AssetState, premises: Premises): void {
  const picked = new Set<SensorState>()
  const visits = premises.pickedBaseline(asset.repairs)
  for (const visit of visits.filter(({ measuredSpeed }) => measuredSpeed !== 0)) {
    for (const reading of visit.readings.filter(({ flaw }) => !flaw)) {
      const state = stateOf(asset, reading)
      if (!picked.has(state)) startBaselineAfresh(state)
      picked.add(state)
      const { compared } = prepare(asset, reading, visit, premises)
      const seconds = reading.span?.seconds ?? null
      const how = { gapMs: null, isPortable: false, isTrusted: true, isPicked: true }
      learn(state.baseline, reading, compared, { ...how, measurementId: visit.id, seconds })
      state.origin = 'picked'
    }
  }
  for (const state of picked) {
    complete(state.baseline)
    state.history.isEnough = true
  }
  asset.pickedFrom = visits[0]?.id ?? null
  asset.operation.hasTurned ||= picked.size > 0
}
