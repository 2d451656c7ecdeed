import type { Api } from '../../api/contract.ts'
import type { Define, Output } from '../definer.ts'
import { withAsset } from '../options.ts'
import { save } from '../save.ts'
import { levelName, lines } from '../text.ts'

export function addReportCommands(define: Define): void {
  define<{ out: string }>({
    usage: 'report',
    summary: 'write the asset’s health report',
    configure: (command) => withAsset(command).requiredOption('--out <file.pdf>', 'where to'),
    run: async ({ api, assetId, options }) => writeReport(api, await assetId(), options.out),
  })
}

export async function writeReport(api: Api, assetId: number, file: string): Promise<Output> {
  const { pdf, level, action } = await api.reports.pdf({ assetId })
  await save(file, Buffer.from(pdf, 'base64'), 'PDF')
  const verdict = level === null ? 'No level yet.' : `${levelName(level)}. ${action}`
  return { json: { file, level, action }, text: lines(verdict, `Wrote ${file}.`) }
}
