import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { encode as encodePng } from 'fast-png'
import { encode as encodeJpeg } from 'jpeg-js'
import { describe, expect, test } from 'vitest'
import { readJpeg } from '../../../src-main/formats/thermal/jpeg.ts'
import { isFrameFile, readFrames } from '../../../src-main/formats/thermal/read-frames.ts'
import { celsiusOf, frameStatistics } from '../../../src-main/signal/radiometry.ts'
import { createRandom } from '../../../src-main/signal/random.ts'
import { UserError } from '../../../src-main/user-error.ts'
import { NEEDS_DATA, noPublicData, publicData } from '../../support/public-data.ts'
import { scratchFolder } from '../../support/scratch.ts'
import { frameOf, gridRows, HEIGHT, planckFrame, pumpScene, WIDTH } from '../../support/thermal.ts'
import { flirBlock, flirJpeg, jpegSegment } from './write-flir.ts'

const scene = pumpScene()
const size = { width: WIDTH, height: HEIGHT }
const jpeg = encodeJpeg({ ...size, data: Buffer.alloc(4 * scene.length, 200) }).data
const TIME = Date.UTC(2026, 2, 14, 10, 30)

function written(content, name = 'frame') {
  const path = join(scratchFolder(), name)
  writeFileSync(path, content)
  return path
}
const read = (content, frames = {}, name = 'frame') => [
  ...readFrames(written(content, name), { frames }),
]
const worstError = (frame, truth = scene) =>
  celsiusOf(frame).reduce((worst, value, at) => Math.max(worst, Math.abs(value - truth[at])), 0)
const table = (rows, separator = ',') => rows.map((row) => row.join(separator)).join('\r\n')

describe('camera files', () => {
  const encodings = [{}, { order: 'BE' }, { png: 'plain' }, { png: 'swapped', order: 'BE' }]
  test.each(encodings)('a FLIR JPEG keeps its counts and its time: %o', (encoding) => {
    const made = planckFrame(scene)
    const [{ frame, time }] = read(flirJpeg(jpeg, flirBlock(made, { ...encoding, time: TIME })))
    expect(frame.counts.every((count, at) => count === made.counts[at])).toBe(true)
    expect(worstError(frame)).toBeLessThan(0.01)
    expect(time).toBe(TIME)
  })

  test('a sequence gives each frame, up to where it was cut off, and an unset clock no time', () => {
    const blocks = [TIME, Date.UTC(2000, 0, 1, 6), TIME].map((time) =>
      Buffer.concat([flirBlock(planckFrame(scene), { time }), Buffer.alloc(10)]),
    )
    const frames = readFrames(written(Buffer.concat(blocks).subarray(0, -500)), {})
    expect([frames.next().value.time, frames.next().value.time]).toEqual([TIME, null])
    expect(() => frames.next()).toThrow(/cut off/)
  })

  test('another maker’s data inside or after a JPEG leaves a picture without degrees', () => {
    const inside = jpegSegment(0xe3, Buffer.alloc(999, 0xff))
    const after = Buffer.from('\xff\xd8SDMP\xff\xda', 'latin1')
    const [{ frame }] = read(Buffer.concat([jpeg.subarray(0, 2), inside, jpeg.subarray(2), after]))
    expect(frame).toMatchObject(size)
    expect(frame.rgb[100]).toBeCloseTo(200, -1)
    expect(frameStatistics(frame)).toBeNull()
  })

  test('a 16-bit PNG needs its scale, and a believable one', () => {
    const png = encodePng({ ...size, data: frameOf(scene).counts, depth: 16, channels: 1 })
    expect(() => read(png)).toThrow(/kelvin per count/)
    expect(() => read(png, { kelvinPerCount: 0.1 })).toThrow(/around 26\d\d °C/)
    expect(worstError(read(png, { kelvinPerCount: 0.01 })[0].frame)).toBeLessThan(0.006)
  })

  test('a Topdon frame is read from its lower half, and dated by its name', () => {
    const words = new Uint16Array(256 * 384).fill(0x8010).fill(19_082, 256 * 192)
    const [{ frame, time }] = read(words, {}, 'TC00120240122-131607.raw')
    expect(frameStatistics(frame).maxC).toBeCloseTo(25.006, 3)
    expect(time).toBe(new Date(2024, 0, 22, 13, 16, 7).getTime())
  })

  test('a BMP runs upward, in blue, green and red', () => {
    const bmp = Buffer.alloc(62)
    bmp.write('BM')
    Object.entries({ 10: 54, 14: 40, 18: 1, 22: 2, 28: 24 }).forEach(
      ([at, value]) => (bmp[at] = value),
    )
    bmp.set([1, 2, 3, 0, 4, 5, 6], 54)
    expect([...read(bmp)[0].frame.rgb]).toEqual([6, 5, 4, 3, 2, 1])
  })

  test('an unsupported camera file says what to export instead', () => {
    expect(isFrameFile(written('PK\x03\x04', 'IR_1.IS2'), {})).toBe(true)
    expect(() => read('PK\x03\x04', {}, 'IR_1.IS2')).toThrow(/Fluke.*Export it.*CSV/)
  })

  test('a damaged file gives frames or a message, and never a crash', () => {
    const block = flirBlock(planckFrame(scene), { png: 'swapped' })
    const png = encodePng({ ...size, data: new Uint8Array(scene.length), channels: 1 })
    const files = fc.constantFrom(block, flirJpeg(jpeg, block), jpeg, Buffer.from(png))
    const harm = fc.tuple(fc.nat(1300), fc.nat(255), fc.nat(12_000))
    fc.assert(
      fc.property(files, harm, (file, [at, value, length]) => {
        const bytes = Buffer.from(file.subarray(0, length + 1))
        bytes[at % bytes.length] = value
        try {
          expect(read(bytes)).toHaveLength(1)
        } catch (error) {
          expect(error).toBeInstanceOf(UserError)
        }
      }),
      { numRuns: 100, seed: 1 },
    )
  })
})

describe('temperature grids', () => {
  const rows = gridRows(scene)
  const columns = rows[0].map((_, at) => at)
  const fahrenheit = gridRows(scene.map((value) => 1.8 * value + 32))
  const layouts = {
    bare: [table(rows), { unit: '°C' }],
    'in kelvin': [table(gridRows(scene.map((value) => value + 273.15)), ' '), { unit: 'K' }],
    'with its unit': [`Unit:,°F\nReflected:,20 °C\nSize,96,72\n\n${table(fahrenheit)}\nEnd`, {}],
    'with numbered rows and columns': [
      table([['Axis X/Y', ...columns], ...rows.map((row, at) => [at, ...row, ''])]),
      { unit: '°C' },
    ],
    'with a frame label and decimal commas': [
      table(
        rows.map((row, at) => [at ? '' : 'Frame 1', ...row]),
        ';',
      ).replaceAll('.', ','),
      { unit: '°C' },
    ],
  }
  test.each(Object.entries(layouts))('a grid %s', (_, [text, frames]) => {
    expect(isFrameFile(written(text), {})).toBe(true)
    const [{ frame }] = read(text, frames)
    expect(frame).toMatchObject(size)
    expect(worstError(frame)).toBeLessThan(0.011)
  })

  test('its unit is never guessed or overruled', () => {
    expect(() => read(table(rows))).toThrow(/°C, °F or K/)
    expect(() => read(`Unit: °F\n${table(rows)}`, { unit: '°C' })).toThrow(/file says °F/)
    expect(() => read(table(rows), { unit: 'K' })).toThrow(/no thermal camera/)
  })

  test('an empty cell has no temperature, and a short row or a word is refused', () => {
    const changed = (row) => table(rows.with(5, row))
    const [{ frame }] = read(changed(rows[5].with(3, '')), { unit: '°C' })
    expect([...celsiusOf(frame).subarray(5 * WIDTH + 3, 5 * WIDTH + 5)]).toEqual([
      NaN,
      expect.closeTo(scene[5 * WIDTH + 4], 1),
    ])
    expect(() => read(changed(rows[5].slice(1)))).toThrow(/Line 6 has 95 cells/)
    expect(() => read(changed(rows[5].with(3, 'hot')))).toThrow(/Line 6 holds "hot"/)
    expect(() => read(table(rows).slice(0, -500), { unit: '°C' })).toThrow(/Line 72/)
  })

  test('grids and recordings in one folder are told apart, whatever is stated', () => {
    const random = createRandom(1)
    const noise = (width, height) =>
      gridRows(Float32Array.from({ length: width * height }, random.normal), width)
    const both = { rateHz: 1000, channels: [{ source: '1' }], frames: { unit: '°C' } }
    const probes = columns.map((at) => `probe ${at} (°C)`)
    expect(isFrameFile(written(table(rows)), both)).toBe(true)
    expect(isFrameFile(written(table(rows)), { ...both, frames: {} })).toBe(true)
    expect(isFrameFile(written(table(noise(6, 2560))), { frames: { unit: '°C' } })).toBe(false)
    expect(isFrameFile(written(table(noise(32, 100))), {})).toBe(false)
    expect(isFrameFile(written(table(noise(32, 100))), both)).toBe(false)
    expect(isFrameFile(written(table([probes, ...rows])), {})).toBe(false)
  })
})

describe.skipIf(noPublicData)(`real cameras${NEEDS_DATA}`, () => {
  const path = (name) => publicData('radiometric', name)
  const first = (name, frames = {}) => readFrames(path(name), { frames }).next().value.frame

  test('every pixel is within 0.01 °C of FLIR’s own export', () => {
    const exported = readFileSync(path('test_image.csv'), 'utf8')
      .trim()
      .split(/[,\s]+/)
      .map(Number)
    expect(exported).toHaveLength(160 * 120)
    expect(worstError(first('test_image.jpg'), exported)).toBeLessThan(0.001)
    expect(worstError(first('test_image.csv', { unit: '°C' }), exported)).toBeLessThan(0.0051)
  })

  test('a FLIR file gives the visual photograph that it carries', () => {
    const { picture } = readJpeg(Buffer.from(first('FLIR_AX8.jpg').photograph))
    expect([picture.width, picture.height]).toEqual([640, 480])
    expect(first('FLIR_E40.jpg').photograph).toBeUndefined()
  })

  test('every FLIR file has the counts and temperatures that ExifTool’s values give', () => {
    const expected = Object.entries(JSON.parse(readFileSync(path('expected.json'), 'utf8')))
    expect(expected).toHaveLength(15)
    for (const [name, { width, height, raw_sum: sum, celsius }] of expected) {
      const frame = first(name)
      expect([frame.width, frame.height, frame.counts.reduce((a, b) => a + b)]).toEqual([
        width,
        height,
        sum,
      ])
      const { minC, maxC, meanC } = frameStatistics(frame)
      const pixels = celsiusOf(frame)
      const centre = pixels[(height >> 1) * width + (width >> 1)]
      const found = { min: minC, max: maxC, mean: meanC, px00: pixels[0], centre }
      for (const key in found) expect(Math.abs(found[key] - celsius[key]), name).toBeLessThan(0.001)
    }
  })

  test.each([
    ['TC00120240122-131607.raw', 256, 16.04, 44.54],
    ['example.irg', 192, 25.85, 49.23],
    ['example_radiometric.tiff', 640, -3.43, 9.93],
  ])('%s', (name, width, minC, maxC) => {
    const frame = first(name, { kelvinPerCount: 0.04 })
    expect(frame.width).toBe(width)
    expect(frameStatistics(frame)).toMatchObject({
      minC: expect.closeTo(minC, 1),
      maxC: expect.closeTo(maxC, 1),
    })
  })
})
