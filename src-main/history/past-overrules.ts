import type { Workspace } from './workspace.ts'

/**
 * During `work`, this connection reads the overrules as they stood at `time`: a temporary view
 * comes before the table of the same name. Nothing stored is changed.
 */
export function withOverrulesAt<Result>(workspace: Workspace, time: number, work: () => Result) {
  workspace
    .sql(
      `CREATE TEMP VIEW overrules AS
       SELECT id, asset_id, level, note, time, after_id, seen,
         iif(withdrawn_at > ${time}, NULL, withdrawn_at) AS withdrawn_at
       FROM main.overrules WHERE time <= ${time}`,
    )
    .run()
  try {
    return work()
  } finally {
    workspace.sql('DROP VIEW temp.overrules').run()
  }
}
