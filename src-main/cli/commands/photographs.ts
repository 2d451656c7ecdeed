import { readFile, stat } from 'node:fs/promises'
import { isoTime, moment } from '../../reports/wording.ts'
import { onUserError, UserError } from '../../user-error.ts'
import { MOST_PHOTOGRAPH_MEGABYTES } from '../../vocabulary.ts'
import type { Define, Output } from '../definer.ts'
import { numberOption, repeated } from '../options.ts'
import { save } from '../save.ts'
import { textTable } from '../text.ts'

interface Options {
  asset?: string
  case?: number
  add?: string[]
  caption?: string
  remove?: number
  get?: number
  out?: string
}

export function addPhotographsCommand(define: Define): void {
  define<Options>({
    usage: 'photographs',
    summary: 'list an asset’s or a case’s photographs, or add, fetch or remove one',
    configure: (command) =>
      command
        .option('--asset <name>', 'the machine')
        .addOption(numberOption('--case <n>', 'the case').conflicts('asset'))
        .option('--add <file>', 'a JPEG or a PNG (repeat for more)', repeated)
        .option('--caption <text>', 'of those that are added')
        .addOption(numberOption('--remove <n>', 'remove this one').conflicts(['add', 'get']))
        .addOption(numberOption('--get <n>', 'fetch this one').conflicts('add'))
        .option('--out <file>', 'where the fetched one goes'),
    async run({ api, assetId: find, options }) {
      const { asset, case: caseNumber, add = [], caption, remove, get, out } = options
      if (asset === undefined && caseNumber === undefined)
        throw new UserError('Nothing was named.', 'Give --asset NAME or --case N.')
      if ((get === undefined) !== (out === undefined))
        throw new UserError('Fetching needs a number and a file.', 'Give both --get and --out.')
      const assetId =
        caseNumber === undefined
          ? await find()
          : (await api.cases.get({ number: caseNumber })).assetId
      const subject = { assetId, caseNumber }

      const id = remove ?? get
      if (id !== undefined && !(await api.photographs.list(subject)).some((one) => one.id === id))
        throw new UserError(`It has no photograph ${id}.`, 'Choose one from its list.')
      if (remove !== undefined) await api.photographs.remove({ id: remove })
      if (get !== undefined) {
        const { picture } = await api.photographs.get({ id: get })
        await save(out!, Buffer.from(picture, 'base64'), 'copy of this photograph')
      }
      const rejected: Output['rejected'] = []
      for (const file of add) {
        await onUserError(
          async () => api.photographs.add({ ...subject, caption, picture: await read(file) }),
          ({ reason, remedy }) => rejected.push({ file, reason: `${reason} ${remedy}` }),
        )
      }

      const all = await api.photographs.list(subject)
      const photographs = all.map(({ id, caseNumber, time, caption }) => ({
        id,
        case: caseNumber,
        time: isoTime(time),
        caption,
      }))
      const rows = all.map((one) => [one.id, moment(one.time), one.caseNumber, one.caption])
      const text =
        rows.length > 0
          ? textTable(['Number', 'Added', 'Case', 'Caption'], rows)
          : 'No photographs.'
      return { json: { photographs, file: out, rejected }, text, rejected }
    },
  })
}

async function read(file: string): Promise<string> {
  if ((await stat(file)).size <= MOST_PHOTOGRAPH_MEGABYTES * 1e6) return readFile(file, 'base64')
  throw new UserError(
    `A photograph can be at most ${MOST_PHOTOGRAPH_MEGABYTES} MB.`,
    'Save it smaller.',
  )
}
