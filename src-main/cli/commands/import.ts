import type { Api } from '../../api/contract.ts'
import { counted } from '../../reports/wording.ts'
import { PAIRING_SECONDS, UNDER_A_THOUSAND } from '../../vocabulary.ts'
import type { Define } from '../definer.ts'
import {
  numberOption,
  readingFrom,
  timeOption,
  withAsset,
  withReading,
  type ReadingOptions,
} from '../options.ts'
import { settingsFrom, withSettings, type SettingsOptions } from '../settings-options.ts'
import { isoTime, lines, textTable } from '../text.ts'
import { addPastImportCommands } from './past-imports.ts'

interface ImportOptions extends ReadingOptions, SettingsOptions {
  asset?: string
  manifest?: string
  interval?: number
  split?: number
  pairWithin?: number
  start?: number
  correct?: boolean
  pictures: boolean
}

export function addImportCommands(define: Define): void {
  define<ReadingOptions>({
    usage: 'inspect <file>',
    summary: 'list the channels of a file, or describe its thermal frame',
    configure: withReading,
    async run({ api, args: [path], options }) {
      const found = await api.imports.inspect({ path, reading: await readingFrom(options) })
      const { log } = found
      return {
        json: {
          ...found,
          time: isoTime(found.time),
          log: log && {
            ...log,
            firstTime: isoTime(log.firstTime),
            lastTime: isoTime(log.lastTime),
          },
        },
        text: lines(
          `${path}: ${found.format}`,
          log && logText(log),
          found.spectrum && spectrumText(found.spectrum),
          found.frame ? frameText(found) : channelTable(found),
          found.whyUndated && `It counts as undated. ${found.whyUndated}`,
          ...(found.notes ?? []),
          found.warning && `It cannot be imported. ${found.warning}`,
        ),
      }
    },
  })

  define<ImportOptions>({
    usage: 'import [paths...]',
    summary: 'store recordings, logs and spectra from files, folders or a manifest',
    configure: (command) =>
      withSettings(
        withReading(
          command.option('--asset <name>', 'the machine, unless the manifest or the log names it'),
        ),
      )
        .option('--manifest <csv>', 'a table of files with their assets, sensors, times and labels')
        .addOption(numberOption('--interval <seconds>', 'space the files this far apart, by name'))
        .addOption(
          numberOption(
            '--split <seconds>',
            'cut each recording into measurements this long',
            UNDER_A_THOUSAND,
          ),
        )
        .addOption(
          numberOption(
            '--pair-within <seconds>',
            `join frames and waveforms this near in time (default: ${PAIRING_SECONDS})`,
          ),
        )
        .addOption(timeOption('--start <time>', 'when the first file began'))
        .option('--correct', 'make files that are already stored agree with what is given now')
        .option('--no-pictures', 'skip the pictures among the files'),
    ifAbsent: () => 'create',
    async run({ api, args: paths, options }) {
      const summary = await api.imports.run({
        asset: options.asset,
        paths,
        manifest: options.manifest,
        reading: {
          ...(await readingFrom(options)),
          splitSeconds: options.split,
          pairWithinSeconds: options.pairWithin,
        },
        startTime: options.start,
        corrects: options.correct,
        withoutPictures: !options.pictures,
        intervalSeconds: options.interval,
        settings: settingsFrom(options),
      })
      const { imported, duplicates, rejected, skipped, notes } = summary
      const into = summary.assetIds.length > 1 ? ` into ${summary.assetIds.length} assets` : ''
      const text = lines(
        `Imported ${imported}${into}; already stored ${duplicates}; ${options.correct ? `corrected ${summary.corrected}; ` : ''}rejected ${rejected.length}.`,
        ...[...Map.groupBy(skipped, ({ reason }) => reason)].map(
          ([reason, files]) =>
            `Skipped ${files.length > 1 ? `${files.length} files` : files[0].file}: ${reason}`,
        ),
        ...notes,
      )
      return { json: summary, text, rejected }
    },
  })

  addPastImportCommands(define)

  define<{ asset: string; count: number; seed?: number }>({
    usage: 'simulate',
    summary: 'fill a new asset with one life of the simulated gearbox',
    configure: (command) =>
      withAsset(command)
        .addOption(numberOption('--count <n>', 'measurements, 0.5 MB each').makeOptionMandatory())
        .addOption(numberOption('--seed <n>', 'another seed gives another life')),
    ifAbsent: () => 'create',
    async run({ api, options: { asset, count, seed } }) {
      const json = await api.imports.simulate({ asset, count, seed })
      return { json, text: `Stored ${json.measurements} simulated measurements in "${asset}".` }
    },
  })
}

type Inspection = Awaited<ReturnType<Api['imports']['inspect']>>

function channelTable({ channels, log, spectrum }: Inspection): string {
  const isTable = log ?? spectrum
  const middle = isTable ? ['Scaling', 'Values'] : ['Rate (Hz)', 'Samples']
  const rows = channels.map(({ source, name, unit, statedUnit, scaling, rate, ...tally }) => [
    source,
    name,
    unit ?? statedUnit,
    isTable ? (scaling ?? null) : rate,
    tally.samples,
    ...[tally.min, tally.max, tally.mean].map((value) => (tally.samples > 0 ? value : null)),
  ])
  return textTable(['Source', 'Name', 'Unit', ...middle, 'Min', 'Max', 'Mean'], rows)
}

function logText({ rows, firstTime, lastTime, assets, sensors }: NonNullable<Inspection['log']>) {
  const span = firstTime === null ? '' : `, from ${isoTime(firstTime)} to ${isoTime(lastTime)}`
  const named = [
    assets.length > 0 && counted(assets.length, 'asset'),
    sensors.length > 0 && counted(sensors.length, 'sensor name'),
  ].filter(Boolean)
  const whose = named.length > 0 ? ` They have ${named.join(' and ')}.` : ''
  return `A log of overall values: ${counted(rows, 'row')}${span}.${whose}`
}

function spectrumText({
  lines,
  firstHz,
  lastHz,
  statedWindow,
}: NonNullable<Inspection['spectrum']>) {
  return `A spectrum: ${counted(lines, 'line')} from ${firstHz} to ${lastHz} Hz. Window: ${statedWindow ?? 'not stated'}.`
}

function frameText({ frame, frames }: Inspection): string {
  const { width, height, minC, maxC, meanC } = frame!
  const size = `${frames > 1 ? `${frames} frames. The first has ` : ''}${width} × ${height} pixels`
  if (meanC === null) return `${size}, with no temperatures.`
  return `${size}, from ${minC!.toFixed(2)} to ${maxC!.toFixed(2)} °C, with a mean of ${meanC.toFixed(2)} °C.`
}
