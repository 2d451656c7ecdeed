import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import type { Broker, MqttSettings, Unit } from '../vocabulary.ts'
import { jsonReader } from './stored-json.ts'
import type { Workspace } from './workspace.ts'

/** Beyond this, the topics that were heard of longest ago give way. */
export const MOST_UNSTORED_TOPICS = 1000

export interface PlantBroker extends Broker, Pick<MqttSettings, 'fields'> {
  /** Such as `plant/{asset}/{sensor}`. */
  topics: string
  /** For messages that state none, by the sensor's word in their topic. */
  units: { sensor: string; unit: Unit }[]
  /** A sensor that its asset does not have is added, and not asked about. */
  addsSensors: boolean
}

/** Why a message was not stored. An answer about `word` settles it, where there is a `need`. */
export interface Refusal {
  need: 'asset' | 'sensor' | 'unit' | null
  word: string
  asset: string | null
  reason: string
}

export interface UnstoredTopic extends Refusal {
  topic: string
  messages: number
  firstAt: number
  lastAt: number
  /** It has been answered, or a later message was stored. */
  isSettled: boolean
}

const parseSetUp = jsonReader<PlantBroker>('set-up of the plant’s broker', () =>
  z.object({ url: z.string(), topics: z.string(), units: z.array(z.object({})) }),
)

export function readPlantBroker(workspace: Workspace) {
  const row = workspace
    .sql<{
      set_up: string
      session_name: string
      is_on: number
      stored: number
      not_stored: number
      stored_at: number | null
      outage_since: number
      outage_until: number | null
      outage_reason: string | null
    }>('SELECT * FROM plant_broker')
    .get()
  if (!row) return null
  const { outage_since: since, outage_until: until, outage_reason: reason } = row
  return {
    setUp: parseSetUp(row.set_up),
    sessionName: row.session_name,
    isOn: row.is_on === 1,
    stored: row.stored,
    notStored: row.not_stored,
    storedAt: row.stored_at,
    /** The latest. */
    outage: reason === null ? null : { since, until, reason },
  }
}

export function savePlantBroker(workspace: Workspace, setUp: PlantBroker): void {
  workspace
    .sql(
      `INSERT INTO plant_broker (id, set_up, session_name) VALUES (1, ?, ?)
       ON CONFLICT DO UPDATE SET set_up = excluded.set_up`,
    )
    .run(JSON.stringify(setUp), randomUUID())
}

export function deletePlantBroker(workspace: Workspace): void {
  clearUnstored(workspace)
  workspace.sql('DELETE FROM plant_broker').run()
}

export function switchPlantBroker(workspace: Workspace, isOn: boolean): void {
  workspace.sql('UPDATE plant_broker SET is_on = ?').run(Number(isOn))
}

/** One that is still open keeps its beginning. */
export function beginOutage(workspace: Workspace, since: number, reason: string): void {
  workspace
    .sql(
      `UPDATE plant_broker SET outage_reason = @reason, outage_until = NULL,
         outage_since = iif(outage_until IS NULL, coalesce(outage_since, @since), @since)`,
    )
    .run({ since: Math.round(since), reason })
}

export function endOutage(workspace: Workspace, until: number): void {
  workspace
    .sql('UPDATE plant_broker SET outage_until = ? WHERE outage_since AND outage_until IS NULL')
    .run(Math.round(until))
}

export function noteStored(workspace: Workspace, topic: string): void {
  workspace.sql('UPDATE plant_broker SET stored = stored + 1, stored_at = ?').run(Date.now())
  workspace.sql('UPDATE unstored_topics SET is_settled = 1 WHERE topic = ?').run(topic)
}

export function noteUnstored(workspace: Workspace, topic: string, refusal: Refusal): void {
  workspace.transaction(() => {
    workspace.sql('UPDATE plant_broker SET not_stored = not_stored + 1').run()
    workspace
      .sql(
        `INSERT INTO unstored_topics VALUES (@topic, @need, @word, @asset, @reason, 1, @now, @now, 0)
         ON CONFLICT DO UPDATE SET need = @need, word = @word, asset = @asset, reason = @reason,
           messages = messages + 1, last_at = @now, is_settled = 0`,
      )
      .run({ ...refusal, topic, now: Date.now() })
    workspace
      .sql(
        `DELETE FROM unstored_topics WHERE topic IN
           (SELECT topic FROM unstored_topics ORDER BY is_settled, last_at DESC LIMIT -1 OFFSET ?)`,
      )
      .run(MOST_UNSTORED_TOPICS)
  })
}

/** Those that still want an answer come first. */
export const listUnstored = (workspace: Workspace): UnstoredTopic[] =>
  workspace
    .sql<UnstoredTopic>(
      `SELECT topic, need, word, asset, reason, messages, first_at AS firstAt, last_at AS lastAt,
         is_settled AS isSettled FROM unstored_topics ORDER BY is_settled, topic`,
    )
    .all()
    .map((row) => ({ ...row, isSettled: Boolean(row.isSettled) }))

/** An answer holds for every topic that asked the same. */
export function settleUnstored(workspace: Workspace, { need, word, asset }: Refusal): void {
  workspace
    .sql(
      `UPDATE unstored_topics SET is_settled = 1
       WHERE need = @need AND word = @word AND (need <> 'sensor' OR asset = @asset)`,
    )
    .run({ need, word, asset })
}

export function clearUnstored(workspace: Workspace): void {
  workspace.sql('DELETE FROM unstored_topics').run()
  workspace.sql('UPDATE plant_broker SET not_stored = 0').run()
}

/** It changes whenever another connection has written to the workspace. */
export const dataVersion = (workspace: Workspace) =>
  workspace.sql<number>('PRAGMA data_version').pluck().get()!
