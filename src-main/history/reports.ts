import type { ReportOptions } from '../reports/options.ts'
import { UserError } from '../user-error.ts'
import type { Level } from '../vocabulary.ts'
import { sha256Of } from './blobs.ts'
import { parsePlantStanding, parseReportOptions } from './json-columns.ts'
import type { Workspace } from './workspace.ts'

export interface IssuedReport {
  id: number
  assetId: number | null
  /** Its name at the time. Null for the plant. */
  asset: string | null
  issuedAt: number
  level: Level | null
  simulated: boolean
  options: ReportOptions
}

/** What a plant report told of the cases, for the next one to say what has changed. */
export interface PlantStanding {
  /** The time that it spoke of. */
  asOf: number
  /** The highest number that any case had. */
  lastNumber: number
  open: { number: number; level: Level }[]
}

export type NewReport = Omit<IssuedReport, 'id'> & { standing?: PlantStanding }

type Row = Omit<IssuedReport, 'simulated' | 'options'> & { simulated: number; options: string }

/** Gives its number. The very same PDF, saved again, is still one report. */
export function issueReport(workspace: Workspace, report: NewReport, pdf: Buffer) {
  const digest = sha256Of(pdf)
  const row = {
    ...report,
    simulated: +report.simulated,
    options: JSON.stringify(report.options),
    standing: report.standing ? JSON.stringify(report.standing) : null,
  }
  return workspace.transaction(() => {
    const same = workspace.sql<{ id: number }>('SELECT id FROM issued_reports WHERE digest = ?')
    const insert = workspace.sql(
      `INSERT INTO issued_reports (asset_id, asset, issued_at, level, simulated, options, standing,
         digest, pdf)
       VALUES (@assetId, @asset, @issuedAt, @level, @simulated, @options, @standing, ?, ?)`,
    )
    return same.get(digest)?.id ?? Number(insert.run(row, digest, pdf).lastInsertRowid)
  })
}

/** Newest first: one asset's, or every report. */
export const listReports = (workspace: Workspace, assetId: number | null, most = -1) =>
  workspace
    .sql<Row>(
      `SELECT id, asset_id AS assetId, asset, issued_at AS issuedAt, level, simulated, options
       FROM issued_reports WHERE @assetId IS NULL OR asset_id = @assetId
       ORDER BY id DESC LIMIT @most`,
    )
    .all({ assetId, most })
    .map((row): IssuedReport => ({
      ...row,
      simulated: row.simulated === 1,
      options: parseReportOptions(row.options, row.id),
    }))

/** In the order of issue. */
export const plantStandings = (workspace: Workspace) =>
  workspace
    .sql<{ id: number; standing: string }>(
      'SELECT id, standing FROM issued_reports WHERE standing NOT NULL ORDER BY id',
    )
    .all()
    .map(({ id, standing }) => parsePlantStanding(standing, id))

export function readReport(workspace: Workspace, id: number): Buffer {
  const row = workspace
    .sql<{ digest: string; pdf: Buffer }>('SELECT digest, pdf FROM issued_reports WHERE id = ?')
    .get(id)
  if (!row) throw new UserError(`There is no report ${id}.`, 'Choose one of the issued reports.')
  if (sha256Of(row.pdf) === row.digest) return row.pdf
  throw new UserError(`Report ${id} is damaged.`, 'Take it from a backup of the workspace.')
}

export const readLogo = (workspace: Workspace) =>
  workspace.sql<{ png: Buffer }>('SELECT png FROM report_logo').get()?.png ?? null

export function storeLogo(workspace: Workspace, png: Buffer | null): void {
  if (png) workspace.sql('REPLACE INTO report_logo VALUES (1, ?)').run(png)
  else workspace.sql('DELETE FROM report_logo').run()
}
