import type { Command } from 'commander'
import { UNDER_A_THOUSAND } from '../../vocabulary.ts'
import { alarmAsJson, examinationAsJson } from '../../workflows/monitor/as-json.ts'
import type { Recorded } from '../../workflows/monitor/intake.ts'
import type { Define } from '../definer.ts'
import { gapText, recordedText } from '../monitoring-text.ts'
import {
  numberOption,
  readingFrom,
  withAsset,
  withReading,
  type ReadingOptions,
} from '../options.ts'
import { settingsFrom, withSettings, type SettingsOptions } from '../settings-options.ts'
import { isoTime } from '../text.ts'
import { addAlarmCommands } from './alarms.ts'
import { addMonitoringCommands, unencryptedOption } from './monitoring.ts'

interface AcquireOptions extends ReadingOptions, SettingsOptions {
  asset: string
  source?: string[]
  count?: number
  interval?: number
  seconds?: number
  remember?: boolean
  storeUnencrypted?: boolean
}

const withAcquiring = (command: Command) =>
  command
    .option(
      '--source <source>',
      'such as rig, mqtt://HOST/TOPIC or folder:PATH (repeat for more); by default the asset’s own',
      (text: string, earlier: string[] = []) => [...earlier, text],
    )
    .addOption(numberOption('--count <n>', 'stop after this many; by default at Ctrl+C'))
    .addOption(numberOption('--interval <seconds>', 'from one measurement to the next (30)'))
    .addOption(numberOption('--seconds <n>', 'the length of each (1)', UNDER_A_THOUSAND))
    .option('--remember', 'keep these sources, passwords and times as the asset’s own')
    .addOption(unencryptedOption())

export function addAcquireCommands(define: Define): void {
  define<AcquireOptions>({
    usage: 'acquire',
    summary: 'record, assess and watch for alarms; prints a line for each stored measurement',
    configure: (command) => withSettings(withReading(withAcquiring(withAsset(command)))),
    ifAbsent: () => 'create',
    async run({ api, service, options, print }) {
      // Whatever was reading the lines has gone.
      process.stdout.on('error', () => service.close())
      let before: Recorded | undefined
      service.listenToRecording((news, { name: asset, simulated }) => {
        if ('gap' in news) console.error(gapText(news.gap))
        if (!('recorded' in news)) return
        const { recorded } = news
        const text = `${simulated ? '(simulated) ' : ''}${recordedText(recorded, before)}`
        print({ json: { asset, simulated, ...recordedJson(recorded) }, text })
        if (recorded.unpublished && recorded.unpublished !== before?.unpublished) {
          console.error(`Publishing: ${recorded.unpublished}`)
        }
        before = recorded
      })
      const { asset, source: sources, count, remember } = options
      await api.monitoring.acquire({
        ...{ asset, sources, count, remember },
        password: process.env.MILLWRIGHT_SOURCE_PASSWORD,
        unencrypted: options.storeUnencrypted,
        intervalSeconds: options.interval,
        recordSeconds: options.seconds,
        reading: await readingFrom(options),
        settings: settingsFrom(options),
      })
    },
  })
  addAlarmCommands(define)
  addMonitoringCommands(define)
}

function recordedJson({ id, time, file, examination, alarms }: Recorded) {
  return {
    ...{ id, file, level: null, condition: null, confidence: null },
    ...(examination && examinationAsJson(examination)),
    time: isoTime(time),
    alarms: alarms.map(alarmAsJson),
  }
}
