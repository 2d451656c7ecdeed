import { join } from 'node:path'
import Database from 'better-sqlite3'
import { expect, onTestFinished, test } from 'vitest'
import { alarmsBetween } from '../../src-main/history/alarms.ts'
import { lastImport } from '../../src-main/history/assets.ts'
import { listExperiments } from '../../src-main/history/experiments.ts'
import { frameBoxes, storeFrameBoxes } from '../../src-main/history/frame-boxes.ts'
import { loadFrame } from '../../src-main/history/frames.ts'
import { parseClustering } from '../../src-main/history/json-columns.ts'
import { clusteringPremises, currentClustering } from '../../src-main/history/labels.ts'
import { getModel } from '../../src-main/history/models.ts'
import { monitoringSetUp } from '../../src-main/history/monitoring.ts'
import { overruleAt } from '../../src-main/history/overrules.ts'
import { plantSettings } from '../../src-main/history/plant-settings.ts'
import { listReports } from '../../src-main/history/reports.ts'
import { listRuns } from '../../src-main/history/runs.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { UserError } from '../../src-main/user-error.ts'
import { unpackReleased } from '../fixtures/released-069a902/unpack.ts'

function released() {
  const workspace = openWorkspace(unpackReleased().workspaceFolder)
  onTestFinished(workspace.close)
  storeFrameBoxes(workspace, 3, [{ x: 1, y: 2, width: 3, height: 4 }])
  workspace
    .sql('INSERT INTO experiments VALUES (1, 1, 0, 1, ?, ?)')
    .run(
      JSON.stringify({ target: 'level', compare: 'optimizers' }),
      JSON.stringify({ classes: [0, 1], variants: [], conclusion: '', meaning: '' }),
    )
  return workspace
}

test.each([
  ['models', 'card', 'sensors', /model 1/, (from) => getModel(from, 1, 1)],
  ['runs', 'options', 'target', /recipe of run 2/, (from) => listRuns(from, 1)],
  ['runs', 'outcome', 'results', /outcome of run 2/, (from) => listRuns(from, 1)],
  ['label_changes', 'clustering', 'scores', /clustering/, (from) => currentClustering(from, 1)],
  ['thermal_settings', 'corrections', 'emissivity', /asset 1/, (from) => loadFrame(from, 3)],
  ['frames', 'corrections', 'emissivity', /correction of frame 3/, (from) => loadFrame(from, 3)],
  ['frame_pixels', 'scale', 'kelvinPerCount', /scale of frame 3/, (from) => loadFrame(from, 3)],
  ['frame_boxes', 'boxes', '[0].x', /boxes on frame 3/, (from) => frameBoxes(from, 3)],
  ['monitoring', 'set_up', 'thinning', /monitoring set-up/, (from) => monitoringSetUp(from, 3)],
  ['plant_settings', 'settings', 'mildDays', /deadlines/, plantSettings],
  ['assets', 'last_import', 'reading', /last import/, (from) => lastImport(from, 1)],
  ['alarms', 'acknowledged', 'at', /acknowledgement/, (from) => alarmsBetween(from, 3)],
  ['overrules', 'seen', 'findings', /overrule/, (from) => overruleAt(from, 1, null)],
  ['issued_reports', 'options', 'paper', /report 1/, (from) => listReports(from, null)],
  ['experiments', 'options', 'compare', /experiment 1/, (from) => listExperiments(from, 1)],
  ['experiments', 'outcome', 'variants', /experiment 1/, (from) => listExperiments(from, 1)],
])('damage in %s.%s is named', (table, column, key, what, read) => {
  const workspace = released()
  const reading = () => read(workspace)
  const damage = (value) => workspace.sql(`UPDATE ${table} SET ${column} = ${value}`).run()
  expect(reading()).toBeTruthy()

  damage(`json_set(${column}, '$${key.replace(/^\w/, '.$&')}', 'nonsense')`)
  expect(reading).toThrow(what)
  expect(reading).toThrow(`${key.split('.').at(-1)} is missing or not valid. Restore a backup`)

  damage(`substr(${column}, 1, 9)`)
  expect(reading).toThrow(UserError)
  expect(reading).toThrow(/is damaged: it is not JSON/)
})

test.each([
  ['label_changes', 'clustering', (from) => clusteringPremises(from, 1)],
  ['monitoring', 'set_up', (from) => monitoringSetUp(from, 3)],
  ['models', 'card', (from) => getModel(from, 1, 1)],
])('damage in %s.%s does not keep a released workspace from opening', (table, column, read) => {
  const { workspaceFolder } = unpackReleased()
  const database = new Database(join(workspaceFolder, 'millwright.db'))
  database.exec(`UPDATE ${table} SET ${column} = substr(${column}, 1, 9)`).close()
  const workspace = openWorkspace(workspaceFolder)
  onTestFinished(workspace.close)
  expect(() => read(workspace)).toThrow(/is damaged: it is not JSON/)
})

test('keys that a schema does not name are kept', () => {
  const clustering = { ...currentClustering(released(), 1), later: { version: 2 } }
  expect(parseClustering(JSON.stringify(clustering))).toEqual(clustering)
})
