import { checkSensorName, type Sensor } from '../assets.ts'
import { parseModelCard } from '../json-columns.ts'
import { deleteUnusedSensors, isUnusedSensor } from '../readings.ts'
import { retireModel } from '../revert-import.ts'
import { renameOnRoutes } from '../routes/routes.ts'
import type { Workspace } from '../workspace.ts'

const OF_ASSET = 'asset_id = @assetId'

/** The JSON columns that name sensors, each with the keys under which it does. */
const JSON_NAMES = [
  ['assets', 'last_import', 'id = @assetId', ['name', 'sensor']],
  ['monitoring', 'set_up', OF_ASSET, ['name', 'sensor', 'points']],
  ['label_changes', 'clustering', OF_ASSET, ['sensors']],
  ['runs', 'options', OF_ASSET, ['sensors']],
] as const

export function renameSensor(workspace: Workspace, assetId: number, sensor: Sensor, name: string) {
  checkSensorName(name)
  workspace.sql('UPDATE sensors SET name = ? WHERE id = ?').run(name, sensor.id)
  renameMentions(workspace, assetId, sensor.name, name)
}

/** Where a sensor has no readings left, the one that got them takes over whatever it lacks. */
export function retireSensor(workspace: Workspace, assetId: number, from: Sensor, to: Sensor) {
  if (!isUnusedSensor(workspace, from.id)) return
  for (const table of [
    'sensor_limits',
    'thermal_baselines',
    'cases',
    'repeated_values',
    'viewpoints',
  ]) {
    workspace
      .sql(`UPDATE OR IGNORE ${table} SET sensor_id = ? WHERE sensor_id = ?`)
      .run(to.id, from.id)
  }
  deleteUnusedSensors(workspace, [from.id])
  renameMentions(workspace, assetId, from.name, to.name)
}

function renameMentions(workspace: Workspace, assetId: number, from: string, to: string): void {
  const terms = { assetId, from, to }
  const named = (column: string) => `${OF_ASSET} AND ${column} = @from COLLATE NOCASE`
  const isPlacedTwice = workspace
    .sql(
      `SELECT 1 FROM placements WHERE ${OF_ASSET} AND sensor = @to COLLATE NOCASE AND NOT (${named('sensor')})`,
    )
    .get(terms)
  if (isPlacedTwice) workspace.sql(`DELETE FROM placements WHERE ${named('sensor')}`).run(terms)
  const columns = {
    placements: 'sensor',
    tachometers: 'sensor',
    alarms: 'subject',
    bands: 'sensor',
  }
  for (const [table, column] of Object.entries(columns)) {
    workspace.sql(`UPDATE ${table} SET ${column} = @to WHERE ${named(column)}`).run(terms)
  }
  renameOnRoutes(workspace, assetId, from, to)

  const renamed = (name: unknown) =>
    typeof name === 'string' && name.toLowerCase() === from.toLowerCase() ? to : name
  for (const [table, column, condition, keys] of JSON_NAMES) {
    const rows = workspace
      .sql<{ id: number; text: string }>(
        `SELECT rowid AS id, ${column} AS text FROM ${table} WHERE ${condition} AND json_valid(${column})`,
      )
      .all(terms)
    for (const { id, text } of rows) {
      const mended = JSON.stringify(JSON.parse(text), (key, value) => {
        if (!(keys as readonly string[]).includes(key)) return value
        return Array.isArray(value) ? [...new Set(value.map(renamed))] : renamed(value)
      })
      workspace.sql(`UPDATE ${table} SET ${column} = ? WHERE rowid = ?`).run(mended, id)
    }
  }
  renameInModels(workspace, assetId, from, to)
}

/** A model that took the two for different sensors cannot go on. */
function renameInModels(workspace: Workspace, assetId: number, from: string, to: string): void {
  const models = workspace
    .sql<{ id: number; text: string }>(
      'SELECT m.id, card AS text FROM models m JOIN runs r ON r.id = run_id WHERE asset_id = ?',
    )
    .all(assetId)
  for (const { id, text } of models) {
    const card = parseModelCard(text, id)
    const sensor = card.sensors.find(({ name }) => name === from)
    if (!sensor) continue
    workspace.sql('DELETE FROM assessments WHERE model_id = ?').run(id)
    if (card.sensors.some(({ name }) => name === to)) {
      retireModel(workspace, id)
      continue
    }
    sensor.name = to
    card.running.rms = Object.fromEntries(
      Object.entries(card.running.rms).map(([name, rms]) => [name === from ? to : name, rms]),
    )
    workspace.sql('UPDATE models SET card = ? WHERE id = ?').run(JSON.stringify(card), id)
  }
}
