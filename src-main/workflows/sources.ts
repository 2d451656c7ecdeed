import { resolve } from 'node:path'
import { compareNaturally, listFiles } from '../formats/list-files.ts'
import { readManifest, type ManifestRow } from '../formats/manifest.ts'
import { readWaveforms, type FileContent } from '../formats/reading.ts'
import { naming, onUserError, UserError } from '../user-error.ts'
import type { Capture, Reading } from '../vocabulary.ts'

/** Files and folders, or else a manifest. */
export interface Sources {
  paths?: string[]
  manifest?: string
  /** The folder that they are named from, if not the current one. */
  base?: string
  reading: Reading
}

export interface Rejection {
  file: string
  reason: string
}

/** The files of one measurement, with what the manifest says of them. */
export type Planned = ManifestRow[]

const UNSTATED = {
  time: null,
  rateHz: null,
  rpm: null,
  load: null,
  level: null,
  condition: null,
  group: null,
}

export async function planMeasurements({ paths = [], manifest, base = '.' }: Sources) {
  if (!manifest) {
    const planned = listFiles(paths, base).map((file): Planned => [{ ...UNSTATED, ...file }])
    return { planned, rejected: [] as Rejection[] }
  }
  const { rows, rejected } = await naming(manifest, async () =>
    readManifest(resolve(base, manifest)),
  )
  const planned: Planned[] = [...Map.groupBy(rows, (row) => row.time ?? row).values()]
  return { planned, rejected }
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

/** Reads each planned measurement of `sources` in turn. */
export function captureReader({ reading, manifest }: Sources) {
  let first: { file: string; columns: number } | undefined

  // A folder may hold other logs too, in which the same column number means something else.
  function checkWidth(file: string, columns: number) {
    first ??= { file, columns }
    if (columns === first.columns) return
    throw new UserError(
      `It has no header and ${columns} columns, where ${first.file} has ${first.columns}, so it may hold something else.`,
      'If it is a recording of the same kind, import it on its own.',
    )
  }

  return async (planned: Planned): Promise<Capture> => {
    const shared = planned.length > 1
    const files = []
    for (const { file, path, rateHz } of planned) {
      const read = () =>
        readWaveforms(path, { ...reading, rateHz: rateHz ?? reading.rateHz }, { shared })
      const content = await (shared ? naming(file, read) : read())
      if (!manifest && content.unnamedColumns) checkWidth(file, content.unnamedColumns)
      files.push(content)
    }
    return joinFiles(planned, files)
  }
}

function joinFiles(planned: Planned, files: FileContent[]): Capture {
  return {
    time: agreed(planned, 'time') ?? files[0].time,
    rpm: agreed(planned, 'rpm') ?? files.find(({ rpm }) => rpm !== null)?.rpm ?? null,
    load: agreed(planned, 'load'),
    waveforms: files.flatMap(({ waveforms }) => waveforms),
    frames: [],
  }
}

/** Runs `work` for one measurement. Bad input is added to `rejected`, and gives undefined. */
export function orReject<Result>(planned: Planned, rejected: Rejection[], work: () => Result) {
  return onUserError(work, ({ message }): undefined => {
    rejected.push(...planned.map(({ file }) => ({ file, reason: message })))
  })
}
