import { figure } from '../../reports/wording.ts'
import { UserError } from '../../user-error.ts'
import { FAULT_TITLES, type Finding } from '../../vocabulary.ts'
import type { AnalysedChannel } from '../../workflows/diagnosis/channel.ts'
import type { Define } from '../definer.ts'
import { readingFrom, withReading, type ReadingOptions } from '../options.ts'
import { settingsFrom, withSettings, type SettingsOptions } from '../settings-options.ts'
import { isoTime, lines, simulatedNote } from '../text.ts'

export function addAnalyzeCommands(define: Define): void {
  define<ReadingOptions & SettingsOptions & { asset?: string }>({
    usage: 'analyze [file]',
    summary: 'give a file’s levels, and name its faults without training',
    configure: (command) =>
      withSettings(withReading(command)).option(
        '--asset <name>',
        'instead of a file, this machine’s latest measurement',
      ),
    async run({ api, args: [path], options, assetId }) {
      const [settings, reading] = [settingsFrom(options), await readingFrom(options)]
      if (options.asset === undefined) {
        if (!path)
          throw new UserError('There is nothing to analyze.', 'Name a file, or an --asset.')
        const json = await api.diagnosis.file({ path, reading, settings })
        return { json, text: describe(json) }
      }
      if (
        [path, options.rate, options.channel, ...Object.values(settings)].some(
          (one) => one !== undefined,
        )
      ) {
        throw new UserError(
          'With --asset, the latest stored measurement is analyzed by the asset’s own set-up.',
          'Give --asset alone, or a file without it.',
        )
      }
      const latest = await api.diagnosis.latest({ assetId: await assetId() })
      return { json: { ...latest, time: isoTime(latest.time) }, text: describe(latest) }
    },
  })
}

function describe(found: { file: string | null; simulated: boolean; channels: AnalysedChannel[] }) {
  return lines(found.file, ...found.channels.map(describeChannel), simulatedNote(found.simulated))
}

function describeChannel(channel: AnalysedChannel): string {
  const { name, rms, unit, velocityRms, zone, rpm, findings, limits } = channel
  const levels = [
    unit === 'unknown' ? `${figure(rms)} RMS (unit unknown)` : `${figure(rms)} ${unit} RMS`,
    velocityRms !== null && `${figure(velocityRms)} mm/s RMS`,
    zone && `zone ${zone}`,
    rpm !== null && `${figure(rpm, 5)} rpm`,
  ]
  return lines(
    `\n${name}: ${levels.filter(Boolean).join(', ')}`,
    ...findings.map(describeFinding),
    findings.length === 0 && '  No fault is named.',
    ...limits.map((limit) => `  Note: ${limit}`),
  )
}

function describeFinding({ fault, confidence, evidence, action }: Finding): string {
  const band = evidence.bandHz ? ` of ${evidence.bandHz.join('–')} Hz` : ''
  const marked = evidence.lines.map(({ label, hz }) => `${label} ${hz.toFixed(1)} Hz`)
  return lines(
    `  ${FAULT_TITLES[fault]} (confidence ${Math.round(100 * confidence)}%)`,
    `    ${evidence.summary}`,
    `    In the ${evidence.spectrum} spectrum${band}: ${marked.join(', ')}`,
    `    ${action}`,
  )
}
