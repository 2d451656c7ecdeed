import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { deflateSync } from 'node:zlib'
import { scratchFolder } from './scratch.ts'

/** Writes text or bytes, by default into a new scratch folder, and returns the path. */
export function writeFile(name, content, folder = scratchFolder()) {
  const path = join(folder, name)
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, content)
  return path
}

/** `columns` maps each heading to its values. With `rateHz`, a time column comes first. */
export function csvText(columns, { rateHz = 0, separator = ',', header = true } = {}) {
  const [first] = Object.values(columns)
  const times = rateHz ? { 'Time (s)': Array.from(first, (_, row) => row / rateHz) } : {}
  const all = { ...times, ...columns }
  const rows = Array.from(first, (_, row) => Object.values(all).map((values) => values[row]))
  return [...(header ? [Object.keys(all)] : []), ...rows]
    .map((cells) => `${cells.join(separator)}\n`)
    .join('')
}

/** `channels` holds one array a channel, within ±1 unless `float`. */
export function wavBytes(
  channels,
  { rateHz = 8000, bits = 16, float = false, container = 'RIFF', extensible = false } = {},
) {
  const pack = packer(container !== 'RIFX')
  const chunk = (id, body, size = body.length) =>
    Buffer.concat([Buffer.from(id), pack('Uint32', [size]), body, Buffer.alloc(body.length % 2)])
  const values = Array.from(channels[0], (_, frame) => channels.map((one) => one[frame])).flat()
  const data = float ? pack(`Float${bits}`, values) : packIntegers(values, bits, container)
  const [tag, frameBytes] = [float ? 3 : 1, (channels.length * bits) / 8]
  const extension = [pack('Uint16', [22, bits]), pack('Uint32', [0, tag, 0, 0, 0])]
  const format = Buffer.concat([
    pack('Uint16', [extensible ? 0xfffe : tag, channels.length]),
    pack('Uint32', [rateHz, rateHz * frameBytes]),
    pack('Uint16', [frameBytes, bits]),
    ...(extensible ? extension : []),
  ])
  const isLong = container === 'RF64'
  const body = Buffer.concat([
    Buffer.from('WAVE'),
    ...(isLong ? [chunk('ds64', pack('Uint32', [0, 0, data.length, 0, 0, 0, 0]))] : []),
    chunk('fmt ', format),
    chunk('data', data, isLong ? 0xffffffff : data.length),
  ])
  return chunk(container, body)
}

/** A value is a number, an array (a column), an array of rows, a string or an object (a struct). */
export function matBytes(variables, { compressed = false, littleEndian = true } = {}) {
  const pack = packer(littleEndian)
  const element = (type, body, padding = -body.length & 7) =>
    Buffer.concat([pack('Uint32', [type, body.length]), body, Buffer.alloc(padding)])
  const matrix = (name, value) => {
    const [kind, shape, ...content] = describe(value)
    const flags = element(6, pack('Uint32', [kind, 0]))
    const heading = [flags, element(5, pack('Int32', shape)), element(1, Buffer.from(name))]
    return element(14, Buffer.concat([...heading, ...content]))
  }
  const describe = (value) => {
    if (typeof value === 'string') return [4, [1, value.length], element(16, Buffer.from(value))]
    if (typeof value === 'number') return describe([value])
    if (value.length === undefined) {
      const names = Object.keys(value).map((field) => field.padEnd(32, '\0'))
      const heading = [element(5, pack('Int32', [32])), element(1, Buffer.from(names.join('')))]
      return [2, [1, 1], ...heading, ...Object.values(value).map((field) => matrix('', field))]
    }
    const rows = Array.from(value, (row) => [row].flat())
    const byColumn = transposed(rows).flat()
    return [6, [rows.length, rows[0].length], element(9, pack('Float64', byColumn))]
  }
  const stored = Object.entries(variables)
    .map(([name, value]) => matrix(name, value))
    .map((bytes) => (compressed ? element(15, deflateSync(bytes), 0) : bytes))
  const title = Buffer.from('MATLAB 5.0 MAT-file'.padEnd(124))
  return Buffer.concat([title, pack('Uint16', [0x0100, 0x4d49]), ...stored])
}

/** Each variable is an array of rows. */
export function mat4Bytes(variables, { littleEndian = true } = {}) {
  const pack = packer(littleEndian)
  const stored = Object.entries(variables).flatMap(([name, rows]) => [
    pack('Uint32', [littleEndian ? 0 : 1000, rows.length, rows[0].length, 0, name.length + 1]),
    Buffer.from(`${name}\0`),
    pack('Float64', transposed(rows).flat()),
  ])
  return Buffer.concat(stored)
}

export const transposed = (rows) => rows[0].map((_, column) => rows.map((row) => row[column]))

export function packer(littleEndian) {
  return (type, values) => {
    const size = globalThis[`${type}Array`].BYTES_PER_ELEMENT
    const view = new DataView(new ArrayBuffer(values.length * size))
    values.forEach((value, index) => view[`set${type}`](index * size, value, littleEndian))
    return Buffer.from(view.buffer)
  }
}

function packIntegers(values, bits, container) {
  const [size, fullScale] = [bits / 8, 2 ** (bits - 1)]
  const bytes = Buffer.alloc(values.length * size)
  values.forEach((value, index) => {
    const count = Math.max(-fullScale, Math.min(fullScale - 1, Math.round(value * fullScale)))
    if (bits === 8) bytes[index] = count + fullScale
    else bytes[container === 'RIFX' ? 'writeIntBE' : 'writeIntLE'](count, index * size, size)
  })
  return bytes
}
