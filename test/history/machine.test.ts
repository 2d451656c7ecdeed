import { join } from 'node:path'
import Database from 'better-sqlite3'
import { expect, onTestFinished, test } from 'vitest'
import { alarmLimits } from '../../src-main/history/alarm-limits.ts'
import { ensureAsset, getAsset, updateAsset } from '../../src-main/history/assets.ts'
import { eraseAsset, hideAsset } from '../../src-main/history/deleted-assets.ts'
import { getMachine, MACHINE_TABLES, saveMachine } from '../../src-main/history/machine.ts'
import { migrate, MIGRATIONS } from '../../src-main/history/migrate.ts'
import { monitoringSetUp } from '../../src-main/history/monitoring.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { DEFAULT_MONITORING, ordersOf, PLAIN_MACHINE } from '../../src-main/vocabulary.ts'
import { saveMonitoring } from '../../src-main/workflows/monitor/set-up.ts'
import { saveSetUp, setUpOf } from '../../src-main/workflows/set-up/set-up.ts'
import { unpackReleased } from '../fixtures/released-069a902/unpack.ts'
import { scratchFolder } from '../support/scratch.ts'

const geometry = { elements: 13, elementMm: 3.5, pitchMm: 25.6, contactDegrees: 0 }
const orders = { bpfo: 10 / 3, bpfi: 14 / 3, bsf: Math.E, ftf: 5 / 12 }

const MACHINE = {
  bearing: { geometry },
  shafts: [
    { name: 'motor', drive: null },
    { name: '12', drive: { from: 'motor', by: 'belt', driver: 120.5, driven: 200 } },
  ],
  placements: [
    { sensor: 'z "end"', direction: 'axial', shaft: '12', bearing: { orders } },
    { sensor: '007', direction: null, shaft: 'motor', bearing: null },
    { sensor: 'a', direction: 'vertical', shaft: '12', bearing: { name: '6203' } },
  ],
  tachometer: { sensor: 'tacho', pulsesPerTurn: 60 },
}
const DETAILS = {
  name: 'fan',
  area: null,
  tag: '0042',
  criticality: 'high',
  twins: 'Roof fans',
  nameplate: { make: 'ABB', model: null, serial: '007', powerKw: 5.5, volts: 400, amps: null },
  rpm: 990,
  machineClass: 'small',
  zoneLimits: [1, 2, 5.5],
}
const LIMITS = { ...DEFAULT_MONITORING.limits, change: 2, off: ['zone', 'level'] }

function opened(folder = scratchFolder()) {
  const workspace = openWorkspace(folder)
  onTestFinished(workspace.close)
  return workspace
}

function described() {
  const workspace = opened()
  const { assetId } = saveSetUp(workspace, undefined, { ...DETAILS, machine: MACHINE })
  saveMonitoring(workspace, assetId, { limits: LIMITS, points: ['a'] })
  return { workspace, assetId }
}

const valueOf = (workspace, query) => workspace.sql(`SELECT ${query}`).pluck().get()

test('a set-up and its limits come back as they were saved', () => {
  const { workspace, assetId } = described()
  expect(setUpOf(workspace, assetId)).toEqual({ ...DETAILS, machine: MACHINE })
  expect(getAsset(workspace, assetId).faultOrders).toEqual(ordersOf({ geometry }))
  expect(alarmLimits(workspace, assetId)).toEqual(LIMITS)
  saveMachine(workspace, assetId, PLAIN_MACHINE)
  expect(getMachine(workspace, assetId)).toEqual(PLAIN_MACHINE)
})

test('saving what is unchanged writes nothing', () => {
  const { workspace, assetId } = described()
  const plain = ensureAsset(workspace, 'plain', false).id
  const before = valueOf(workspace, 'total_changes()')
  for (const id of [assetId, plain]) {
    saveSetUp(workspace, id, setUpOf(workspace, id))
    saveMonitoring(workspace, id, monitoringSetUp(workspace, id))
  }
  expect(valueOf(workspace, 'total_changes()')).toBe(before)
})

test('an asset that is erased leaves none of its set-up', () => {
  const { workspace, assetId } = described()
  hideAsset(workspace, assetId)
  eraseAsset(workspace, assetId, () => {})
  for (const table of [...MACHINE_TABLES, 'alarm_limits', 'unchecked_alarms']) {
    expect(valueOf(workspace, `count(*) FROM ${table}`)).toBe(0)
  }
})

test('a model of fault orders forgets its answers when a shaft changes, and not for a new name', () => {
  const workspace = opened(unpackReleased().workspaceFolder)
  const { id } = ensureAsset(workspace, 'Fan', false)
  const answers = () =>
    valueOf(
      workspace,
      `count(*) FROM assessments JOIN measurements m ON m.id = measurement_id WHERE asset_id = ${id}`,
    )
  updateAsset(workspace, id, { name: 'Blower' })
  expect(answers()).toBe(12)
  saveMachine(workspace, id, { ...getMachine(workspace, id), shafts: MACHINE.shafts })
  expect(answers()).toBe(0)
})

test('a set-up that was stored as JSON is carried over to the last digit', () => {
  const folder = scratchFolder()
  const database = new Database(join(folder, 'millwright.db'))
  migrate(database, MIGRATIONS.slice(0, 11))
  const stored = [ordersOf({ geometry }), [0.1 + 0.2, 2, 5.5], MACHINE]
  database
    .prepare(
      `INSERT INTO assets (name, simulated, machine_class, fault_orders, zone_limits, machine)
       VALUES ('fan', 0, 'small', ?, ?, ?)`,
    )
    .run(stored.map((value) => JSON.stringify(value)))
  database.exec('INSERT INTO monitoring (asset_id, resume_from) VALUES (1, 5)')
  database.close()

  const workspace = opened(folder)
  const { faultOrders, zoneLimits } = getAsset(workspace, 1)
  expect([faultOrders, zoneLimits, getMachine(workspace, 1)]).toEqual(stored)
  expect(monitoringSetUp(workspace, 1)).toEqual(DEFAULT_MONITORING)
})
