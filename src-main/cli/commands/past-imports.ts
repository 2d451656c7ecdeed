import type { Command } from 'commander'
import type { Api } from '../../api/contract.ts'
import { parseNumber } from '../../formats/number.ts'
import { checkUnit } from '../../formats/units.ts'
import { moment, spanText, unitName } from '../../reports/wording.ts'
import { naming, UserError } from '../../user-error.ts'
import type { Define, Invocation } from '../definer.ts'
import { numberOption, repeated, timeOption, withAsset } from '../options.ts'
import { isoTime, lines, textTable } from '../text.ts'

interface ImportChoice {
  asset: string
  import?: number
  yes?: boolean
}

interface CorrectionOptions extends ImportChoice {
  file?: string
  sensor?: string[]
  unit?: string[]
  rate?: string[]
  rpm?: number | false
  start?: number
  interval?: number
  swapDayMonth?: boolean
}

export function addPastImportCommands(define: Define): void {
  define<{ asset?: string; clearRejected?: boolean }>({
    usage: 'imports',
    summary: 'list the past imports, newest first',
    configure: (command) =>
      command
        .option('--asset <name>', 'only this machine’s')
        .option('--clear-rejected', 'empty the list of rejected files'),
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
      if (options.clearRejected) await api.imports.clearRejected()
      const rejected = await api.imports.rejected()
      return {
        json: { imports, rejected: rejected.map((one) => ({ ...one, time: isoTime(one.time) })) },
        text: lines(
          past.length > 0 ? textTable(header, rows) : 'There are no imports.',
          rejected.length > 0 && 'Rejected in this workspace, and not stored since:',
          ...rejected.map(({ file, reason }) => `  ${file}: ${reason}`),
        ),
      }
    },
  })

  define<ImportChoice & { whole?: boolean }>({
    usage: 'undo-import',
    summary: 'say what undoing an import would remove, and with --yes remove it',
    configure: (command) =>
      withImport(command.option('--asset <name>', 'the machine; not needed with --whole')).option(
        '--whole',
        'for every asset that the same folder or manifest went into',
      ),
    async run(invocation) {
      const { api, options } = invocation
      if (!options.asset && !options.whole) {
        throw new UserError('Nothing says whose import to undo.', 'Give --asset NAME, or --whole.')
      }
      const chosen = await chosenImport(invocation)
      const undone = Boolean(options.yes)
      const effects = await api.imports[undone ? 'undo' : 'describeUndo']({
        importId: chosen.id,
        isWhole: options.whole,
      })
      return {
        json: { undone, ...effects },
        text: effectsText(`Undoing import ${chosen.id}, from ${chosen.source}:`, effects, undone),
      }
    },
  })

  define<CorrectionOptions>({
    usage: 'correct-import',
    summary: 'show what an import stated, and with --yes put it right, keeping the labels',
    configure: (command) =>
      withImport(withAsset(command))
        .option('--file <name>', 'only the readings from this file')
        .option('--sensor <OLD=NEW>', 'the sensor that they are really of', repeated)
        .option('--unit <[SENSOR=]UNIT>', 'what their numbers are really in', repeated)
        .option('--rate <[SENSOR=]HZ>', 'their real sample rate', repeated)
        .addOption(numberOption('--rpm <n>', 'their real shaft speed'))
        .option('--no-rpm', 'they take the asset’s speed')
        .addOption(timeOption('--start <time>', 'when the first really began'))
        .addOption(numberOption('--interval <seconds>', 'how far apart the files really are'))
        .option('--swap-day-month', 'their dates were read the wrong way round'),
    async run(invocation) {
      const { api, options } = invocation
      const { id: importId, source } = await chosenImport(invocation)
      const [scope, wanted] = [{ importId, file: options.file }, correctionFrom(options)]
      if (Object.values(wanted).every((value) => value === undefined)) {
        const stated = await api.imports.describe(scope)
        const [firstTime, lastTime] = [stated.firstTime, stated.lastTime].map(isoTime)
        return {
          json: { corrected: false, importId, ...stated, firstTime, lastTime },
          text: lines(`Import ${importId}, from ${source}:`, statedText(stated)),
        }
      }
      const corrected = Boolean(options.yes)
      const effects = await api.imports[corrected ? 'correct' : 'describeCorrection']({
        ...scope,
        ...wanted,
      })
      return {
        json: { corrected, importId, ...effects },
        text: effectsText(`Correcting import ${importId}, from ${source}:`, effects, corrected),
      }
    },
  })
}

const withImport = (command: Command) =>
  command
    .addOption(numberOption('--import <n>', 'its number in "imports"; the latest by default'))
    .option('--yes', 'do it')

async function chosenImport({ api, assetId, options }: Invocation<ImportChoice>) {
  const past = await api.imports.past({ assetId: options.asset ? await assetId() : undefined })
  const chosen = past.find(({ id }) => id === (options.import ?? id))
  if (chosen) return chosen
  throw new UserError(
    `${options.asset ? `"${options.asset}" has` : 'There is'} no import${options.import === undefined ? '' : ` ${options.import}`}.`,
    'List them with "imports".',
  )
}

const effectsText = (title: string, { sentences }: { sentences: string[] }, isDone: boolean) =>
  lines(
    title,
    ...sentences.map((sentence) => `  ${sentence}`),
    isDone ? 'Done.' : 'Nothing has been changed. Add --yes to do it.',
  )

function correctionFrom(options: CorrectionOptions) {
  /** Each is VALUE or SENSOR=VALUE. */
  const each = (flag: 'sensor' | 'unit' | 'rate', read: (value: string) => object) =>
    (options[flag] ?? []).map((text) => {
      const [, sensor, value] = /^(?:(.+)=)?(.*)$/s.exec(text)!
      if (flag === 'sensor' && !sensor) {
        throw new UserError(
          `--sensor "${text}" does not say what it was called.`,
          'Write it like fan=pump.',
        )
      }
      return { sensor, ...naming(`--${flag}`, () => read(value)) }
    })
  const channels = [
    ...each('sensor', (name) => ({ name })),
    ...each('unit', (text) => ({ unit: checkUnit(text) })),
    ...each('rate', (text) => ({ rateHz: parseNumber(text) })),
  ]
  return {
    channels: channels.length > 0 ? channels : undefined,
    rpm: options.rpm === false ? null : options.rpm,
    startTime: options.start,
    intervalSeconds: options.interval,
    swapsDayAndMonth: options.swapDayMonth,
  }
}

function statedText(stated: Omit<Awaited<ReturnType<Api['imports']['describe']>>, 'files'>) {
  const { channels, speeds, firstTime, lastTime, isSpaced } = stated
  return lines(
    textTable(
      ['Sensor', 'Unit', 'Rate (Hz)'],
      channels.map(({ sensor, unit, ratesHz }) => [
        sensor,
        unit && unitName(unit),
        ratesHz.length > 0 ? spanText(ratesHz) : null,
      ]),
    ),
    `Speed: ${speeds.length > 0 ? `${spanText(speeds)} rpm` : 'the asset’s'}`,
    `Time: ${firstTime === null ? 'undated' : `${moment(firstTime)} to ${moment(lastTime!)}`}${isSpaced ? ' (spaced, with a made-up date)' : ''}`,
  )
}
