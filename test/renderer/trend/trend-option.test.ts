import { expect, test } from 'vitest'
import { PALETTES } from '../../../src-renderer/shell/palettes.ts'
import { whenOf } from '../../../src-renderer/trend/measures.ts'
import { tellingPlaces } from '../../../src-renderer/trend/telling.ts'
import {
  marksOf,
  timeAxis,
  trendOption,
  valueAxis,
} from '../../../src-renderer/trend/trend-option.ts'

function seriesOf(points, values = points.map(() => 1)) {
  const placed = points.map((point, x) => ({ x, level: null, ...point }))
  const places = tellingPlaces(placed, values, [0, points.length], 600)
  const marks = marksOf(placed, values, { span: [0.5, 2] }, places)
  return trendOption(marks, { palette: PALETTES.dark }).series
}

test('a lone spike, dip or label survives among a month of measurements, and a picture is left out', () => {
  const points = Array(86_400).fill({ level: 0 })
  const values = Array(86_400).fill(1)
  Object.assign(values, { 100: 9, 40_001: 0.7 })
  Object.assign(points, { 500: { level: 2 }, 900: { pictureOnly: true } })
  const [normal, moderate, ...rest] = seriesOf(points, values).map(({ data }) => data)
  expect(normal.length).toBeLessThanOrEqual(1200)
  expect(normal.filter(([, y]) => y !== 1).map(([x]) => x)).toEqual([100, 40_001])
  expect([moderate, rest]).toEqual([[[500, 1, 500]], []])
})

test('levels, stops and excluded measurements differ in shape, and not only in colour', () => {
  const levels = [0, 1, 2, 3].map((level) => ({ level }))
  const series = seriesOf([...levels, { stopped: true }, { level: 3, excluded: true }])
  expect(new Set(series.map(({ symbol }) => symbol)).size).toBe(6)
})

test('the engineer’s label is outlined', () => {
  const [outline, body] = seriesOf([{ level: 1, levelOrigin: 'engineer' }])
  expect(outline.data).toEqual(body.data)
  expect(outline.symbolSize).toBeGreaterThan(body.symbolSize)
})

test('a measurement with no value, or zero, lies on the bottom of a logarithmic axis', () => {
  const [stops] = seriesOf([{ stopped: true }, { stopped: true }], [null, 0])
  expect(stops.data.map(([, y]) => y)).toEqual([0.5, 0.5])
})

test.each([[[]], [[0]], [[3]], [[0, 0.2, 7]]])(
  'the axes have a width for the values %j',
  (values) => {
    const points = values.map((x) => ({ x }))
    const axes = [
      valueAxis('', values, true),
      valueAxis('', values, false),
      timeAxis({ axis: { kind: 'order' }, points }),
    ]
    for (const { span } of axes) expect(span[1] - span[0]).toBeGreaterThan(0)
  },
)

test('only a clock time is told as a date, with its month spelled', () => {
  const first = { time: Date.UTC(2026, 2, 4, 12), spaced: true }
  const later = { time: first.time + 3_610_000, spaced: true }
  expect(whenOf(later, first)).toBe('1 h 10 s after the first')
  expect(whenOf({ ...later, spaced: false }, first)).toContain('March 2026')
  expect(whenOf({ time: null }, first)).toBe('Undated')
})
