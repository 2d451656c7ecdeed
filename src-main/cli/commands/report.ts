import { readFile, stat } from 'node:fs/promises'
import { Option } from 'commander'
import type { Api } from '../../api/contract.ts'
import { MOST_LOGO_MEGABYTES, PAPERS } from '../../reports/options.ts'
import type { ReportOptions } from '../../reports/options.ts'
import { counted, day, moment } from '../../reports/wording.ts'
import { naming, UserError } from '../../user-error.ts'
import type { Define, Output } from '../definer.ts'
import { numberOption } from '../options.ts'
import { checkReplaceable, save } from '../save.ts'
import { isoTime, levelName, lines, simulatedNote, textTable } from '../text.ts'

type Choices = Partial<ReportOptions> & { preview?: boolean }

export function addReportCommands(define: Define): void {
  define<Choices & { asset?: string; plant?: boolean; out: string }>({
    usage: 'report',
    summary: 'write the health report of an asset or of the plant, and keep it in the history',
    configure: (command) =>
      command
        .option('--asset <name>', 'the machine')
        .addOption(new Option('--plant', 'every machine').conflicts('asset'))
        .requiredOption('--out <file.pdf>', 'where to')
        .option('--from <day>', 'the period’s first day, such as 2026-03-01')
        .option('--to <day>', 'its last day; the report speaks as of that day’s end')
        .option('--paper <size>', `${Object.keys(PAPERS).join(' or ')}; A4 by default`, paperNamed)
        .option('--comments <text>', 'the engineer’s comments')
        .option('--recommendations <text>', 'the engineer’s recommendations')
        .option('--preview', 'write the file, but keep nothing in the history'),
    async run({ api, assetId, options: { asset, plant, out, ...choices } }) {
      if (plant) return writePlantReport(api, out, choices)
      if (asset !== undefined) return writeReport(api, await assetId(), out, choices)
      throw new UserError('Nothing was named to report on.', 'Give --asset NAME or --plant.')
    },
  })

  define<{ asset?: string; report?: number; out?: string }>({
    usage: 'reports',
    summary: 'list the issued reports, newest first, or fetch one',
    configure: (command) =>
      command
        .option('--asset <name>', 'only this machine’s')
        .addOption(numberOption('--report <n>', 'fetch this one').conflicts('asset'))
        .option('--out <file.pdf>', 'where the fetched one goes'),
    async run({ api, assetId, options: { asset, report, out } }) {
      if (report === undefined && out === undefined) {
        return listIssued(api, asset === undefined ? undefined : await assetId())
      }
      if (report === undefined || out === undefined) {
        throw new UserError('Fetching needs a number and a file.', 'Give both --report and --out.')
      }
      const { told } = await write(out, () => api.reports.open({ report }))
      return { json: { file: out, report }, text: told }
    },
  })

  define<{ remove?: boolean }>({
    usage: 'logo [file]',
    summary: 'put a PNG or JPEG at the head of every report',
    configure: (command) => command.option('--remove', 'take the logo away'),
    ifAbsent: (_, [file]) => (file ? 'create' : 'refuse'),
    async run({ api, args: [file], options: { remove } }) {
      if (file && remove)
        throw new UserError('A file was given with --remove.', 'Give one of them.')
      if (remove) await api.reports.setLogo({ picture: null })
      if (file) await naming(file, () => setLogo(api, file))
      const logo = (await api.reports.setUp()).logo !== null
      return { json: { logo }, text: logo ? 'Reports carry a logo.' : 'Reports carry no logo.' }
    },
  })
}

export const paperNamed = (text: string) =>
  Object.keys(PAPERS).find((name) => name.toLowerCase() === text.toLowerCase()) ?? text

async function setLogo(api: Api, file: string) {
  if ((await stat(file)).size > MOST_LOGO_MEGABYTES * 1e6) {
    throw new UserError(`A logo can be at most ${MOST_LOGO_MEGABYTES} MB.`, 'Save it smaller.')
  }
  await api.reports.setLogo({ picture: await readFile(file, 'base64') })
}

/** The file's name is checked first, so that a slip issues no report. */
export async function write<Made extends { pdf: string; id?: number | null }>(
  file: string,
  make: () => Promise<Made>,
) {
  await checkReplaceable(file, Buffer.from('%PDF'), 'Millwright report')
  const made = await make()
  await save(file, Buffer.from(made.pdf, 'base64'), 'Millwright report')
  return { ...made, told: `Wrote ${file}${made.id ? `, and kept it as report ${made.id}` : ''}.` }
}

const pastNote = (asOf: number | null) => asOf !== null && `As of ${day(asOf)}:`

export async function writeReport(api: Api, assetId: number, file: string, choices: Choices = {}) {
  const made = await write(file, () => api.reports.pdf({ ...choices, assetId }))
  const { level, sensor, action, cause, dueBy, asOf, simulated } = made
  const verdict = level === null ? 'No level yet.' : `${levelName(level)}. ${action}`
  const dates = { dueBy: isoTime(dueBy), asOf: isoTime(asOf) }
  return {
    json: { file, level, sensor, action, cause, ...dates, simulated, report: made.id },
    text: lines(
      pastNote(asOf),
      verdict,
      cause && `Cause: ${cause}.`,
      simulatedNote(simulated),
      made.told,
    ),
  }
}

export async function writePlantReport(api: Api, file: string, choices: Choices): Promise<Output> {
  const { assets, counts, asOf, simulated, id, told } = await write(file, () =>
    api.reports.plant(choices),
  )
  const tallies = counts.map(({ name, count }) => `${name}: ${counted(count, 'asset')}`)
  return {
    json: { file, assets, asOf: isoTime(asOf), report: id },
    text: lines(pastNote(asOf), ...tallies, simulated && 'This includes simulated data.', told),
  }
}

async function listIssued(api: Api, assetId: number | undefined): Promise<Output> {
  const issued = await api.reports.issued({ assetId })
  const reports = issued.map(({ id, issuedAt, asset, level, simulated, options }) => {
    const { from = null, to = null, ...choices } = options
    return { id, time: isoTime(issuedAt), asset, level, simulated, from, to, ...choices }
  })
  const rows = issued.map(({ id, issuedAt, asset, level, simulated, period }) => [
    id,
    moment(issuedAt),
    `${asset ?? 'The plant'}${simulated ? ' (simulated data)' : ''}`,
    period,
    levelName(level),
  ])
  const header = ['Report', 'Issued', 'Of', 'Period', 'Level']
  return {
    json: { reports },
    text: issued.length > 0 ? textTable(header, rows) : 'No report has been issued.',
  }
}
