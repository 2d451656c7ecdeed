import { wordsOf } from '../../formats/thermal/picture.ts'
import { CENTIKELVIN, type CameraModel, type RadiometricFrame } from '../../vocabulary.ts'
import { Outage } from '../driver.ts'

type Picture = Omit<RadiometricFrame, 'sensor'>

export interface Model {
  /** Vendor and product, in lower-case hexadecimal. */
  usbId: string
  /** What to ask the camera for. Each pixel has two bytes. */
  stream: { width: number; height: number; fourcc: string; ffmpegFormat: string }
  picture: { width: number; height: number; rateHz: number }
  /** Null while the camera says that its shutter is, or has just been, shut. */
  decode(bytes: Buffer): Picture | null
}

/** Places of words in the Lepton's telemetry rows, and the status word's bits. */
const TELEMETRY = { uptime: 1, status: 3, lastShutter: 30, linear: 208, resolution: 209 }
const STATUS = { shutter: 0b11_0000, shutterRunning: 0b10_0000, automaticGain: 1 << 12 }
/** The correction takes 0.9 s, and the picture needs a moment after it. */
const SHUTTER_MS = 1500

const LEPTON = { width: 160, height: 120 }
const P2 = { width: 256, height: 192 }

export const MODELS: Record<CameraModel, Model> = {
  lepton: {
    usbId: '1e4e:0100',
    stream: { width: 160, height: 122, fourcc: 'Y16 ', ffmpegFormat: 'gray16le' },
    picture: { ...LEPTON, rateHz: 9 },
    decode: decodeLepton,
  },
  p2: {
    usbId: '0bda:5830',
    stream: { width: 256, height: 384, fourcc: 'YUY2', ffmpegFormat: 'yuyv422' },
    picture: { ...P2, rateHz: 25 },
    // The upper half is a preview.
    decode: (bytes) => pictureOf(bytes.subarray(bytes.length / 2), P2, 1 / 64),
  },
}

export const frameBytes = ({ stream }: Model) => 2 * stream.width * stream.height

export const modelWith = (usbId: string) =>
  (Object.keys(MODELS) as CameraModel[]).find((model) => MODELS[model].usbId === usbId)

export const wrongFormat = ({ stream }: Model) =>
  new Outage(
    'settings',
    `The camera does not send raw frames of ${stream.width}×${stream.height}.`,
    'Check its model and firmware: look-alikes send other sizes, and cannot be read.',
  )

function pictureOf(bytes: Buffer, size: typeof P2, kelvinPerCount: number): Picture {
  const counts = wordsOf(bytes, size.width * size.height, 'LE')
  return { ...size, counts, scale: { ...CENTIKELVIN, kelvinPerCount } }
}

function decodeLepton(bytes: Buffer): Picture | null {
  const telemetry = bytes.subarray(2 * LEPTON.width * LEPTON.height)
  const word = (at: number) => telemetry.readUint16LE(2 * at)
  const double = (at: number) => telemetry.readUint32LE(2 * at)
  const status = double(TELEMETRY.status)
  const sinceShutter = (double(TELEMETRY.uptime) - double(TELEMETRY.lastShutter)) >>> 0
  if ((status & STATUS.shutter) === STATUS.shutterRunning || sinceShutter < SHUTTER_MS) return null

  const kelvinPerCount = [0.1, 0.01][word(TELEMETRY.resolution)]
  if (word(TELEMETRY.linear) !== 1 || !kelvinPerCount || status & STATUS.automaticGain) {
    throw new Outage(
      'settings',
      'This Lepton is not sending temperatures.',
      'Use a Lepton 3.5 with radiometry (TLinear) on. A Lepton 3.0 measures no temperatures.',
    )
  }
  return pictureOf(bytes, LEPTON, kelvinPerCount)
}
