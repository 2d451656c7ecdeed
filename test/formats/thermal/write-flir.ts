import { encode } from 'fast-png'

/** An FFF block. `png` is 'plain' or 'swapped', and `order` is that of the table and the records. */
export function flirBlock(
  { width, height, counts, scale },
  { order = 'LE', png, time = 0, photograph } = {},
) {
  const put = (bytes, type, at, value) => bytes[`write${type}${order}`](value, at)
  const words = Buffer.from(Uint16Array.from(counts).buffer)
  if (png ? png === 'swapped' : order === 'BE') words.swap16()
  const data = new Uint16Array(words.buffer)
  const pixels = png ? encode({ width, height, data, depth: 16, channels: 1 }) : words
  const raw = Buffer.concat([Buffer.alloc(32), pixels])
  ;[2, width, height].forEach((value, at) => put(raw, 'UInt16', 2 * at, value))

  const info = Buffer.alloc(0x400)
  const { conditions: set, atmosphere: air } = scale
  const floats = {
    ...{ 0x20: set.emissivity, 0x24: set.distanceM, 0x28: set.reflectedC + 273.15 },
    ...{ 0x2c: set.airC + 273.15, 0x30: set.windowC + 273.15, 0x34: set.windowTransmission },
    ...{ 0x3c: set.humidity, 0x58: scale.r1, 0x5c: scale.b, 0x60: scale.f, 0x30c: scale.r2 },
    ...{ 0x70: air.alpha1, 0x74: air.alpha2, 0x78: air.beta1, 0x7c: air.beta2, 0x80: air.x },
  }
  for (const [at, value] of Object.entries(floats)) put(info, 'Float', Number(at), value)
  put(info, 'UInt16', 0, 2)
  put(info, 'Int32', 0x308, scale.o)
  put(info, 'UInt32', 0x384, time / 1000)

  const head = Buffer.alloc(160)
  head.write('FFF')
  const fields = { 0x14: 100, 0x18: 64, 0x1c: 3, 0x4c: 160, 0x50: info.length }
  Object.assign(fields, { 0x6c: 160 + info.length, 0x70: raw.length })
  const visible = photograph ? Buffer.concat([Buffer.alloc(32), photograph]) : Buffer.alloc(0)
  Object.assign(fields, { 0x8c: 160 + info.length + raw.length, 0x90: visible.length })
  for (const [at, value] of Object.entries(fields)) put(head, 'UInt32', Number(at), value)
  put(head, 'UInt16', 0x40, 0x20)
  put(head, 'UInt16', 0x60, 0x01)
  if (photograph) put(head, 'UInt16', 0x80, 0x0e)
  return Buffer.concat([head, info, raw, visible])
}

export function jpegSegment(marker, body) {
  const length = body.length + 2
  return Buffer.concat([Buffer.from([0xff, marker, length >> 8, length & 255]), body])
}

/** Puts a block into a JPEG in two pieces. */
export function flirJpeg(jpeg, block) {
  const pieces = [block.subarray(0, 1000), block.subarray(1000)].map((piece, at) =>
    jpegSegment(0xe1, Buffer.concat([Buffer.from('FLIR\0\x01'), Buffer.from([at, 1]), piece])),
  )
  return Buffer.concat([jpeg.subarray(0, 2), ...pieces, jpeg.subarray(2)])
}
