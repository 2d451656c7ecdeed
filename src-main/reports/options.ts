/** Width and height in points. */
export const PAPERS = { A4: [595.28, 841.89], Letter: [612, 792] } as const
export type Paper = keyof typeof PAPERS

/** Of the comments, and of the recommendations: about six pages. */
export const MOST_NOTE_CHARACTERS = 20_000
export const MOST_LOGO_MEGABYTES = 5

/** What the engineer chooses for one report. */
export interface ReportOptions {
  /** The first and the last day, as 2026-03-14, in local time. */
  from?: string
  to?: string
  paper: Paper
  comments: string
  recommendations: string
}

/** From the first day's start to the last day's last millisecond. Null leaves an end open. */
export const daysBetween = ({ from, to }: Pick<ReportOptions, 'from' | 'to'>) => ({
  from: from ? Date.parse(`${from}T00:00:00`) : null,
  to: to ? Date.parse(`${to}T23:59:59.999`) : null,
})
