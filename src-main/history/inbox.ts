import { z } from 'zod'
import type { InboxRule, SensorKind, StatedReading } from '../vocabulary.ts'
import { jsonReader } from './stored-json.ts'
import type { Workspace } from './workspace.ts'

export type StoredRule = InboxRule & { id: number }

const parseReading = jsonReader<StatedReading>('rule of the inbox', () =>
  z.object({ rateHz: z.number().positive().optional(), unit: z.string().optional() }),
)

/** Oldest first. Those of a deleted asset rest until it is restored. */
export const listRules = (workspace: Workspace) =>
  workspace
    .sql<{ id: number; reading: string | null }>(
      `SELECT r.id, kind, word, a.name AS asset, sensor, reading
       FROM inbox_rules r LEFT JOIN assets a ON a.id = asset_id
       WHERE a.deleted_at IS NULL ORDER BY r.id`,
    )
    .all()
    .map(({ reading, ...row }) => {
      const all = { ...row, reading: reading === null ? null : parseReading(reading, row.id) }
      const given = Object.entries(all).filter(([, value]) => value !== null)
      return Object.fromEntries(given) as unknown as StoredRule
    })

export function insertRule(workspace: Workspace, rule: InboxRule, assetId: number | null): void {
  workspace
    .sql('INSERT INTO inbox_rules (kind, word, asset_id, sensor, reading) VALUES (?, ?, ?, ?, ?)')
    .run(
      rule.kind,
      rule.word,
      assetId,
      rule.kind === 'sensor' ? rule.sensor : null,
      rule.kind === 'reading' ? JSON.stringify(rule.reading) : null,
    )
}

/** Gives false if there was none. */
export const deleteRule = (workspace: Workspace, id: number) =>
  workspace.sql('DELETE FROM inbox_rules WHERE id = ?').run(id).changes > 0

/** Those that have readings, and those that the set-up has placed before their first. */
export const listSensorNames = (workspace: Workspace) =>
  workspace
    .sql<{ assetId: number; name: string; kind: SensorKind }>(
      `SELECT asset_id AS assetId, name, kind FROM sensors
       UNION ALL SELECT asset_id, sensor, 'vibration' FROM placements p
       WHERE NOT EXISTS (SELECT 1 FROM sensors WHERE asset_id = p.asset_id AND name = p.sensor)`,
    )
    .all()

/** The names of the assets that hold this part of a file with these bytes. */
export const holdersOf = (workspace: Workspace, digest: string, part: string) =>
  workspace
    .sql<string>(
      `SELECT a.name FROM inbox_files JOIN imports i ON i.id = import_id
       JOIN assets a ON a.id = asset_id AND a.deleted_at IS NULL WHERE digest = ? AND part = ?`,
    )
    .pluck()
    .all(digest, part)

export function noteFile(workspace: Workspace, digest: string, part: string, importId: number) {
  workspace.sql('INSERT OR IGNORE INTO inbox_files VALUES (?, ?, ?)').run(digest, part, importId)
}

export const watchedFolder = (workspace: Workspace) =>
  workspace.sql<string>('SELECT path FROM watched_folder').pluck().get() ?? null

export function setWatchedFolder(workspace: Workspace, path: string | null): void {
  if (path === null) workspace.sql('DELETE FROM watched_folder').run()
  else workspace.sql('REPLACE INTO watched_folder VALUES (1, ?)').run(path)
}

export const isDoneWith = (workspace: Workspace, path: string, stamp: string) =>
  workspace.sql('SELECT 1 FROM watched_files WHERE path = ? AND stamp = ?').get(path, stamp) !==
  undefined

export function markDone(workspace: Workspace, path: string, stamp: string): void {
  workspace.sql('REPLACE INTO watched_files VALUES (?, ?)').run(path, stamp)
}

/** Of a sensor's last few waveforms, in measurements up to `lastId`. */
export const latestLengths = (
  workspace: Workspace,
  asset: string,
  sensor: string,
  lastId: number,
) =>
  workspace
    .sql<{ length: number; rateHz: number }>(
      `SELECT sample_count AS length, rate_hz AS rateHz FROM assets a
       JOIN sensors s ON s.asset_id = a.id JOIN waveforms w ON w.sensor_id = s.id
       WHERE a.name = ? AND s.name = ? COLLATE NOCASE AND measurement_id <= ?
       ORDER BY w.id DESC LIMIT 7`,
    )
    .all(asset, sensor, lastId)
