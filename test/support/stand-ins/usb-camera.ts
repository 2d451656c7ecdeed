import { spawnSync } from 'node:child_process'
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratchFolder } from '../scratch.ts'

export const hasFfmpeg = !spawnSync('ffmpeg', ['-version']).error
if (!hasFfmpeg) console.warn('Skipping the USB camera tests: install ffmpeg to run them.')

const CAMERAS = {
  lepton: { usb: 'v1E4Ep0100', format: 'gray16le', size: '160x122', rateHz: 9 },
  p2: { usb: 'v0BDAp5830', format: 'yuyv422', size: '256x384', rateHz: 25 },
}

/** A Lepton's bytes at 30 °C. Its second pixel is `mark` counts warmer. */
export function leptonFrame(
  mark,
  { shutter = 3, sinceShutterMs = 60_000, linear = 1, fine = 1 } = {},
) {
  const words = new Uint16Array(160 * 122).fill(fine ? 30_315 : 3032, 0, 160 * 120)
  words[1] += mark
  const uptime = 70_000 + sinceShutterMs
  const telemetry = {
    1: uptime,
    2: uptime >> 16,
    3: shutter << 4,
    30: 70_000,
    31: 1,
    208: linear,
    209: fine,
  }
  for (const [at, value] of Object.entries(telemetry)) words[160 * 120 + Number(at)] = value
  return Buffer.from(words.buffer)
}

/** A P2 Pro's bytes at 25.006 °C, marked likewise. With no mark it is start-up filler. */
export function p2Frame(mark) {
  const words = new Uint16Array(256 * 384).fill(0x8050).fill(19_082, 256 * 192)
  words[256 * 192 + 1] += mark
  return Buffer.from(words.buffer)
}

/**
 * A camera as Linux lists it, and a real ffmpeg that plays `frames` in a loop in place of the
 * kernel's device. A process with `env` finds it. `paced` plays at the camera's own rate.
 */
export function plugInCamera(model, frames, { paced = true, size = CAMERAS[model].size } = {}) {
  const { usb, format, size: asked, rateHz } = CAMERAS[model]
  const folder = scratchFolder()
  const [nodes, ffmpeg, film] = ['nodes', 'ffmpeg', 'film.raw'].map((name) => join(folder, name))
  writeFileSync(film, Buffer.concat(frames))
  const input = `-f rawvideo -pixel_format ${format} -video_size ${size} -framerate ${rateHz}`
  const script = `#!/bin/sh
wanted='-f v4l2 -input_format ${format} -video_size ${asked} -i /dev/video2'
case "$*" in *"$wanted"*) ;; *) echo "Unexpected: $*" >&2; exit 1 ;; esac
all="$*"
echo $$ > '${folder}/pid'
exec ffmpeg \${all%%"$wanted"*} ${paced ? '-re' : ''} -stream_loop -1 ${input} -i '${film}' \${all#*"$wanted"}
`
  writeFileSync(ffmpeg, script, { mode: 0o755 })

  function plugIn() {
    for (const [index, node] of ['video2', 'video3'].entries()) {
      const port = join(folder, '1-4:1.0')
      for (const path of [port, join(nodes, node)]) mkdirSync(path, { recursive: true })
      symlinkSync(port, join(nodes, node, 'device'))
      writeFileSync(join(nodes, node, 'index'), `${index}\n`)
      writeFileSync(join(nodes, node, 'device', 'modalias'), `usb:${usb}d0200dcEFdsc02\n`)
    }
  }
  plugIn()
  return {
    env: { MILLWRIGHT_FFMPEG: ffmpeg, MILLWRIGHT_VIDEO4LINUX: nodes },
    plugIn,
    unplug() {
      rmSync(nodes, { recursive: true })
      process.kill(Number(readFileSync(join(folder, 'pid'), 'utf8')), 'SIGKILL')
    },
  }
}
