import { expect, test } from 'vitest'
import { AS_RECORDED } from '../../../src-main/vocabulary.ts'
import { createRandom } from '../../../src-main/signal/random.ts'
import { signal } from '../../support/histories.ts'
import { minute, spectrum, velocity } from '../../support/readings.ts'
import { bench, channel } from './records.ts'

test('a stored spectrum is plotted where its lines lie, in any quantity', async () => {
  const { api, assetId, store } = bench()
  const spectra = [{ ...spectrum('drive', 0.1 / Math.SQRT2, 'g'), firstHz: 25 }]
  const { measurementId, record } = store([], { time: minute(0), rpm: 1500, spectra })
  expect(await record()).toMatchObject({ holds: 'spectrum', unit: 'g', shaftHz: 25 })

  const source = { measurementId, sensor: 'drive' }
  const display = { ...AS_RECORDED, quantity: 'velocity' }
  const plotted = await api.analysis.spectrum({ ...source, display })
  // A 50 Hz sine of 0.1 g peak.
  expect(plotted).toMatchObject({
    firstHz: 25,
    peaks: [{ hz: 50, amplitude: expect.closeTo(2.207, 2) }],
  })
  expect(plotted.caption).toMatch(/^As the instrument took it/)
  const { traces } = await api.analysis.waterfall({ assetId, sensor: 'drive', until: null })
  expect(traces).toHaveLength(1)
  await expect(api.measurements.plot(source)).rejects.toThrow(/a spectrum here, and no waveform/)
})

test('each reading of a visit is analysed at its own speed, and values are listed', async () => {
  const { store } = bench()
  const random = createRandom(1)
  store([channel(signal(random, 1))], { time: minute(0), rpm: 1500 })
  const fan = store([channel(signal(random, 1), { sensor: 'fan' })], { time: minute(5), rpm: 900 })
  store([], { time: minute(9), values: [velocity('foot', 3)] })
  expect(await fan.facts()).toMatchObject({
    records: [
      { shaftHz: 25, laterTime: null },
      { shaftHz: 15, laterTime: minute(5) },
    ],
    values: [{ sensor: 'foot', value: 3, time: minute(9) }],
  })
  expect((await fan.spectrum()).shaftHz).toBe(15)
})
