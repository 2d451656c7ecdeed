import { setImmediate } from 'node:timers/promises'
import { createSpool } from '../../formats/spool.ts'
import { STATE_ORDER } from '../../formats/time.ts'
import { onUserError, UserError } from '../../user-error.ts'
import { createImportStore, type Entry, type ImportOptions } from './import-store.ts'
import type { TaskContext } from '../jobs/job.ts'
import { fileNames, inNameOrder, planMeasurements, rejectionsOf, type Rejection } from './plan.ts'
import { readAhead } from './read-ahead.ts'
import { contentsReader, partsOf, readingOf } from './read-planned.ts'

export type { ImportOptions }

export interface ImportSummary {
  /** Null where nothing was stored and the asset does not exist. */
  assetId: number | null
  /** Null where there is nothing to undo. */
  importId: number | null
  /** Measurements that were made or added to. */
  imported: number
  duplicates: number
  rejected: Rejection[]
  skipped: Rejection[]
  notes: string[]
}

/** Of a long recording's share of the progress. The rest is for storing its pieces. */
const READING_SHARE = 0.5
/** More notes of one kind say nothing new. */
const MOST_NOTES = 10

export async function importSources(
  context: TaskContext,
  options: ImportOptions,
): Promise<ImportSummary> {
  const { planned: given, rejected, skipped } = await planMeasurements(options)
  const planned = options.intervalSeconds ? inNameOrder(given) : given
  if (options.startTime !== undefined && !options.intervalSeconds && planned.length > 1) {
    throw new UserError(
      'A start time dates only the first of these files.',
      'State the time between them as well (--interval SECONDS), or leave it out.',
    )
  }
  const isTimed = options.startTime !== undefined || options.intervalSeconds !== undefined
  const readContents = contentsReader(options)
  const store = createImportStore(context.workspace, options, planned.length)
  const entries = planned.map((rows, slot): Entry => ({ rows, slot, stored: [], split: null }))
  const ahead = readAhead(
    planned.map(([row, ...others]) =>
      others.length > 0 ? null : { path: row.path, reading: readingOf(options.reading, row) },
    ),
  )

  async function take(entry: Entry) {
    const report = (share: number) =>
      context.progress({ stage: 'Importing', share: (entry.slot + share) / planned.length })
    const spool = createSpool()
    try {
      report(0)
      const onShare = (share: number) => report(READING_SHARE * share)
      const contents = await readContents(entry.rows, spool, onShare, await ahead.take(entry.slot))
      if (contents.logs.length + contents.spectra.length > 0) {
        throw new UserError('Logs and spectra cannot be stored yet.', 'Export the time waveform.')
      }
      if (contents.time === null && !isTimed) entry.timeDoubt = contents.timeDoubt
      const { cut, parts } = partsOf(entry.rows, contents, options.reading.splitSeconds)
      if (cut && cut.count > 1) {
        const { count, seconds, pieceSeconds, isForced } = cut
        entry.split = {
          count,
          seconds,
          pieceSeconds,
          isForced,
          filesLeft: planned.length - entry.slot,
        }
      }
      for (const part of parts) {
        if (!store.add(entry, part)) continue
        if (entry.failure) return
        report(
          READING_SHARE +
            (1 - READING_SHARE) * Math.min(1, entry.stored.length / (cut?.count ?? Infinity)),
        )
        await setImmediate()
      }
    } finally {
      spool.close()
    }
  }

  try {
    for (const entry of entries) {
      await onUserError(
        () => take(entry),
        (error) => store.fail(entry, error),
      )
    }
  } finally {
    ahead.close()
  }
  const ids = store.finish()
  const stored = entries.flatMap((entry) => entry.stored)
  return {
    ...ids,
    imported: new Set(stored.filter(({ duplicate }) => !duplicate).map(({ id }) => id)).size,
    duplicates: stored.filter(({ duplicate }) => duplicate).length,
    rejected: rejected.concat(
      entries.flatMap(({ rows, failure }) => (failure ? rejectionsOf(rows, failure) : [])),
    ),
    skipped,
    notes: notesOn(entries.filter(({ failure }) => !failure)),
  }
}

function notesOn(entries: Entry[]): string[] {
  const forced = entries.filter(({ split }) => split?.isForced).slice(0, MOST_NOTES)
  const notes = forced.map(
    ({ rows, split }) =>
      `${fileNames(rows)} is too long for one measurement, so it was split into ${split!.count} of ${split!.pieceSeconds} s.`,
  )
  if (entries.some(({ split, isSpaced }) => split && isSpaced)) {
    notes.push(
      'The pieces of an undated recording are rightly spaced, but their date is not known.',
    )
  }
  const doubted = entries.filter(({ timeDoubt }) => timeDoubt)
  if (doubted.length > 0) {
    const [{ rows, timeDoubt }] = doubted
    const which =
      doubted.length > 1
        ? `${doubted.length} files were left undated, such as ${fileNames(rows)}`
        : `${fileNames(rows)} was left undated`
    notes.push(`${which}. ${timeDoubt} ${STATE_ORDER} Importing the files again then dates them.`)
  }
  const paired = entries.flatMap(({ stored }) => stored.filter((one) => one.paired)).length
  if (paired > 0) {
    notes.push(
      `Pictures and waveforms taken at nearly the same time were joined: ${paired} ${paired === 1 ? 'pair' : 'pairs'}.`,
    )
  }
  return notes
}
