import { expect, onTestFinished, test, vi } from 'vitest'
import { ensureAsset } from '../../../src-main/history/assets.ts'
import { listMeasurements } from '../../../src-main/history/measurements.ts'
import { storeMeasurement } from '../../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../../src-main/history/workspace.ts'
import { createRandom } from '../../../src-main/signal/random.ts'
import { createArrivalStore, timeOf } from '../../../src-main/workflows/monitor/arrival.ts'
import { measurement } from '../../support/histories.ts'
import { minute, overall, velocity } from '../../support/readings.ts'
import { scratchFolder } from '../../support/scratch.ts'

const YEAR = 525_600
const [NOW, AFTER] = [minute(0), (latest) => minute(latest) + 1]
const RESET = (Date.UTC(2000, 2) - NOW) / 60_000

// In minutes from now: the record's own time, when its file was written, and the asset's latest.
test.each([
  ['a present one', 0, undefined, -10, NOW, null],
  ['a late one', -4 * YEAR, undefined, -10, minute(-4 * YEAR), null],
  ['an old first one', -20 * YEAR, undefined, null, minute(-20 * YEAR), null],
  ['one slightly ahead', 4, undefined, -10, minute(4), null],
  ['one in the future', 6, undefined, -10, NOW, 'ahead'],
  ['a first one in the future', YEAR, undefined, null, NOW, 'ahead'],
  ['one that follows on while the laptop is behind', 64, undefined, 60, minute(64), null],
  ['one that leaps while the laptop is behind', 70, undefined, 60, AFTER(60), 'ahead'],
  ['one years before the latest', -6 * YEAR, undefined, -10, NOW, 'behind'],
  ['a first one from a reset clock', RESET, undefined, null, NOW, 'behind'],
  ['a reset clock that runs on', RESET + 1, undefined, RESET, NOW, 'behind'],
  ['an undated message', null, undefined, -10, NOW, 'missing'],
  ['an undated message while the laptop is behind', null, undefined, 60, AFTER(60), 'missing'],
  ['an old undated file', null, -500, -10, minute(-500), 'missing'],
  ['a new undated file', null, -2, -1, AFTER(-1), 'missing'],
  ['an undated file while the laptop is behind', null, -500, 60, AFTER(60), 'missing'],
  ['an undated file from a wrong clock', null, YEAR, -10, NOW, 'missing'],
])('the time of %s', (_, own, written, latest, time, doubt) => {
  const at = (count) => (typeof count === 'number' ? minute(count) : count)
  const arrival = { capture: overall(at(own), []), origin: 'record', writtenAt: at(written) }
  expect(timeOf(arrival, NOW, at(latest))).toEqual({ time, doubt })
})

function live() {
  const workspace = openWorkspace(scratchFolder())
  vi.setSystemTime(minute(1000))
  onTestFinished(() => {
    vi.useRealTimers()
    workspace.close()
  })
  const { id } = ensureAsset(workspace, 'pump', false)
  const [store, random] = [createArrivalStore(workspace, id), createRandom(1)]
  return {
    workspace,
    id,
    arrive: (origin, capture) => store({ capture, origin, file: null }),
    shaking: (time, rms = { a: 1 }) => measurement(random, { rms, time }),
    stored: () => listMeasurements(workspace, id),
  }
}

test('a stream stays the latest when the clock is set back, and follows no future file', () => {
  const { workspace, id, arrive, shaking, stored } = live()
  storeMeasurement(workspace, id, shaking(minute(YEAR)))
  arrive('stream', shaking(minute(1000)))
  vi.setSystemTime(minute(-YEAR))
  arrive('stream', shaking(minute(-YEAR)))
  arrive('stream', shaking(minute(1 - YEAR), { b: 1 }))
  expect(stored().map(({ time }) => time - minute(1000))).toEqual([0, 1, 2, 60_000 * (YEAR - 1000)])
  expect(workspace.sql('SELECT id FROM measurements WHERE future').pluck().all()).toEqual([1])
})

test('a speed that comes alone goes to the measurement that it is nearest to', () => {
  const { arrive, stored } = live()
  const speed = (at, value) =>
    arrive('record', overall(minute(at), [{ sensor: 'shaft', kind: 'speed', unit: 'rpm', value }]))
  const reading = (at, facts) => arrive('record', overall(minute(at), [velocity('a', 1)], facts))
  speed(0, 900)
  reading(1)
  speed(5, 1000)
  reading(10)
  speed(11, 1100)
  reading(20, { rpm: 50 })
  speed(20, 1200)
  reading(100)
  expect(stored().map(({ rpm }) => rpm)).toEqual([900, 1100, 50, null])
})
