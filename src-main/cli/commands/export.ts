import type { Define } from '../definer.ts'
import { withAsset } from '../options.ts'
import { save } from '../save.ts'

export function addExportCommands(define: Define): void {
  define<{ out: string }>({
    usage: 'export',
    summary: 'write a table with a row for each measurement',
    configure: (command) => withAsset(command).requiredOption('--out <file.csv>', 'where to'),
    async run({ api, assetId, options: { out } }) {
      const { rows, csv } = await api.downloads.csv({ assetId: await assetId() })
      await save(out, Buffer.from(csv), 'Millwright table')
      return { json: { file: out, rows }, text: `Wrote ${rows} rows to ${out}.` }
    },
  })
}
