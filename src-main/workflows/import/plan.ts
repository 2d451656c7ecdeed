import { resolve } from 'node:path'
import { companionsAmong, isPicture, notedTimes } from '../../formats/companions.ts'
import { compareNaturally, listFiles } from '../../formats/list-files.ts'
import { readManifest, type ManifestRow, type NamedAsset } from '../../formats/manifest.ts'
import { splitRecords } from '../../formats/records.ts'
import { naming, onUserError, UserError } from '../../user-error.ts'
import type { Reading } from '../../vocabulary.ts'
import type { LogPart } from './log-parts.ts'

/** Files and folders, or else a manifest. */
export interface Sources {
  paths?: string[]
  manifest?: string
  /** The folder that they are named from, if not the current one. */
  base?: string
  /** Pictures among the files are photographs, and no measurements. */
  withoutPictures?: boolean
  reading: Reading
}

export interface Rejection {
  file: string
  reason: string
  /** Where only this line of a log was refused, or one cell of it, and the rest was stored. */
  line?: number | null
}

/** The files of one measurement, with what the manifest says of them. */
export type Planned = PlannedFile[]

/** A file may have been sorted by other means than a manifest. */
export interface PlannedFile extends ManifestRow {
  /** For this file alone. */
  reading?: Reading
  /** The sensors that its channels are, where they are named otherwise. */
  renames?: [channel: string, sensor: string][]
  /** Of a log: only these are read. */
  logParts?: LogPart[]
}

export type Plan = Awaited<ReturnType<typeof planMeasurements>>

export const UNSTATED = {
  asset: null,
  sensor: null,
  unit: null,
  time: null,
  isOnlyDated: false,
  rateHz: null,
  rpm: null,
  load: null,
  level: null,
  condition: null,
  group: null,
  capture: null,
  kinds: [],
}

/** `skipped` files only accompany the others, and are no failure. */
export async function planMeasurements({
  paths = [],
  manifest,
  base = '.',
  withoutPictures,
  reading,
  asset,
  isOnlyAsset,
}: Sources & NamedAsset) {
  const skipped: Rejection[] = []
  if (manifest) {
    const { rows, rejected, notes } = await naming(manifest, () =>
      readManifest(resolve(base, manifest), reading.dateOrder, { asset, isOnlyAsset }),
    )
    return { planned: splitRecords(intoMeasurements(rows), asset), rejected, skipped, notes }
  }
  const files = listFiles(paths, base)
  const [whySkipped, timeOf] = [companionsAmong(files), notedTimes(files)]
  const planned = files.flatMap((listed): Planned[] => {
    const reason =
      withoutPictures && isPicture(listed) ? 'Pictures were left out.' : whySkipped(listed)
    if (reason) skipped.push({ file: listed.file, reason })
    return reason ? [] : [[{ ...UNSTATED, ...listed, time: timeOf(listed) }]]
  })
  const rejected: Rejection[] = []
  return { planned: splitRecords(planned, asset), rejected, skipped, notes: [] as string[] }
}

export const intoMeasurements = (rows: PlannedFile[]): Planned[] => [
  ...Map.groupBy(rows, measurementOf).values(),
]

/** Rows of one asset that were recorded at the same moment have the same key. */
function measurementOf(row: ManifestRow): string | ManifestRow {
  const moment = row.capture ?? (row.isOnlyDated ? null : row.time)
  return moment === null ? row : `${moment} ${row.asset?.toLowerCase()}`
}

export const inNameOrder = (planned: Planned[]) =>
  planned.toSorted(([a], [b]) => compareNaturally(a.file, b.file))

export const fileNames = (planned: Planned) => planned.map(({ file }) => file).join(', ')

/** What the rows of one measurement agree on. */
export function agreed<Key extends keyof typeof UNSTATED>(planned: Planned, key: Key) {
  const values = new Set(planned.map((row) => row[key]).filter((value) => value !== null))
  if (values.size > 1) {
    throw new UserError(
      `Rows with the same time form one measurement, but these differ in ${key}: ${[...values].join(', ')}.`,
      'Correct the manifest.',
    )
  }
  return ([...values][0] ?? null) as ManifestRow[Key]
}

/** Runs `work` for one measurement. Bad input is added to `rejected`, and gives undefined. */
export function orReject<Result>(planned: Planned, rejected: Rejection[], work: () => Result) {
  return onUserError(work, (error): undefined => {
    rejected.push(...rejectionsOf(planned, error))
  })
}

export const rejectionsOf = (planned: Planned, { message }: UserError): Rejection[] =>
  planned.map(({ file }) => ({ file, reason: message }))
