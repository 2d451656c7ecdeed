import { z } from 'zod'
import { listReports, readLogo, readReport, storeLogo } from '../history/reports.ts'
import {
  daysBetween,
  MOST_LOGO_MEGABYTES,
  MOST_NOTE_CHARACTERS,
  PAPERS,
} from '../reports/options.ts'
import { periodText } from '../reports/wording.ts'
import { procedure } from './procedure.ts'
import { id, keysOf, nothing } from './schemas.ts'

/** `name` is what a message calls it. */
const day = (name: string) =>
  z
    .string()
    .refine((text) => z.iso.date().safeParse(text).success, {
      message: 'must be a day, such as 2026-03-14',
      path: [name],
    })
    .optional()

const note = z
  .string()
  .trim()
  .max(MOST_NOTE_CHARACTERS, `must be at most ${MOST_NOTE_CHARACTERS} characters`)
  .default('')

export const reportRequest = z.object({
  from: day('periodStart'),
  to: day('periodEnd'),
  paper: z.enum(keysOf(PAPERS), 'must be A4 or Letter').default('A4'),
  comments: note,
  recommendations: note,
  /** Without it, the report is issued: it is kept in the history. */
  preview: z.boolean().default(false),
})

const picture = z
  .string()
  .max(4 * Math.ceil((MOST_LOGO_MEGABYTES * 1e6) / 3), `must be at most ${MOST_LOGO_MEGABYTES} MB`)

/** PDFs and pictures cross as base 64. */
export const reports = {
  /** Assesses what is new first. */
  pdf: procedure(reportRequest.extend({ assetId: id }), ({ jobs }, input) =>
    jobs.run('report', input),
  ),

  plant: procedure(reportRequest, ({ jobs }, input) => jobs.run('plantReport', input)),

  /** Newest first: one asset's, or every one. */
  issued: procedure(z.object({ assetId: id.optional() }), ({ workspace }, { assetId }) =>
    listReports(workspace, assetId ?? null).map((report) => ({
      ...report,
      period: periodText(daysBetween(report.options)),
    })),
  ),

  /** Byte for byte as it was issued. */
  open: procedure(z.object({ report: id }), ({ workspace }, { report }) => ({
    pdf: readReport(workspace, report).toString('base64'),
  })),

  /** The logo is a PNG. The paper is that of the last report, and so likely of the next. */
  setUp: procedure(nothing, ({ workspace }) => ({
    logo: readLogo(workspace)?.toString('base64') ?? null,
    paper: listReports(workspace, null, 1).at(0)?.options.paper ?? 'A4',
    papers: keysOf(PAPERS),
    most: { noteCharacters: MOST_NOTE_CHARACTERS, logoMegabytes: MOST_LOGO_MEGABYTES },
  })),

  /** A PNG or a JPEG. Null takes the logo away. */
  setLogo: procedure(z.object({ picture: picture.nullable() }), (context, { picture }) =>
    picture === null
      ? storeLogo(context.workspace, null)
      : context.jobs.run('reportLogo', { picture }),
  ),
}
