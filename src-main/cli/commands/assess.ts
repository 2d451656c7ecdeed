import type { Api } from '../../api/contract.ts'
import { percent } from '../../reports/wording.ts'
import type { Define, Output } from '../definer.ts'
import { readingFrom, withAsset, withReading, type ReadingOptions } from '../options.ts'
import { save } from '../save.ts'
import { isoTime, levelName, lines, simulatedNote, textTable } from '../text.ts'

export function addAssessCommands(define: Define): void {
  define<ReadingOptions & { asset: string; manifest?: string }>({
    usage: 'assess [paths...]',
    summary: 'assess files without storing them, or with none the stored measurements',
    configure: (command) =>
      withReading(withAsset(command)).option('--manifest <csv>', 'a table of files'),
    async run({ api, args: paths, options }) {
      const { id: assetId, simulated } = await api.assets.find({ name: options.asset })
      const { manifest } = options
      const { results, rejected } =
        paths.length > 0 || manifest
          ? await api.assessments.files({
              assetId,
              paths,
              manifest,
              reading: await readingFrom(options),
            })
          : { results: await api.assessments.stored({ assetId }), rejected: [] }
      const rows = results.map(({ file, level, condition, confidence, action, notes }) => [
        ...[file, levelName(level), condition, confidence === null ? null : percent(confidence)],
        [action, ...notes].filter(Boolean).join(' '),
      ])
      const timed = results.map((result) => ({ ...result, time: isoTime(result.time) }))
      return {
        json: { simulated, results: timed, rejected },
        text: lines(
          textTable(['File', 'Level', 'Condition', 'Confidence', 'Action'], rows),
          simulatedNote(simulated),
        ),
        rejected,
      }
    },
  })

  define<{ out: string }>({
    usage: 'report',
    summary: 'write the asset’s health report',
    configure: (command) => withAsset(command).requiredOption('--out <file.pdf>', 'where to'),
    run: async ({ api, assetId, options }) => writeReport(api, await assetId(), options.out),
  })

  define<{ out: string }>({
    usage: 'export',
    summary: 'write a table with a row for each measurement',
    configure: (command) => withAsset(command).requiredOption('--out <file.csv>', 'where to'),
    async run({ api, assetId, options: { out } }) {
      const { rows, csv } = await api.reports.csv({ assetId: await assetId() })
      await save(out, Buffer.from(csv), 'Millwright table')
      return { json: { file: out, rows }, text: `Wrote ${rows} rows to ${out}.` }
    },
  })
}

export async function writeReport(api: Api, assetId: number, file: string): Promise<Output> {
  const { pdf, level, action } = await api.reports.pdf({ assetId })
  await save(file, Buffer.from(pdf, 'base64'), 'PDF')
  const verdict = level === null ? 'No level yet.' : `${levelName(level)}. ${action}`
  return { json: { file, level, action }, text: lines(verdict, `Wrote ${file}.`) }
}
