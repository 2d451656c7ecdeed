import { once } from 'node:events'
import { createServer } from 'node:http'
import { encode } from 'jpeg-js'
import { flirBlock, flirJpeg } from '../../formats/thermal/write-flir.ts'
import { planckFrame, pumpScene } from '../thermal.ts'

export const PLAIN_JPEG = encode({ width: 8, height: 8, data: Buffer.alloc(256, 99) }).data

/** A FLIR camera on loopback, for "admin" with "secret". Set `answer` to make it misbehave. */
export async function startFlirCamera() {
  const frame = planckFrame(pumpScene())
  let shots = 0
  const server = createServer(({ url, headers }, response) => {
    if (url !== '/api/image/current?imgformat=JPEG') return response.writeHead(404).end()
    if (headers.authorization !== `Basic ${btoa('admin:secret')}`)
      return response.writeHead(401).end()
    if (camera.answer) return camera.answer(response)
    frame.counts[1] = frame.counts[0] + (++shots % 100)
    response.end(camera.lastPicture())
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const camera = {
    url: `http://127.0.0.1:${server.address().port}`,
    frame,
    answer: null,
    lastPicture: () => flirJpeg(PLAIN_JPEG, flirBlock(frame)),
    stop: () => server.close().closeAllConnections(),
  }
  return camera
}
