import type { Command } from 'commander'
import type { Api } from '../../api/contract.ts'
import { moment } from '../../reports/wording.ts'
import { UserError } from '../../user-error.ts'
import type { Define } from '../definer.ts'
import { numberOption, withAsset } from '../options.ts'
import { isoTime, textTable } from '../text.ts'

interface DeletedOptions {
  asset: string
  number?: number
}

const withDeleted = (command: Command) =>
  withAsset(command).addOption(numberOption('--number <n>', 'which, where several had that name'))

export function addDeletionCommands(define: Define): void {
  define<{ asset: string }>({
    usage: 'delete',
    summary: 'hide an asset and free its name; undelete brings it back',
    configure: withAsset,
    async run({ api, options }) {
      const { id, name } = await api.assets.find({ name: options.asset })
      await api.assets.delete({ assetId: id })
      return {
        json: { id, name },
        text: `Deleted "${name}". "millwright undelete" brings it back.`,
      }
    },
  })

  define({
    usage: 'deleted',
    summary: 'list the deleted assets',
    async run({ api }) {
      const deleted = await api.assets.deleted()
      const rows = deleted.map((one) => [one.id, one.name, one.measurements, moment(one.deletedAt)])
      const table = textTable(['Number', 'Asset', 'Measurements', 'Deleted'], rows)
      return {
        json: { assets: deleted.map((one) => ({ ...one, deletedAt: isoTime(one.deletedAt) })) },
        text: rows.length > 0 ? table : 'No asset has been deleted.',
      }
    },
  })

  define<DeletedOptions>({
    usage: 'undelete',
    summary: 'bring a deleted asset back',
    configure: withDeleted,
    async run({ api, options }) {
      const { id: deletedId } = await findDeleted(api, options)
      const { id, name } = await api.assets.undelete({ deletedId })
      return { json: { id, name }, text: `It is back, as "${name}".` }
    },
  })

  define<DeletedOptions & { yes?: boolean }>({
    usage: 'remove-for-good',
    summary: 'erase a deleted asset with its measurements and models',
    configure: (command) => withDeleted(command).option('--yes', 'confirm: it cannot be undone'),
    async run({ api, options }) {
      const { id, name, measurements } = await findDeleted(api, options)
      if (!options.yes) {
        throw new UserError(
          `This would erase "${name}" and its ${measurements} measurements, which cannot be undone.`,
          'Add --yes to confirm.',
        )
      }
      await api.assets.removeForGood({ deletedId: id })
      return { json: { id, name, measurements }, text: `Removed "${name}" for good.` }
    },
  })
}

async function findDeleted(api: Api, { asset, number }: DeletedOptions) {
  const wanted = asset.normalize('NFC').trim().toLowerCase()
  const found = (await api.assets.deleted()).filter(
    ({ id, name }) => name.toLowerCase() === wanted && id === (number ?? id),
  )
  if (found.length === 1) return found[0]
  throw found.length === 0
    ? new UserError(`No deleted asset is named "${asset}".`, '"millwright deleted" lists them.')
    : new UserError(
        `Several deleted assets are named "${asset}".`,
        `Add --number with one of ${found.map(({ id }) => id).join(', ')}.`,
      )
}
