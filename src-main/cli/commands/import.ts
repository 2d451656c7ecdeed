import type { Define } from '../definer.ts'
import {
  numberOption,
  readingFrom,
  withAsset,
  withReading,
  type ReadingOptions,
} from '../options.ts'
import { settingsFrom, withSettings, type SettingsOptions } from '../settings-options.ts'
import { isoTime, lines, textTable } from '../text.ts'

export function addImportCommands(define: Define): void {
  define<ReadingOptions>({
    usage: 'inspect <file>',
    summary: 'list the channels of a file',
    configure: withReading,
    async run({ api, args: [path], options }) {
      const found = await api.imports.inspect({ path, reading: await readingFrom(options) })
      const rows = found.channels.map((channel) => [
        ...[channel.source, channel.name, channel.unit ?? channel.statedUnit, channel.rate],
        ...[channel.samples, channel.min, channel.max, channel.mean],
      ])
      const header = ['Source', 'Name', 'Unit', 'Rate (Hz)', 'Samples', 'Min', 'Max', 'Mean']
      return {
        json: { ...found, time: isoTime(found.time) },
        text: lines(`${path}: ${found.format}`, textTable(header, rows)),
      }
    },
  })

  define<
    ReadingOptions & SettingsOptions & { asset: string; manifest?: string; interval?: number }
  >({
    usage: 'import [paths...]',
    summary: 'store files, folders or a manifest as an asset’s measurements',
    configure: (command) =>
      withSettings(withReading(withAsset(command)))
        .option('--manifest <csv>', 'a table of files with their times and labels')
        .addOption(numberOption('--interval <seconds>', 'space the files this far apart, by name')),
    async run({ api, args: paths, options }) {
      const summary = await api.imports.run({
        asset: options.asset,
        paths,
        manifest: options.manifest,
        reading: await readingFrom(options),
        intervalSeconds: options.interval,
        settings: settingsFrom(options),
      })
      const { imported, duplicates, rejected } = summary
      const text = `Imported ${imported}; already stored ${duplicates}; rejected ${rejected.length}.`
      return { json: summary, text, rejected }
    },
  })

  define<{ asset: string; count: number; seed?: number }>({
    usage: 'simulate',
    summary: 'fill a new asset with one life of the simulated gearbox',
    configure: (command) =>
      withAsset(command)
        .addOption(numberOption('--count <n>', 'measurements, 0.5 MB each').makeOptionMandatory())
        .addOption(numberOption('--seed <n>', 'another seed gives another life')),
    async run({ api, options: { asset, count, seed } }) {
      const json = await api.imports.simulate({ asset, count, seed })
      return { json, text: `Stored ${json.measurements} simulated measurements in "${asset}".` }
    },
  })
}
