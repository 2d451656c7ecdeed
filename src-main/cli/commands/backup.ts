import type { Define } from '../definer.ts'
import { lines } from '../text.ts'

export function addBackupCommands(define: Define): void {
  define<{ out: string }>({
    usage: 'backup',
    summary: 'save the whole workspace as one file, even while it is in use',
    configure: (command) => command.requiredOption('--out <file.mwbackup>', 'where to'),
    async run({ api, options }) {
      const json = await api.safekeeping.backup({ file: options.out })
      const text = `Wrote ${json.file} (${(json.bytes / 1e6).toFixed(1)} MB).`
      return { json, text, rejected: json.damage.map((reason) => ({ file: json.file, reason })) }
    },
  })

  define({
    usage: 'restore <file>',
    summary: 'check a backup and make it the workspace’s content, keeping the old aside',
    async run({ api, args: [file] }) {
      const json = await api.safekeeping.restore({ file })
      const kept = json.replaced && `What it held before is kept in ${json.replaced}.`
      return { json, text: lines(`Restored ${file} into ${json.workspace}.`, kept) }
    },
  })

  define({
    usage: 'log',
    summary: 'print the log of what went wrong, which holds no passwords',
    async run({ api }) {
      const log = await api.safekeeping.log()
      return { json: { log }, text: log.trimEnd() }
    },
  })
}
