import { readFileSync } from 'node:fs'
import mqtt, { type IClientOptions } from 'mqtt'
import type { Broker } from '../../vocabulary.ts'
import { Outage } from '../driver.ts'
import { networkOutage, refusedLogin } from '../network.ts'

/** MQTT 3.1.1's answers to a wrong login. */
const REFUSED = [4, 5]

/** One connection, which does not come back by itself. `lost` hears of its end, and why. */
export function openClient(
  { url, username, caFile }: Broker,
  options: IClientOptions,
  lost: (outage: Outage) => void,
  now: () => number,
) {
  const title = `The broker at ${url}`
  const client = mqtt.connect(url, {
    ...options,
    username: username ?? undefined,
    password: username ? options.password : undefined,
    ca: caFile ? readAuthority(caFile) : undefined,
    keepalive: 30,
    connectTimeout: 10_000,
    reconnectPeriod: 0,
  })
  let heardAt = now()
  client.on('packetreceive', () => (heardAt = now()))
  client.on('error', (error) => {
    // A broker that freezes, or a cable that is cut, closes nothing. It only falls silent.
    if (error.message === 'Keepalive timeout') {
      return lost(
        Object.assign(networkOutage(title, new Error('it stopped answering')), { since: heardAt }),
      )
    }
    const isRefusal = REFUSED.includes((error as { code?: number }).code ?? 0)
    lost(isRefusal ? refusedLogin(title) : networkOutage(title, error))
  })
  client.on('close', () => lost(networkOutage(title, new Error('the connection closed'))))
  return client
}

function readAuthority(file: string): Buffer {
  try {
    return readFileSync(file)
  } catch {
    throw new Outage('settings', `The certificate ${file} cannot be read.`, 'Check the path.')
  }
}
