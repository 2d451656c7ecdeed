import { randomUUID } from 'node:crypto'
import { dirname, resolve } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import type { Log } from '../../formats/log/read-log.ts'
import { openSource } from '../../formats/open-source.ts'
import { createSpool } from '../../formats/spool.ts'
import { ensureAsset, findAsset, listAssets } from '../../history/assets.ts'
import { shareAsset } from '../../history/locks.ts'
import { lastMeasurementId } from '../../history/measurements.ts'
import { updateRejections } from '../../history/rejected-files.ts'
import type { Workspace } from '../../history/workspace.ts'
import { onUserError, UserError } from '../../user-error.ts'
import { updateHealth } from '../health/update.ts'
import type { TaskContext } from '../jobs/job.ts'
import { separateViews } from '../thermal-survey/separate-views.ts'
import { notesOn, notesOnChannels, notesOnCopies, notesOnLateData } from './import-notes.ts'
import {
  createImportStore,
  type Entry,
  type ImportOptions,
  type ImportStore,
} from './import-store.ts'
import type { OddFileCheck } from './odd-files.ts'
import {
  inNameOrder,
  planMeasurements,
  rejectionsOf,
  type Plan,
  type Planned,
  type Rejection,
} from './plan.ts'
import { readAhead } from './read-ahead.ts'
import { correctionsOf } from './stored-copy.ts'
import { contentsReader, partsOf, readingOf, withOwnRates } from './read-planned.ts'

export type { ImportOptions }

export interface ImportSummary {
  /** Null where there are several, or nothing was stored and the asset does not exist. */
  assetId: number | null
  /** Every asset that the files were for. */
  assetIds: number[]
  /** Null where there is nothing to undo, or an import for each of several assets. */
  importId: number | null
  importIds: number[]
  /** Measurements that were made or added to. */
  imported: number
  duplicates: number
  /** Files that are stored with another name, unit, rate, speed or time than was now given. */
  differing: number
  /** Such files that have now been corrected. */
  corrected: number
  rejected: Rejection[]
  skipped: Rejection[]
  notes: string[]
}

/** Of a long recording's share of the progress. The rest is for storing its pieces. */
const READING_SHARE = 0.5

export async function importSources(context: TaskContext, options: ImportOptions) {
  const plan = await planMeasurements(options)
  const { planned, notes } = separateViews(plan.planned, options)
  return importPlanned(context, options, { ...plan, planned, notes: [...plan.notes, ...notes] })
}

/** `beforeGrading` may say more of what was stored, such as that its pictures were hand-held. */
export async function importPlanned(
  context: TaskContext,
  options: ImportOptions,
  { planned, rejected, skipped, notes, checkNotOdd }: Plan & { checkNotOdd?: OddFileCheck },
  beforeGrading?: (importIds: number[]) => void,
): Promise<ImportSummary> {
  const batch = randomUUID()
  await checkAssetIsNamed(planned, options)
  const nameOf = nameByTag(context.workspace)
  const named = planned.map((rows) => rows.map((row) => ({ ...row, asset: nameOf(row.asset) })))
  const byAsset = entriesByAsset(await withOwnRates(named, options.reading), options)
  const entries = [...byAsset.values()].flat()
  const lastId = lastMeasurementId(context.workspace)
  using locks = new DisposableStack()
  const held = new Set<number>()
  function hold(assetId: number): void {
    if (!held.has(assetId)) locks.use(shareAsset(context.workspace, assetId))
    held.add(assetId)
  }
  const stores = new Map<string, ImportStore>()
  let current: ImportStore | undefined

  /** Only one store at a time holds a batch, which bounds the memory. */
  function storeOf(named: string | null): ImportStore {
    const asset = named ?? options.asset
    if (asset === undefined) throw noAsset()
    const key = asset.toLowerCase()
    const store =
      stores.get(key) ??
      createImportStore(
        context.workspace,
        { ...options, asset, batch },
        byAsset.get(key)?.length ?? 1,
        hold,
      )
    stores.set(key, store)
    if (store !== current) current?.flush()
    return (current = store)
  }
  // An asset that can take no files is refused before any is read.
  if (options.asset && findAsset(context.workspace, options.asset)) {
    hold(ensureAsset(context.workspace, options.asset, false).id)
  }

  const isTimed = options.startTime !== undefined || options.intervalSeconds !== undefined
  const readContents = contentsReader(options, checkNotOdd)
  const ahead = readAhead(
    entries.map(({ rows: [row, ...others] }) =>
      others.length > 0 ? null : { path: row.path, reading: readingOf(options.reading, row) },
    ),
  )

  async function takeLogs(entry: Entry, logs: Log[]) {
    if (isTimed) entry.notes!.push('A log keeps its own times.')
    entry.lastTime = logs.reduce((last, { times }) => Math.max(last, times.at(-1)!), 0)
    for (const [asset, own] of Map.groupBy(
      logs,
      (log) => nameOf(log.asset) ?? entry.rows[0].asset,
    )) {
      storeOf(asset).addLogs(entry, own)
      await setImmediate()
    }
  }

  async function take(entry: Entry, place: number) {
    const report = (share: number) =>
      context.progress({ stage: 'Importing', share: (place + share) / entries.length })
    const spool = createSpool()
    try {
      report(0)
      const onShare = (share: number) => report(READING_SHARE * share)
      const contents = await readContents(entry.rows, spool, onShare, await ahead.take(place))
      entry.notes = contents.notes
      entry.badRows = contents.badRows
      if (contents.logs.length > 0) return await takeLogs(entry, contents.logs)
      const store = storeOf(entry.rows[0].asset)
      if (contents.time === null && !isTimed) entry.whyUndated = contents.whyUndated
      const { cut, parts } = partsOf(entry.rows, contents, options.reading.splitSeconds)
      if (cut && cut.count > 1) {
        const { count, seconds, pieceSeconds, isForced } = cut
        const filesLeft = byAsset.get(assetKey(entry.rows, options))!.length - entry.slot
        entry.split = { count, seconds, pieceSeconds, isForced, filesLeft }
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
    for (const [place, entry] of entries.entries()) {
      await onUserError(
        () => take(entry, place),
        (error) => (current ? current.fail(entry, error) : void (entry.failure = error)),
      )
    }
  } finally {
    ahead.close()
  }
  // Files that were all refused were still for this asset.
  if (stores.size === 0 && options.asset) storeOf(null)
  const outcomes = [...stores].map(([key, store]) => store.finish(byAsset.get(key) ?? []))
  const assetIds = outcomes.flatMap(({ assetId }) => assetId ?? [])
  // Correcting needs each asset to itself.
  if (options.corrects) locks.dispose()
  const differing = entries.filter((entry) => correctionsOf(entry).length > 0)
  notes.push(
    ...(options.corrects
      ? (await import('../correct/correct-copies.ts')).correctCopies(context.workspace, differing)
      : notesOnCopies(differing)),
  )
  const corrected = options.corrects ? differing.filter(({ failure }) => !failure).length : 0
  const failures = rejected.concat(
    entries.flatMap(({ rows, failure, badRows = [] }) =>
      failure
        ? rejectionsOf(rows, failure)
        : badRows.map(({ line, error }) => ({ file: rows[0].file, line, reason: error.message })),
    ),
  )
  rememberRejections(context.workspace, options, entries, failures)
  const importIds = outcomes.flatMap(({ importId }) => importId ?? [])
  beforeGrading?.(importIds)
  await updateHealth(context, { assetIds })
  notes.push(...notesOn(entries.filter(({ failure }) => !failure)))
  notes.push(...notesOnChannels(context.workspace, importIds))
  notes.push(...notesOnLateData(context.workspace, assetIds, lastId))
  const imported = outcomes.reduce((sum, outcome) => sum + outcome.imported, 0)
  if (imported === 0 && importIds.length > 0) {
    notes.push('It added times, speeds, loads, groups or labels to the stored measurements.')
  }
  const { asset } = options
  if (asset && assetIds.length > 0 && !stores.has(asset.toLowerCase())) {
    notes.push(`Nothing went into "${asset}", since the files name their own assets.`)
  }
  return {
    assetId: assetIds.length === 1 ? assetIds[0] : null,
    assetIds,
    importId: assetIds.length === 1 ? (importIds[0] ?? null) : null,
    importIds,
    imported,
    duplicates: outcomes.reduce((sum, { duplicates }) => sum + duplicates, 0),
    differing: differing.length - corrected,
    corrected,
    rejected: failures,
    skipped,
    notes,
  }
}

/** A manifest or a log may give an asset's tag, which must not make a second asset of it. */
function nameByTag(workspace: Workspace) {
  const assets = listAssets(workspace)
  const names = new Set(assets.map(({ name }) => name.toLowerCase()))
  const tagged = Map.groupBy(assets, ({ tag }) => tag?.toLowerCase())
  return (word: string | null) => {
    const found =
      word === null || names.has(word.toLowerCase()) ? [] : tagged.get(word.toLowerCase())
    return found?.length === 1 ? found[0].name : word
  }
}

/** They are known by their whole paths, however they were named this time. */
function rememberRejections(
  workspace: Workspace,
  { base = '.', manifest }: ImportOptions,
  entries: Entry[],
  rejected: Rejection[],
): void {
  const folder = manifest ? dirname(resolve(base, manifest)) : base
  const pathOf = ({ file }: { file: string }) => resolve(folder, file)
  updateRejections(
    workspace,
    entries.flatMap(({ rows }) => rows.map(pathOf)),
    rejected.map((one) => ({ ...one, file: pathOf(one) })),
  )
}

const assetKey = ([{ asset }]: Planned, options: ImportOptions) =>
  (asset ?? options.asset ?? '').toLowerCase()

/** Rows that name their sensors are stored one by one, each with its own speed and load. */
function entriesByAsset(planned: Planned[], options: ImportOptions): Map<string, Entry[]> {
  const { intervalSeconds, startTime } = options
  const apart = intervalSeconds
    ? inNameOrder(planned)
    : planned.flatMap((rows) =>
        rows.every(({ sensor }) => sensor) ? rows.map((row) => [row]) : [rows],
      )
  const groups = [...Map.groupBy(apart, (rows) => assetKey(rows, options))]
  if (startTime !== undefined && !intervalSeconds && planned.length > 1) {
    throw new UserError(
      'A start time dates only the first of these files.',
      'State the time between them as well (--interval SECONDS), or leave it out.',
    )
  }
  return new Map(
    groups.map(([key, own]) => [
      key,
      own.map((rows, slot): Entry => ({ rows, slot, stored: [], split: null })),
    ]),
  )
}

async function checkAssetIsNamed(planned: Planned[], { asset, reading }: ImportOptions) {
  if (asset !== undefined || planned.length === 0 || planned.some(([row]) => row.asset)) return
  const opened = await onUserError(
    () => openSource(planned[0][0].path, reading),
    () => null,
  )
  if (!(opened && 'log' in opened && opened.log.keys.asset)) throw noAsset()
}

const noAsset = () =>
  new UserError(
    'Nothing says which asset this is for.',
    'Name it (--asset NAME), or give the manifest or the log an "asset" column.',
  )
