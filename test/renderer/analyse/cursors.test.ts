import { expect, test } from 'vitest'
import { cursorMarks, moved, readout, snapped } from '../../../src-renderer/analyse/cursors.ts'
import { spectrumFigure } from '../../../src-renderer/analyse/figures.ts'

const shown = {
  name: 'velocity',
  unit: 'mm/s',
  decibels: { reference: 1e-6, unit: 'dB re 1 nm/s' },
}
const amplitudes = Array.from({ length: 101 }, (_, line) => ({ 25: 1, 50: 0.1 })[line] ?? 0)
const spectrum = {
  shown,
  amplitudes,
  firstHz: 0,
  stepHz: 1,
  scaling: 'rms',
  shaftHz: 25,
  bandHz: null,
}
const figure = (axis, decibels = false, overlay) =>
  spectrumFigure(spectrum, { axis, decibels }, overlay)
const cursors = { first: 25, second: 50 }

test('a reading is in the units of the axes', () => {
  expect(readout('single', cursors, figure('cpm'), 25)).toBe('A 1500 CPM (1×): 1 mm/s RMS')
  expect(readout('delta', cursors, figure('orders', true), 25)).toBe(
    'A 1 orders: 120.0 dB re 1 nm/s · B − A 1 orders: -20.0 dB',
  )
})

test('a reading gives the overlay’s value too, as far as that reaches', () => {
  const before = { ...spectrum, amplitudes: amplitudes.slice(0, 40).map((value) => value / 4) }
  const at = (first) =>
    readout('single', { first, second: null }, figure('hz', false, before), null)
  expect([at(25), at(50)]).toEqual(['A 25 Hz: 1 mm/s RMS (overlay 0.25)', 'A 50 Hz: 0.1 mm/s RMS'])
})

test('harmonic and sideband cursors mark their families', () => {
  const places = (...given) => cursorMarks(...given).map(({ x }) => x)
  expect(places('harmonic', cursors).slice(0, 4)).toEqual([25, 50, 75, 100])
  expect(places('sideband', { first: 500, second: 490 }).slice(0, 5)).toEqual([
    500, 490, 510, 480, 520,
  ])
})

test('a click snaps to a near peak, and the keys step by lines and peaks within the curve', () => {
  const { curve } = figure('hz')
  const peaks = [25.2, 50.1]
  expect([24, 70].map((x) => snapped(curve, peaks, x, 0.5))).toEqual([25.2, 70])
  const press = (key, x, shiftKey = false) => moved({ key, shiftKey }, x, curve, peaks, [0, 100])
  expect([press('ArrowUp', 25.2), press('ArrowLeft', 0), press('ArrowRight', 9, true)]).toEqual([
    50.1, 0, 9.1,
  ])
  expect(press('Tab', 9)).toBeUndefined()
})

test('an overlay is matched by orders, and is left out if it is of something else', () => {
  const slower = { ...spectrum, shaftHz: 20 }
  expect(
    [figure('orders', false, slower), figure('hz', false, slower)].map(
      ({ reference }) => reference.step,
    ),
  ).toEqual([1.25, 1])
  expect(figure('hz', false, { ...spectrum, scaling: 'peak' }).reference).toBeUndefined()
})
