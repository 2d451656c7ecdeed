import { percent } from '../../reports/wording.ts'
import type { Define } from '../definer.ts'
import { readingFrom, withAsset, withReading, type ReadingOptions } from '../options.ts'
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
      const { results, rejected, notes } =
        paths.length > 0 || manifest
          ? await api.assessments.files({
              assetId,
              paths,
              manifest,
              reading: await readingFrom(options),
            })
          : { results: await api.assessments.stored({ assetId }), rejected: [], notes: [] }
      const rows = results.map(({ file, level, condition, confidence, action, notes }) => [
        ...[file, levelName(level), condition, confidence === null ? null : percent(confidence)],
        [action, ...notes].filter(Boolean).join(' '),
      ])
      const timed = results.map((result) => ({ ...result, time: isoTime(result.time) }))
      return {
        json: { simulated, results: timed, rejected, notes },
        text: lines(
          textTable(['File', 'Level', 'Condition', 'Confidence', 'Action'], rows),
          ...notes,
          simulatedNote(simulated),
        ),
        rejected,
      }
    },
  })
}
