import { extname, resolve } from 'node:path'
import type { Command } from 'commander'
import type { Api } from '../../api/contract.ts'
import { counted } from '../../reports/wording.ts'
import { UserError } from '../../user-error.ts'
import { CLEARING_CELL, revisionText } from '../../vocabulary.ts'
import type { RevisionOutcome } from '../../workflows/register/revision.ts'
import type { Define, Output } from '../definer.ts'
import { repeated } from '../options.ts'
import { save } from '../save.ts'
import { lines, simulatedNote, textTable } from '../text.ts'

interface Choice {
  asset?: string[]
  inArea?: string[]
  inTwins?: string[]
  dryRun?: boolean
}

const withDryRun = (command: Command) =>
  command.option('--dry-run', 'show what would change, and store nothing')

const withChoice = (command: Command) =>
  withDryRun(command)
    .option('--asset <name>', 'an asset to change (repeat for more)', repeated)
    .option('--in-area <area>', 'or all of an area', repeated)
    .option('--in-twins <group>', 'or all of a group of twins', repeated)

export function addRegisterCommands(define: Define): void {
  define<{ dryRun?: boolean; rename?: boolean; out?: string; example?: boolean }>({
    usage: 'register [file]',
    summary: 'create and update assets from a table in CSV or xlsx, or list or export them',
    configure: (command) =>
      withDryRun(command)
        .option('--rename', 'a row with a known tag and a new name renames that asset')
        .option('--out <file>', 'export the register, as .csv or .xlsx')
        .option('--example', 'with --out: write an example to fill in instead'),
    ifAbsent: ({ dryRun }, [file]) => (file ? (dryRun ? 'empty' : 'create') : 'refuse'),
    async run({ api, args: [file], options: { dryRun, rename: renames, out, example } }) {
      if (file && out) {
        throw new UserError('It either imports a file or exports one.', 'Give FILE or --out.')
      }
      if (file) {
        const outcome = await api.register.import({ path: resolve(file), dryRun, renames })
        // Its job opened the workspace, so the command would not know what there is to grade.
        if (outcome.stored) await api.assets.overview()
        return revisionOutput(outcome)
      }
      if (dryRun || renames) throw new UserError('There is no file to import.', 'Name it.')
      if (out) return exportTo(api, out, example)
      if (example) throw new UserError('--example needs a file to write.', 'Name it with --out.')
      return listing(api)
    },
  })

  define<Choice & { set: string[] }>({
    usage: 'edit-assets',
    summary: 'give many assets the same values',
    configure: (command) =>
      withChoice(command).requiredOption(
        '--set <COLUMN=VALUE>',
        'a column of the register, such as rpm=1480; an empty value clears it (repeat for more)',
        repeated,
      ),
    async run({ api, options }) {
      const values = Object.fromEntries(options.set.map(parseSetting))
      const assetIds = await chosen(api, options)
      return revisionOutput(await api.register.edit({ assetIds, values, dryRun: options.dryRun }))
    },
  })

  define<Choice & { from: string; twins?: string }>({
    usage: 'copy-set-up',
    summary: 'copy an asset’s set-up and limits to others, and make them its twins',
    configure: (command) =>
      withChoice(command.requiredOption('--from <name>', 'the asset to copy')).option(
        '--twins <group>',
        'their group’s name; by default its group’s, or its own',
      ),
    async run({ api, options }) {
      const { from, twins, dryRun } = options
      const { id: sourceId } = await api.assets.find({ name: from })
      const assetIds = await chosen(api, options)
      return revisionOutput(await api.register.copy({ sourceId, assetIds, twins, dryRun }))
    },
  })
}

async function exportTo(api: Api, path: string, example?: boolean): Promise<Output> {
  const format = extname(path).slice(1).toLowerCase()
  if (format !== 'csv' && format !== 'xlsx') {
    throw new UserError(`${path} names no format.`, 'End it in .csv or .xlsx.')
  }
  const { rows, bytes } = await api.register.export({ format, example })
  const kind = format === 'csv' ? 'Millwright table' : 'Millwright workbook'
  await save(path, Buffer.from(bytes, 'base64'), kind)
  return { json: { out: resolve(path), rows }, text: `Wrote ${counted(rows, 'asset')} to ${path}.` }
}

async function listing(api: Api): Promise<Output> {
  const assets = await api.register.list()
  const rows = assets.map((one) => [
    one.area,
    one.simulated ? `${one.name} (simulated)` : one.name,
    one.tag,
    one.criticality,
    one.rpm,
    one.machineClass,
    one.points,
    one.twins,
  ])
  const header = ['Area', 'Asset', 'Tag', 'Criticality', 'rpm', 'Class', 'Points', 'Twins']
  return { json: { assets }, text: textTable(header, rows) }
}

function parseSetting(text: string): [string, string] {
  const [, column, value] = /^([^=]+)=(.*)$/s.exec(text) ?? []
  if (column) return [column, value || CLEARING_CELL]
  throw new UserError(`--set cannot be read: "${text}".`, 'Write it like rpm=1480.')
}

async function chosen(api: Api, { asset = [], inArea = [], inTwins = [] }: Choice) {
  const assets = await api.register.list()
  const among = (field: 'name' | 'area' | 'twins') => (wanted: string) => {
    const found = assets.filter((one) => one[field]?.toLowerCase() === wanted.toLowerCase())
    if (found.length > 0) return found.map(({ id }) => id)
    throw new UserError(
      `No asset has the ${field} "${wanted}".`,
      '"millwright register" lists them.',
    )
  }
  const ids = [
    asset.flatMap(among('name')),
    inArea.flatMap(among('area')),
    inTwins.flatMap(among('twins')),
  ].flat()
  if (ids.length > 0) return ids
  throw new UserError('No asset is chosen.', 'Give --asset, --in-area or --in-twins.')
}

function revisionOutput(outcome: RevisionOutcome): Output {
  const { assets, notes, stored } = outcome
  const told = assets.flatMap(({ asset, isNew, changes }) => [
    isNew ? `${asset} (new)` : asset,
    // What a new asset gets is what its row says, so only a preview repeats it.
    ...(isNew && stored ? [] : changes).map(
      ({ field, from, to }) => `  ${field}: ${isNew ? '' : `${from ?? 'none'} → `}${to ?? 'none'}`,
    ),
  ])
  const rejected = outcome.rejected.map(({ line, asset, reason }) => ({
    line,
    asset,
    file: line === null ? asset! : `Line ${line}${asset ? ` (${asset})` : ''}`,
    reason,
  }))
  const text = lines(
    [...told, ...notes].join('\n') || null,
    revisionText(outcome),
    !stored && 'Nothing was stored.',
    simulatedNote(assets.some(({ simulated }) => simulated)),
  )
  return { json: { ...outcome, rejected }, text, rejected }
}
