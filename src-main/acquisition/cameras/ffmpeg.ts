import { spawn } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs'
import { basename, join } from 'node:path'
import { Outage } from '../driver.ts'
import { cameraTrouble, type Backend } from './backend.ts'
import { frameBytes, modelWith, wrongFormat, type Model } from './models.ts'

const KEPT_LOG = 8000
const COMPLAINTS = [
  ['permission', /Permission denied/],
  ['busy', /Device or resource busy/],
  ['unplugged', /No such (device|file)|Input\/output error/],
] as const

/** Video4Linux through the system's ffmpeg, which only copies: any conversion spoils the counts. */
export const ffmpegBackend: Backend = { list, frames }

function list() {
  const root = process.env.MILLWRIGHT_VIDEO4LINUX || '/sys/class/video4linux'
  return (existsSync(root) ? readdirSync(root) : []).flatMap((node) => {
    const read = (name: string) => {
      const path = join(root, node, name)
      return existsSync(path) ? readFileSync(path, 'latin1') : ''
    }
    const [, vendor, product] = /^usb:v(\w{4})p(\w{4})/.exec(read('device/modalias')) ?? []
    const model = modelWith(`${vendor}:${product}`.toLowerCase())
    // A camera's second node carries only metadata.
    if (!model || read('index').trim() !== '0') return []
    // A node's number changes when cameras are plugged in again, and a USB port's does not.
    const [port] = basename(realpathSync(join(root, node, 'device'))).split(':')
    return [{ id: `usb-${port}`, model, path: `/dev/${node}` }]
  })
}

async function* frames(id: string, model: Model, signal: AbortSignal) {
  const path = list().find((camera) => camera.id === id)?.path
  if (!path) throw cameraTrouble('unplugged')
  const { width, height, ffmpegFormat } = model.stream
  const size = `${width}x${height}`
  const input = ['-f', 'v4l2', '-input_format', ffmpegFormat, '-video_size', size, '-i', path]
  const output = ['-c:v', 'copy', '-f', 'rawvideo', 'pipe:1']
  const child = spawn(
    process.env.MILLWRIGHT_FFMPEG || 'ffmpeg',
    ['-hide_banner', '-nostdin', '-nostats', ...input, ...output],
    { stdio: ['ignore', 'pipe', 'pipe'], signal, killSignal: 'SIGKILL' },
  )
  let log = ''
  let isMissing = false
  child.on('error', ({ code }: NodeJS.ErrnoException) => (isMissing = code === 'ENOENT'))
  const closed = new Promise((resolve) => child.once('close', resolve))
  // The kernel may hand out another size, which ffmpeg only mentions.
  const described = new Promise<string>((resolve) =>
    child.stderr.setEncoding('utf8').on('data', (text) => {
      log = (log + text).slice(-KEPT_LOG)
      const [stream] = /Video: .*\n/.exec(log) ?? []
      if (stream) resolve(stream)
    }),
  )

  try {
    const stream = await Promise.race([described, closed.then(() => null)])
    if (stream !== null) {
      const words = stream.split(/[\s,(]+/)
      if (!words.includes(size) || !words.includes(ffmpegFormat)) throw wrongFormat(model)
      yield* cutFrames(child.stdout, frameBytes(model))
    }
    await closed
    if (isMissing) {
      const remedy = 'Install it, for example with: sudo apt install ffmpeg.'
      throw new Outage('driver-missing', 'USB cameras need the program ffmpeg.', remedy)
    }
    const [cause] = COMPLAINTS.find(([, pattern]) => pattern.test(log)) ?? []
    if (cause || stream !== null) throw cameraTrouble(cause ?? 'unplugged')
    throw cameraTrouble('failed', log.trim().split('\n').at(-1))
  } finally {
    child.kill('SIGKILL')
    child.stdout.destroy()
    await closed
  }
}

/** The pipe has no marks between frames. What is left over at its end is dropped. */
export async function* cutFrames(pieces: AsyncIterable<Buffer>, length: number) {
  let frame = Buffer.alloc(length)
  let filled = 0
  for await (const piece of pieces) {
    for (let at = 0; at < piece.length;) {
      const copied = piece.copy(frame, filled, at)
      at += copied
      filled += copied
      if (filled < length) continue
      yield frame
      frame = Buffer.alloc(length)
      filled = 0
    }
  }
}
