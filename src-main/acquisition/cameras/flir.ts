import { readJpeg } from '../../formats/thermal/jpeg.ts'
import { naming } from '../../user-error.ts'
import type { FlirSettings } from '../../vocabulary.ts'
import { Outage, type Driver, type Link } from '../driver.ts'
import { networkOutage, refusedLogin } from '../network.ts'
import type { Surroundings } from '../source.ts'
import { createFreshness } from './freshness.ts'

const PICTURE_PATH = '/api/image/current?imgformat=JPEG'
const MOST_BYTES = 32e6
const ANSWER_SECONDS = 20
const CHECK_MODEL = 'Check the address, and that the camera’s REST interface is switched on.'

/** Polls a FLIR A-series camera for radiometric JPEGs. An address with a path is used as it is. */
export function flirDriver(settings: FlirSettings, { password = '' }: Surroundings): Driver {
  const { url, username, sensor, intervalSeconds } = settings
  const title = `The camera at ${url}`
  const address = new URL(url).pathname === '/' ? new URL(PICTURE_PATH, url) : url
  const login = Buffer.from(`${username}:${password}`).toString('base64')
  const headers = new Headers(username ? { authorization: `Basic ${login}` } : {})

  async function download(signal: AbortSignal): Promise<Buffer> {
    // A signal of its own, since fetch leaves a listener on it until it is collected.
    const request = { headers, redirect: 'manual', signal: AbortSignal.any([signal]) } as const
    const { status, body } = await fetch(address, request)
    if (status !== 200 || !body) {
      await body?.cancel()
      if (status === 401 || status === 403) throw refusedLogin(title)
      const cause = status >= 500 ? 'failed' : 'settings'
      throw new Outage(cause, `${title} answers with HTTP status ${status}.`, CHECK_MODEL)
    }
    const pieces = []
    let length = 0
    for await (const piece of body) {
      length += piece.length
      if (length > MOST_BYTES) {
        throw new Outage('settings', `${title} sends over ${MOST_BYTES / 1e6} MB.`, CHECK_MODEL)
      }
      pieces.push(piece)
    }
    return Buffer.concat(pieces)
  }

  async function run(link: Link) {
    const offer = createFreshness(link, 1)
    for (let count = 0; ; count++) {
      const bytes = await download(link.signal).catch((error) => {
        throw error instanceof Outage ? error : networkOutage(title, error)
      })
      const isJpeg = bytes[0] === 0xff && bytes[1] === 0xd8
      const picture = isJpeg ? naming(title, () => readJpeg(bytes)).picture : null
      if (!picture || !('counts' in picture)) {
        throw new Outage('settings', `${title} sends no temperatures.`, CHECK_MODEL)
      }
      if (count === 0) await link.connected(`FLIR camera at ${url}`)
      await offer({ sensor, ...picture })
      await link.wait(1000 * intervalSeconds)
    }
  }

  return { run, quietSeconds: 2 * intervalSeconds + ANSWER_SECONDS }
}
