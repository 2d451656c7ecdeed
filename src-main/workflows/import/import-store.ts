import type { BadRow } from '../../formats/log/left-out.ts'
import type { Log } from '../../formats/log/read-log.ts'
import { ensureAsset, findAsset, type AssetSettings } from '../../history/assets.ts'
import { deleteImported } from '../../history/delete-measurements.ts'
import { holdingValues, type HeldValues } from '../../history/held-values.ts'
import { creditRecords, recordFacts } from '../../history/imports.ts'
import { beginImport, forgetImport, hasAdditions } from '../../history/imports.ts'
import { hasLabelChange, markRecords, updateImport, type Mark } from '../../history/imports.ts'
import { applyEdits, beginChange, conditionSpeller } from '../../history/labels.ts'
import { countMeasurements, isFuture } from '../../history/measurements.ts'
import { deleteEmptyAsset } from '../../history/revert-import.ts'
import { noteRepeats, type RepeatedValues } from '../../history/repeats.ts'
import { markTypedSpeed } from '../../history/speeds.ts'
import type { Stored } from '../../history/store-measurement.ts'
import { storeLog } from '../../history/store-log.ts'
import type { Workspace } from '../../history/workspace.ts'
import { onUserError, type UserError } from '../../user-error.ts'
import { createBatch, createIdSet, createLogBatch } from './batches.ts'
import { createTimer, type Split, type Timing } from './import-times.ts'
import { keepPlaces } from './mended-files.ts'
import { agreed, fileNames, type Planned, type Sources } from './plan.ts'
import type { Part } from './read-planned.ts'
import { editsOf, labelsOf, settingsWriter, type StatedLabels } from './stated.ts'
import { storeOrCompare, type StoredCopy } from './stored-copy.ts'

export interface ImportOptions extends Sources, Timing {
  /** For the files whose asset no manifest or log names, and for a manifest of one asset. */
  asset?: string
  settings: Partial<AssetSettings>
  /** Files that are already stored take the names, units, rates, speeds and times now given. */
  corrects?: boolean
  /** What the files came from, where they are planned one by one and share no way of reading. */
  source?: string
}

/** The files of one planned measurement, and what has become of them. */
export interface Entry {
  rows: Planned
  /** Its place among its asset's entries. */
  slot: number
  split: (Split & { count: number; isForced: boolean }) | null
  stored: Stored[]
  isSpaced?: boolean
  isSeriesKnown?: boolean
  /** Where its files give no time, why. */
  whyUndated?: string
  /** The latest time that it gave. */
  lastTime?: number
  /** It has no time, though others of its asset have. */
  isAmongDated?: boolean
  notes?: string[]
  /** Of a log, whose other rows are stored. */
  badRows?: BadRow[]
  /** What the asset already held of it, and how that differs. */
  copies?: StoredCopy[]
  /** From just before its first part was stored. */
  mark?: Mark
  failure?: UserError
}

/**
 * Stores one asset's measurements in batches, each entry whole or not at all. An import that stores
 * nothing leaves nothing, not even its asset. `count` is the number of entries. `hold` is told of the
 * asset before anything relies on it.
 */
export function createImportStore(
  workspace: Workspace,
  options: ImportOptions & { asset: string; batch: string },
  count: number,
  hold: (assetId: number) => void,
) {
  const existingId =
    findAsset(workspace, options.asset) && ensureAsset(workspace, options.asset, false).id
  if (existingId) hold(existingId)
  const spell = conditionSpeller(workspace, existingId)
  const timer = createTimer(
    options,
    existingId ? countMeasurements(workspace, existingId).lastTime : null,
    count,
  )
  const batch = createBatch<Part & { entry: Entry }>()
  const logBatch = createLogBatch<{ entry: Entry; logs: Log[] }>()
  const touched = createIdSet()
  const undated: Entry[] = []
  let duplicates = 0
  let settings = settingsWriter(workspace, options)
  let open: { assetId: number; importId: number; labelChangeId: number | null } | null = null
  let uncredited: Mark
  /** Of equal pieces: one count for storing them, and one for finding their copies. */
  let repeats: Map<string, number>[] = []
  const repeatedValues: RepeatedValues[] = []

  /** One transaction, which the import's ledger is part of. */
  function commit(work: (assetId: number, importId: number) => void): void {
    workspace.transaction(() => {
      const assetId = open?.assetId ?? ensureAsset(workspace, options.asset, false).id
      if (!open) hold(assetId)
      const createdAsset = existingId === undefined
      open ??= {
        assetId,
        importId: beginImport(workspace, {
          assetId,
          source: sourceOf(options),
          createdAsset,
          batch: options.batch,
        }),
        labelChangeId: null,
      }
      const { importId } = open
      uncredited = markRecords(workspace)
      recordFacts(workspace, importId, () => work(assetId, importId))
      creditRecords(workspace, importId, uncredited)
      updateImport(workspace, importId, { ...open, measurements: touched.size })
      if (hasAdditions(workspace, importId)) return settings.credit(importId, assetId)
      forgetImport(workspace, importId)
      open = null
      if (createdAsset && countMeasurements(workspace, assetId).count === 0) {
        deleteEmptyAsset(workspace, assetId)
        settings = settingsWriter(workspace, options)
      }
    })
  }

  /** Only one of the two batches holds anything, so entries are stored in turn. */
  function flush(): void {
    flushParts()
    flushLogs()
  }

  function flushLogs(): void {
    const files = logBatch.take()
    if (files.length === 0) return
    commit((assetId, importId) =>
      holdingValues(workspace, (held) => {
        for (const { entry, logs } of files) {
          onUserError(
            () => storeLogs({ assetId, importId, held }, entry, logs),
            (error) => void (entry.failure ??= error),
          )
        }
      }),
    )
  }

  function flushParts(): void {
    const parts = batch.take()
    if (parts.length === 0) return
    commit((assetId, importId) => {
      for (const { entry, ...part } of parts) {
        if (entry.failure) continue
        onUserError(
          () => storePart(assetId, importId, entry, part),
          (error) => takeBack(assetId, importId, entry, error),
        )
      }
    })
  }

  function storePart(assetId: number, importId: number, entry: Entry, part: Part): void {
    const { rows, slot, split } = entry
    const [labels, group] = [labelsOf(rows, spell), agreed(rows, 'group')]
    const placed = timer.place(part, slot, split)
    const { time, spaced } = placed
    if (!part.offsetMs) repeats = split ? [new Map(), new Map()] : []
    entry.mark ??= markRecords(workspace)
    const given = {
      ...part,
      time,
      spaced,
      group,
      repeats: repeats[0],
      labels,
      laterPiece: Boolean(part.offsetMs),
      pairWithinSeconds: options.reading.pairWithinSeconds,
      rpm: part.rpm ?? options.settings.rpm ?? null,
    }
    // Where a series of made-up times begins is not known until one of its files has been found.
    const statesTime = !spaced || (entry.isSeriesKnown ??= Boolean(placed.series?.isKnown))
    const stored = storeOrCompare(workspace, assetId, given, {
      stated: { time: statesTime ? time : null, repeats: repeats[1] },
      corrects: options.corrects,
      onCopy: (copy) => (entry.copies ??= []).push(copy),
    })
    if (part.rpm === null && given.rpm !== null)
      markTypedSpeed(workspace, stored.id, importId, entry.mark)
    if (!isFuture(workspace, stored.id)) timer.carryOnFrom(placed, stored.time)
    entry.stored.push(stored)
    entry.isSpaced = spaced
    if (time !== null) entry.lastTime = time
    else if (stored.time === null) undated.push(entry)
    if (stored.duplicate) duplicates++
    else touched.add(stored.id)
    const { waveforms, spectra = [], frames } = part
    settings.remember(assetId, {
      waveforms: waveforms.length + spectra.length > 0,
      frames: frames.length > 0,
    })
    label(assetId, [stored.id], labels)
  }

  /** All of them or none. Each row is a measurement, unless it joins one at nearly its time. */
  function storeLogs(
    { assetId, importId, held }: { assetId: number; importId: number; held: HeldValues },
    { rows }: Entry,
    logs: Log[],
  ): void {
    const source = { file: fileNames(rows), importId, group: agreed(rows, 'group') }
    const stored = workspace.transaction(() =>
      logs.map((log) => storeLog(workspace, assetId, { ...log, ...source }, held)),
    )
    const ids = stored.flatMap(({ ids }) => ids)
    for (const id of ids) touched.add(id)
    for (const log of stored) {
      duplicates += log.duplicates
      repeatedValues.push(...log.repeated)
    }
    settings.remember(assetId, { waveforms: true, frames: false })
    label(assetId, ids, labelsOf(rows, spell))
  }

  function label(assetId: number, ids: number[], labels: StatedLabels) {
    const edits = editsOf(ids, labels)
    if (edits.length === 0) return
    const change = { origin: 'import', description: `Labels from ${sourceOf(options)}` } as const
    open!.labelChangeId ??= beginChange(workspace, assetId, change)
    applyEdits(workspace, open!.labelChangeId, edits)
  }

  /** Entries are stored in turn, so whatever follows this one's mark is its own. */
  function takeBack(assetId: number, importId: number, entry: Entry, failure: UserError): void {
    entry.failure = failure
    if (entry.stored.length === 0) return
    creditRecords(workspace, importId, uncredited)
    deleteImported(workspace, assetId, importId, entry.mark)
    uncredited = markRecords(workspace)
    for (const { id, duplicate } of entry.stored.splice(0)) {
      if (duplicate) duplicates--
      else touched.delete(id)
    }
    // Its labels may have been the only ones, and then their change is gone too.
    if (!hasLabelChange(workspace, open!.labelChangeId)) open!.labelChangeId = null
  }

  return {
    /** Gives true if that filled a batch, which is then stored. */
    add(entry: Entry, part: Part): boolean {
      flushLogs()
      batch.add({ ...part, entry })
      const isFull = batch.isFull()
      if (isFull) flush()
      return isFull
    },
    addLogs(entry: Entry, logs: Log[]): void {
      flushParts()
      logBatch.add({ entry, logs })
      if (logBatch.isFull()) flushLogs()
    },
    flush,
    /** For an entry that could not be read to its end. */
    fail(entry: Entry, failure: UserError): void {
      if (entry.stored.length === 0) entry.failure = failure
      else commit((assetId, importId) => takeBack(assetId, importId, entry, failure))
    },
    /** `entries` are the asset's, in order. */
    finish(entries: Entry[]) {
      flush()
      const assetId = findAsset(workspace, options.asset)?.id ?? null
      const hasDates = assetId !== null && countMeasurements(workspace, assetId).lastTime !== null
      for (const entry of undated) entry.isAmongDated = hasDates
      if (open) {
        keepPlaces(workspace, { ...open, entries, intervalSeconds: options.intervalSeconds })
        const copies = entries.flatMap(({ copies = [], failure, rows }) =>
          failure ? [] : copies.map((copy) => ({ ...copy, rows })),
        )
        noteRepeats(workspace, open, {
          digests: copies.flatMap(({ digests }) => digests),
          values: repeatedValues,
          labels: copies.flatMap(({ id, rows }) => editsOf([id], labelsOf(rows, spell))),
        })
      }
      return { assetId, importId: open?.importId ?? null, imported: touched.size, duplicates }
    },
  }
}

function sourceOf({ source, manifest, paths = [] }: ImportOptions): string {
  return (
    source ?? manifest ?? (paths.length > 1 ? `${paths[0]} and ${paths.length - 1} more` : paths[0])
  )
}

export type ImportStore = ReturnType<typeof createImportStore>
