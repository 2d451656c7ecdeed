import { packer } from './write-files.ts'

const TYPE_CODES = { Int16: 2, Int32: 3, Uint8: 5, Float32: 9, Float64: 10 }

/**
 * One segment. An object is `{ path, properties, type, values }`. With `sameIndex` it repeats its
 * last index, and with `daqmx: { buffer, offset, widths }` it has 16-bit counts within `raw`.
 * `metadata` lists the objects to describe, where they are fewer than those with data.
 */
export function tdmsSegment(objects, options = {}) {
  const { littleEndian = true, interleaved = false, chunks = 1, raw } = options
  const { metadata = objects, newList = metadata === objects } = options
  const pack = packer(littleEndian)
  const [words, long] = [
    (...values) => pack('Uint32', values),
    (value) => pack('BigUint64', [BigInt(value)]),
  ]
  const text = (value) => [words(Buffer.byteLength(value)), Buffer.from(value)]
  const valueOf = (value) => {
    if (typeof value === 'string') return [words(0x20), ...text(value)]
    if (typeof value === 'number') return [words(10), pack('Float64', [value])]
    const halves = [long(0), long(value.getTime() / 1000 + 2_082_844_800)]
    return [words(0x44), ...(littleEndian ? halves : halves.reverse())]
  }
  const indexOf = ({ type = 'Float64', values, sameIndex, daqmx }) => {
    if (!values || sameIndex) return [words(values ? 0 : 0xffffffff)]
    const count = long(values.length / chunks)
    if (!daqmx) return [words(20, TYPE_CODES[type], 1), count]
    const { buffer, offset, widths } = daqmx
    return [
      words(0x1269, 0xffffffff, 1),
      count,
      words(1, 3, buffer, offset, 0, 0, widths.length, ...widths),
    ]
  }
  const describe = (object) => {
    const properties = Object.entries(object.properties ?? {})
    const listed = properties.flatMap(([name, value]) => [...text(name), ...valueOf(value)])
    return [...text(object.path), ...indexOf(object), words(properties.length), ...listed]
  }
  const filled = objects.filter(({ values }) => values)
  const turns = interleaved ? filled[0].values.length : chunks
  const turnOf = (_, turn) =>
    filled.map(({ type = 'Float64', values }) => {
      const count = values.length / turns
      return pack(type, values.slice(turn * count, (turn + 1) * count))
    })
  const data = raw ?? Buffer.concat(Array.from({ length: turns }, turnOf).flat())
  const head = Buffer.concat(
    metadata.length ? [words(metadata.length), ...metadata.flatMap(describe)] : [],
  )
  const flags = [false, head.length, newList, data.length, false, interleaved, !littleEndian, raw]
  const mask = flags.reduce((sum, isSet, bit) => sum + (isSet ? 2 ** bit : 0), 0)
  const sizes = [long(head.length + data.length), long(head.length)]
  return Buffer.concat([
    Buffer.from('TDSm'),
    packer(true)('Uint32', [mask]),
    words(4713),
    ...sizes,
    head,
    data,
  ])
}
