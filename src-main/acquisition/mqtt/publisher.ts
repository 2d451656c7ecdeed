import type { MqttClient } from 'mqtt'
import type { Broker } from '../../vocabulary.ts'
import { systemClock } from '../clock.ts'
import { untilAborted, type Link } from '../driver.ts'
import { createInbox } from '../inbox.ts'
import type { Listener, Surroundings } from '../source.ts'
import { supervise } from '../supervise.ts'
import { openClient } from './client.ts'

/** While the broker is away, this many alarms wait. Only each asset's latest level does. */
const MOST_WAITING = 10_000
const FLUSH_MS = 2000

export interface PublisherOptions extends Pick<Surroundings, 'password' | 'clock'> {
  /** Topics are `PREFIX/ASSET/level`, which is retained, and `PREFIX/ASSET/alarm`. */
  prefix?: string
  /** Hears `connected`, `gap` and `resumed`. */
  listener?: Listener
}

/** Sends levels and alarms to a plant's broker as JSON. It never throws, and reconnects by itself. */
export function openPublisher(broker: Broker, options: PublisherOptions = {}) {
  const { password, prefix = 'millwright', listener = () => {}, clock = systemClock } = options
  let waiting: { topic: string; json: string; retain: boolean }[] = []
  let wake = () => {}
  let emptied = () => {}

  async function flush(client: MqttClient) {
    while (waiting.length > 0) {
      const [next] = waiting
      await client.publishAsync(next.topic, next.json, { qos: 1, retain: next.retain })
      if (waiting[0] === next) waiting.shift()
    }
    emptied()
  }

  async function run(link: Link) {
    const wakings = createInbox<void>()
    const lost = new AbortController()
    const signal = AbortSignal.any([link.signal, lost.signal])
    const client = openClient(broker, { password }, (outage) => lost.abort(outage), link.now)
    client.once('connect', () => wakings.put())
    try {
      await wakings.take(signal)
      await link.connected(broker.url)
      wake = () => void (wakings.size() === 0 && wakings.put())
      for (;;) {
        await untilAborted(flush(client), signal)
        await wakings.take(signal)
      }
    } finally {
      client.end(true)
    }
  }

  const connection = supervise(async () => ({ run }), listener, clock)

  return {
    publish(asset: string, what: 'level' | 'alarm', content: object): void {
      // An asset's name must stay one level of the topic, and hold no wildcard.
      const topic = `${prefix}/${asset.replace(/[/+#%]/g, encodeURIComponent)}/${what}`
      const retain = what === 'level'
      if (retain) waiting = waiting.filter((one) => one.topic !== topic)
      waiting.push({ topic, retain, json: JSON.stringify({ asset, ...content }) })
      if (waiting.length > MOST_WAITING) waiting.shift()
      wake()
    },
    /** Gives what is waiting a moment to leave. */
    async stop(): Promise<void> {
      const sent = new AbortController()
      emptied = () => sent.abort()
      if (waiting.length > 0) await clock.wait(FLUSH_MS, sent.signal).catch(() => {})
      await connection.stop()
    },
  }
}

export type Publisher = ReturnType<typeof openPublisher>
