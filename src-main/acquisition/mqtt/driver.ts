import { createHash } from 'node:crypto'
import { hostname } from 'node:os'
import type { IPublishPacket } from 'mqtt'
import type { MqttSettings } from '../../vocabulary.ts'
import { Outage, untilAborted, type Driver, type Link } from '../driver.ts'
import { createInbox } from '../inbox.ts'
import type { Surroundings } from '../source.ts'
import { openClient } from './client.ts'
import { readMessage } from './message.ts'

const REMEMBERED_MESSAGES = 10_000

const digest = (...parts: (string | Buffer)[]) =>
  parts.reduce((hash, part) => hash.update(part).update('\0'), createHash('sha256')).digest('hex')

/** For a subscription whose topics differ in what they stand for. */
interface Sorting {
  statedBy(topic: string): MqttSettings['stated']
  unreadable(topic: string, error: unknown): void
}

/** The broker hears that a message arrived only once it is stored, and keeps it until then. */
export function mqttDriver(
  settings: MqttSettings,
  { password, sessionName = '' }: Surroundings,
  sorting?: Sorting,
): Driver {
  const { topic, url } = settings
  // The same at each start, and within the 23 characters that every broker accepts.
  const clientId = `millwright${digest(hostname(), sessionName, topic).slice(0, 13)}`
  const handled = new Set<string>()

  async function handle(link: Link, { topic: from, payload, retain }: IPublishPacket) {
    // An empty message only clears a retained one.
    if (payload.length === 0) return
    let message
    try {
      const stated = sorting?.statedBy(from) ?? settings.stated
      message = readMessage(Buffer.from(payload), { ...settings, stated })
    } catch (error) {
      return sorting ? sorting.unreadable(from, error) : link.skip(`A message on ${from}`, error)
    }
    const { stamp, capture } = message
    const { waveforms, values = [] } = capture
    // An undated value that is the same as before is a steady machine's, unless the broker kept it.
    if (waveforms.length === 0 && capture.time === null) {
      return retain ? undefined : link.record(capture, from)
    }
    // A gateway's counter starts again when it does, so an id alone proves no repeat.
    const samples = waveforms.map((one) => Buffer.from(one.samples.buffer))
    const sensors = waveforms.map(({ sensor }) => sensor)
    const key = digest(from, stamp, JSON.stringify(values), ...sensors, ...samples)
    if (handled.has(key)) return
    await link.record(capture, from)
    handled.add(key)
    if (handled.size > REMEMBERED_MESSAGES) handled.delete(handled.values().next().value!)
  }

  async function run(link: Link) {
    const steps = createInbox<() => Promise<void>>()
    const client = openClient(settings, { clientId, password, clean: false }, steps.fail, link.now)
    // Messages that the broker has kept may come before it confirms the subscription.
    let announced: Promise<void> | undefined
    const announce = () => (announced ??= link.connected(`${topic} at ${url}`))
    client.on('connect', () =>
      client.subscribe(topic, { qos: 1 }, (error) => {
        if (!error) return steps.put(announce)
        const reason = `The broker at ${url} does not let you read ${topic}.`
        const refusal = new Outage('permission', reason, 'Ask its administrator for access.')
        if (client.connected) steps.fail(refusal)
      }),
    )
    client.handleMessage = (packet, acknowledge) =>
      steps.put(async () => {
        await announce()
        await handle(link, packet)
        acknowledge()
      })
    try {
      for (;;) await untilAborted((await steps.take(link.signal))(), link.signal)
    } finally {
      client.end(true)
    }
  }

  return { run }
}
