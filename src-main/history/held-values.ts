import type { Workspace } from './workspace.ts'

/**
 * Overall values are stored in order of measurement, so a log that adds one sensor to a year of
 * measurements rewrites every page of that year. Many such logs would take time as the square of
 * their number. Their values are therefore held in a table of this connection's own, which rolls
 * back with the transaction, and are written together.
 */
export interface HeldValues {
  /** It has the columns of `overall_values`. */
  table: string
  /** Moves what is held into `overall_values`, for work that reads a measurement's readings. */
  release(): void
}

/** Within a transaction. Whatever `work` has held is stored by the time that this returns. */
export function holdingValues(workspace: Workspace, work: (held: HeldValues) => void): void {
  const run = (text: string) => workspace.sql(text).run()
  function release(): void {
    run('INSERT INTO overall_values SELECT * FROM held_values ORDER BY measurement_id, sensor_id')
    run('DELETE FROM held_values')
  }
  run('CREATE TEMP TABLE held_values AS SELECT * FROM overall_values WHERE 0')
  run('CREATE INDEX held_values_by_sensor ON held_values (sensor_id, measurement_id)')
  work({ table: 'held_values', release })
  release()
  run('DROP TABLE held_values')
}
