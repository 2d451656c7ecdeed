import { readFileSync } from 'node:fs'
import Papa from 'papaparse'
import { readWaveforms } from '../../src-main/formats/reading.ts'
import { publicData } from './public-data.ts'
import { scratchFolder } from './scratch.ts'
import { wavBytes, writeFile } from './write-files.ts'

export function manifestOf(set) {
  const text = readFileSync(publicData(set, 'manifest.csv'), 'utf8')
  return Papa.parse(text, { header: true, dynamicTyping: true, skipEmptyLines: true }).data
}

/** The rows of a public set's manifest, each with its file's `channels` as `samples`. */
export async function readRecords(set, channels) {
  const records = []
  for (const row of manifestOf(set)) {
    const reading = { rateHz: row.rate, channels }
    const { waveforms } = await readWaveforms(publicData(set, row.file), reading)
    records.push({ ...row, samples: waveforms.map(({ samples }) => samples) })
  }
  return records
}

/** The stretch of a record between two sample numbers. */
export const stretch = (record, start, end) => ({
  ...record,
  samples: record.samples.map((channel) => channel.subarray(start, end)),
})

export function windowsOf(record, length, hop = length, most = Infinity) {
  const count = Math.min(most, 1 + Math.floor((record.samples[0].length - length) / hop))
  return Array.from({ length: count }, (_, at) => stretch(record, at * hop, at * hop + length))
}

/** Writes each record as a WAV file, and gives what importing or assessing them needs. */
export function asFiles(records, channels) {
  const folder = scratchFolder()
  const rows = records.map(({ samples, rate, rpm, condition, group = '' }, at) => {
    writeFile(`${at}.wav`, wavBytes(samples, { rateHz: rate, bits: 32, float: true }), folder)
    return { file: `${at}.wav`, rpm, condition, group }
  })
  return {
    manifest: writeFile('manifest.csv', Papa.unparse(rows), folder),
    reading: { channels: channels.map((channel, at) => ({ ...channel, source: `${at + 1}` })) },
  }
}

/** Imports the records as a new asset. `answer` gives the active model's results for other records. */
export async function assetOf({ api }, records, channels, settings = {}) {
  const asset = crypto.randomUUID()
  const { assetId, rejected } = await api.imports.run({
    asset,
    settings,
    ...asFiles(records, channels),
  })
  if (rejected.length > 0) throw new Error(rejected[0].reason)
  const train = (options = {}) => api.training.train({ assetId, target: 'condition', ...options })
  const answer = async (tested) =>
    (await api.assessments.files({ assetId, ...asFiles(tested, channels) })).results

  /** A record that gets no answer counts as wrong. */
  async function percentRight(tested) {
    const results = await answer(tested)
    const right = tested.filter(({ condition }, at) => results[at]?.condition === condition)
    return (100 * right.length) / tested.length
  }
  return { assetId, train, answer, percentRight }
}
