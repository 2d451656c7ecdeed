import { moment } from '../../reports/wording.ts'
import { UserError } from '../../user-error.ts'
import type { Define } from '../definer.ts'
import { numberOption, withAsset } from '../options.ts'
import { isoTime, lines, textTable } from '../text.ts'

export function addPastImportCommands(define: Define): void {
  define<{ asset?: string }>({
    usage: 'imports',
    summary: 'list the past imports, newest first',
    configure: (command) => command.option('--asset <name>', 'only this machine’s'),
    async run({ api, assetId, options }) {
      const past = await api.imports.past({ assetId: options.asset ? await assetId() : undefined })
      const rows = past.map((one) => [
        one.id,
        moment(one.time),
        one.asset,
        one.measurements,
        one.source,
      ])
      const imports = past.map(({ id, time, asset, measurements, source }) => {
        return { id, time: isoTime(time), asset, measurements, source }
      })
      const header = ['Import', 'When', 'Asset', 'Measurements', 'From']
      return {
        json: { imports },
        text: past.length > 0 ? textTable(header, rows) : 'There are no imports.',
      }
    },
  })

  define<{ asset: string; import?: number; yes?: boolean }>({
    usage: 'undo-import',
    summary: 'say what undoing an import would remove, and with --yes remove it',
    configure: (command) =>
      withAsset(command)
        .addOption(numberOption('--import <n>', 'its number in "imports"; the latest by default'))
        .option('--yes', 'do it'),
    async run({ api, assetId, options }) {
      const past = await api.imports.past({ assetId: await assetId() })
      const chosen = past.find(({ id }) => id === (options.import ?? id))
      if (!chosen) {
        const which = options.import === undefined ? 'to undo' : options.import
        throw new UserError(
          `"${options.asset}" has no import ${which}.`,
          'List them with "imports".',
        )
      }
      const undone = Boolean(options.yes)
      const effects = await api.imports[undone ? 'undo' : 'describeUndo']({ importId: chosen.id })
      return {
        json: { undone, ...effects },
        text: lines(
          `Undoing import ${chosen.id}, from ${chosen.source}:`,
          ...effects.sentences.map((sentence) => `  ${sentence}`),
          undone ? 'Done.' : 'Nothing has been changed. Add --yes to do it.',
        ),
      }
    },
  })
}
