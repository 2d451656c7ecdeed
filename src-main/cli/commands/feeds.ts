import type { Command } from 'commander'
import type { Api } from '../../api/contract.ts'
import { checkUnit } from '../../formats/units.ts'
import { passwordNotStored } from '../../history/passwords.ts'
import { counted } from '../../reports/wording.ts'
import { UserError } from '../../user-error.ts'
import type { MqttField } from '../../vocabulary.ts'
import type { BrokerNews } from '../../workflows/broker/broker-host.ts'
import { alarmAsJson } from '../../workflows/monitor/as-json.ts'
import type { Define, Output } from '../definer.ts'
import { alarmTable } from '../monitoring-text.ts'
import { numberOption, repeated } from '../options.ts'
import { isoTime, lines, textTable } from '../text.ts'
import { unencryptedOption } from './monitoring.ts'

interface Options {
  url?: string
  topics?: string
  username?: string
  caFile?: string
  unit?: string[]
  field?: string[]
  newSensors?: boolean
  storeUnencrypted?: boolean
  assign?: string
  asset?: string
  sensor?: string
  clear?: boolean
  remove?: boolean
  listen?: boolean
  count?: number
}

type Status = Awaited<ReturnType<Api['feeds']['broker']>>

const withOptions = (command: Command) =>
  command
    .option('--url <url>', 'such as mqtt://broker:1883')
    .option('--topics <pattern>', 'such as plant/{asset}/{sensor}')
    .option('--username <name>', 'as this user, with the password in MILLWRIGHT_SOURCE_PASSWORD')
    .addOption(unencryptedOption())
    .option('--ca-file <pem>', 'trusting this certificate authority')
    .option('--unit <sensor=unit>', 'of messages that state none (repeat for more)', repeated)
    .option('--field <field=path>', 'where messages keep a field, as value=data.rms', repeated)
    .option('--new-sensors', 'add the sensors that an asset does not have yet')
    .option('--no-new-sensors', 'list them instead')
    .option('--assign <topic>', 'say what a listed topic stands for, with --asset or --sensor')
    .option('--asset <name>', 'for --assign')
    .option('--sensor <name>', 'for --assign')
    .option('--clear', 'empty the list of what was not stored')
    .option('--remove', 'forget the broker')
    .option('--listen', 'store and grade its messages until Ctrl+C, with a line for each')
    .addOption(numberOption('--count <n>', 'stop listening once this many are stored'))

export function addFeedCommands(define: Define): void {
  define<Options>({
    usage: 'broker',
    summary: 'set up, show or listen to the MQTT broker that feeds the whole plant',
    configure: withOptions,
    async run({ api, service, options, print }) {
      const password = process.env.MILLWRIGHT_SOURCE_PASSWORD
      const { assign: topic, asset, sensor, count } = options
      if (options.remove) await api.feeds.removeBroker()
      await save(api, options, password)
      if (topic) await api.feeds.assignTopic({ topic, asset, sensor })
      if (options.clear) await api.feeds.clearUnstored()
      if (!options.listen && !count) return statusOutput(await api.feeds.broker())
      // Whatever was reading the lines has gone.
      process.stdout.on('error', () => service.close())
      service.listenToBroker((news) => {
        if ('trouble' in news) console.error(news.trouble ?? 'Connected to the broker.')
        else print(newsOutput(news))
      })
      await api.feeds.listen({ count, password })
    },
  })
}

async function save(api: Api, options: Options, password?: string) {
  const { url, topics, username, caFile, newSensors: addsSensors, unit, field } = options
  const changes = Object.entries({ url, topics, username, caFile, addsSensors })
  const given = changes.filter(([, value]) => value !== undefined)
  if (given.length === 0 && !unit && !field) return
  const before = (await api.feeds.broker())?.setUp
  const stated = pairsOf(unit).map(([sensor, text]) => ({ sensor, unit: checkUnit(text) }))
  const setUp = {
    url: '',
    topics: '',
    username: null,
    ...before,
    ...Object.fromEntries(given),
    units: [...(before?.units ?? []), ...stated],
    fields: { ...before?.fields, ...Object.fromEntries(pairsOf(field) as [MqttField, string][]) },
  }
  const login = { url: setUp.url, username: setUp.username, unencrypted: options.storeUnencrypted }
  const passwords = password && (url || username) ? [{ ...login, password }] : []
  const saved = await api.feeds.saveBroker({ setUp, passwords })
  if (saved?.password === 'memory' && !options.listen && !options.count) throw passwordNotStored()
}

const pairsOf = (texts: string[] = []) =>
  texts.map((text) => {
    const pair = /^(.+)=(.+)$/.exec(text)
    if (pair) return [pair[1], pair[2]] as [string, string]
    throw new UserError(`"${text}" is not two words with = between.`, 'Write it like DE=mm/s.')
  })

function newsOutput(news: Exclude<BrokerNews, { trouble: unknown }>): Output {
  if ('stored' in news) return { json: news, text: `Stored ${news.stored.topic}` }
  if ('unstored' in news) {
    return { json: news, text: `Not stored ${news.unstored.topic}: ${news.unstored.reason}` }
  }
  const alarm = { asset: news.alarm.asset, ...alarmAsJson(news.alarm) }
  return { json: { alarm }, text: alarmTable([news.alarm]) }
}

function statusOutput(status: Status): Output {
  if (!status) {
    const text = 'The plant has no broker. State one with --url and --topics.'
    return { json: { broker: null }, text }
  }
  const { setUp, isOn, stored, notStored, storedAt, outage, unstored } = status
  const until = outage?.until ? `until ${isoTime(outage.until)}` : 'and not made since'
  const rows = unstored.map(({ topic, messages, reason, isSettled }) => [
    topic,
    messages,
    isSettled ? `Settled since. ${reason}` : reason,
  ])
  const text = lines(
    `${setUp.topics} at ${setUp.url}`,
    ...setUp.units.map(({ sensor, unit }) => `${sensor} is in ${unit}, unless a message says.`),
    `Stored ${counted(stored, 'message')}${storedAt ? `, the last at ${isoTime(storedAt)}` : ''}; not stored ${notStored}.`,
    outage && `No connection from ${isoTime(outage.since)} ${until}: ${outage.reason}`,
    rows.length > 0 && textTable(['Topic', 'Not stored', 'Why'], rows),
  )
  const json = {
    broker: { ...setUp, isOn },
    stored,
    notStored,
    storedAt: isoTime(storedAt),
    outage: outage && { ...outage, since: isoTime(outage.since), until: isoTime(outage.until) },
    unstored: unstored.map((one) => ({
      ...one,
      firstAt: isoTime(one.firstAt),
      lastAt: isoTime(one.lastAt),
    })),
  }
  return { json, text }
}
