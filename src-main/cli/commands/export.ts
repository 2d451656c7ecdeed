import { extname } from 'node:path'
import type { Api } from '../../api/contract.ts'
import { UserError } from '../../user-error.ts'
import { TARGETS, type Target } from '../../vocabulary.ts'
import type { Define, Output } from '../definer.ts'
import { choiceOption, numberOption, parseRange, withAsset } from '../options.ts'
import { checkReplaceable, save } from '../save.ts'
import { lines, simulatedNote } from '../text.ts'

interface ExportOptions {
  out: string
  waveforms?: 'wav' | 'csv'
  range?: string
  target?: Target
  model?: number
}

export function addExportCommands(define: Define): void {
  define<ExportOptions>({
    usage: 'export',
    summary: 'write a table of the measurements, their waveforms, or a model',
    configure: (command) =>
      withAsset(command)
        .requiredOption(
          '--out <path>',
          'FILE.csv or FILE.xlsx for the table, FILE.onnx for a model',
        )
        .addOption(
          choiceOption('--waveforms <format>', 'write these to the folder --out', ['wav', 'csv']),
        )
        .option('--range <range>', 'only these measurements’ waveforms, such as 120-135')
        .addOption(choiceOption('--target <name>', 'which of the models in use', TARGETS))
        .addOption(numberOption('--model <n>', 'a model of the past runs instead')),
    async run({ api, assetId, options }) {
      const write = writerFor(options)
      return write(api, await assetId(), options)
    },
  })
}

function writerFor({ out, waveforms, range, target, model }: ExportOptions) {
  const extension = extname(out).toLowerCase()
  if (!waveforms && (range || extension === '.wav')) {
    throw new UserError(
      'Waveforms go to a folder, a file for each measurement.',
      'Give --waveforms wav or --waveforms csv, and the folder as --out.',
    )
  }
  if ((target || model) && (waveforms || extension !== '.onnx')) {
    throw new UserError('--target and --model choose a model.', 'Give a FILE.onnx as --out.')
  }
  return waveforms ? writeWaveforms : extension === '.onnx' ? writeModel : writeTable
}

async function writeTable(api: Api, assetId: number, { out }: ExportOptions): Promise<Output> {
  const table = await api.downloads[/\.xlsx$/i.test(out) ? 'xlsx' : 'csv']({ assetId })
  if ('csv' in table) await save(out, Buffer.from(table.csv), 'Millwright table')
  else await save(out, Buffer.from(table.xlsx, 'base64'), 'Millwright workbook')
  return { json: { file: out, rows: table.rows }, text: `Wrote ${table.rows} rows to ${out}.` }
}

async function writeWaveforms(api: Api, assetId: number, options: ExportOptions): Promise<Output> {
  const range = options.range ? parseRange(options.range) : undefined
  const json = await api.downloads.waveforms({
    assetId,
    format: options.waveforms!,
    folder: options.out,
    range,
  })
  const text = `Wrote ${json.measurements} measurements and their manifest to ${json.folder}.`
  return { json, text: lines(text, simulatedNote(json.simulated)) }
}

async function writeModel(api: Api, assetId: number, options: ExportOptions): Promise<Output> {
  const { out, target, model: modelId } = options
  const { model, onnx, description } = await api.downloads.model({ assetId, target, modelId })
  const beside = out.replace(/onnx$/i, 'json')
  await checkReplaceable(beside, Buffer.from(description), 'Millwright model’s description')
  await save(out, Buffer.from(onnx, 'base64'), 'Millwright model')
  await save(beside, Buffer.from(description), 'Millwright model’s description')
  return {
    json: { file: out, description: beside, model },
    text: `Wrote model ${model} to ${out}, and the description of its inputs to ${beside}.`,
  }
}
