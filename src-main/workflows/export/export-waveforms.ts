import { existsSync, mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeCsv } from '../../formats/write-csv.ts'
import { writeWav } from '../../formats/write-wav.ts'
import { getAsset } from '../../history/assets.ts'
import { keptWaveformIds } from '../../history/kept-waveforms.ts'
import { currentLabels, NO_LABELS } from '../../history/labels.ts'
import { listMeasurements, loadWaveform } from '../../history/measurements.ts'
import { partialFolder, removeAbandoned } from '../../history/partial.ts'
import { toCsv } from '../../reports/csv.ts'
import { UserError } from '../../user-error.ts'
import type { TaskContext } from '../jobs/job.ts'

const WRITERS = { wav: writeWav, csv: writeCsv }

export interface WaveformExport {
  assetId: number
  format: keyof typeof WRITERS
  /** It must be new or empty, unless `inside` asks for a new folder within it. */
  folder: string
  inside?: boolean
  /** The first and the last, counting from 1 in time order. */
  range?: [number, number]
}

/** A file for each measurement and rate, and a manifest with which they import back the same. */
export function exportWaveforms({ workspace, progress }: TaskContext, request: WaveformExport) {
  const { assetId, format, range: [first, last] = [1, Infinity] } = request
  const asset = getAsset(workspace, assetId)
  const labels = currentLabels(workspace, assetId)
  const all = listMeasurements(workspace, assetId)
  const chosen = all
    .map((measurement, at) => ({ ...measurement, number: at + 1 }))
    .slice(first - 1, last)
    .filter(({ id }) => keptWaveformIds(workspace, id).length > 0)
  if (chosen.length === 0) {
    throw new UserError(
      `"${asset.name}" has no waveforms${request.range ? ` from measurement ${first} to ${last}` : ''}.`,
      all.length > 0 && request.range
        ? `Choose among its ${all.length} measurements.`
        : 'Import or record some first.',
    )
  }
  const name = `${asset.name} ${format.toUpperCase()}`
  const folder = request.inside ? unusedFolder(request.folder, name) : emptyFolder(request.folder)
  using partial = partialFolder(request.inside ? request.folder : folder)

  const rows = chosen.flatMap(({ id, number, time, rpm, load, group }, at) => {
    progress({ stage: 'Saving waveforms', share: at / chosen.length })
    const waveforms = keptWaveformIds(workspace, id).map((one) => loadWaveform(workspace, one))
    const alike = Map.groupBy(waveforms, ({ rateHz, samples }) => `${rateHz} ${samples.length}`)
    const { level, levelOrigin, condition } = labels.get(id) ?? NO_LABELS
    const stem = `${asset.simulated ? 'simulated-' : ''}${String(number).padStart(5, '0')}`
    return [...alike.values()].map((together, part) => {
      const file = `${stem}${part > 0 ? `-${part + 1}` : ''}.${format}`
      writeFileSync(join(partial.path, file), WRITERS[format](together))
      return {
        ...{ file, time: time === null ? null : new Date(time), rpm, load },
        // Imported again, a level from clustering would pass for one that someone had checked.
        level: levelOrigin === 'engineer' || levelOrigin === 'import' ? level : null,
        ...{ condition, group },
        'millwright measurement': number,
        'millwright kinds': together.map(({ kind }) => kind).join(' '),
      }
    })
  })
  writeFileSync(join(partial.path, 'manifest.csv'), toCsv(rows))
  mkdirSync(folder, { recursive: true })
  for (const file of readdirSync(partial.path))
    renameSync(join(partial.path, file), join(folder, file))
  return { folder, measurements: chosen.length, files: rows.length, simulated: asset.simulated }
}

function emptyFolder(folder: string): string {
  removeAbandoned(folder)
  if (!existsSync(folder) || readdirSync(folder).length === 0) return folder
  throw new UserError(`${folder} is not empty, so it is left as it is.`, 'Name a new folder.')
}

function unusedFolder(parent: string, wanted: string): string {
  const name = wanted.replace(/[<>:"/\\|?*]+/g, '_')
  for (let copy = 1; ; copy++) {
    const folder = join(parent, copy > 1 ? `${name} (${copy})` : name)
    if (!existsSync(folder)) return folder
  }
}
