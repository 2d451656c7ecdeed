import { expect, test } from 'vitest'
import { getMeasurement, loadWaveform } from '../../src-main/history/measurements.ts'
import { getModel } from '../../src-main/history/models.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { standardise } from '../../src-main/learning/features/scaler.ts'
import { part, pool, waveformFeatures } from '../../src-main/learning/features/window-features.ts'
import { gadf } from '../../src-main/signal/gadf.ts'
import { steady } from '../support/histories.ts'
import { machine, testService } from '../support/machines.ts'

test('the push goes to the sensor that tells, and the answer is the one that was stored', async () => {
  const specs = [steady(30, 0.5), steady(30, 4)].flat()
  const { api, assetId, ids } = machine(specs.map(({ rms }) => ({ rms: { ...rms, fan: 0.4 } })))
  await expect(api.experiments.explain({ assetId })).rejects.toThrow('no trained model')
  await api.labels.cluster({ assetId })
  // A model can know a measurement that it has learned by its noise alone.
  const correction = { field: 'excluded', value: true }
  await api.labels.correct({ assetId, measurementIds: ids.slice(-1), correction })
  await api.training.train({ assetId, target: 'level', method: 'spectral' })

  const { answer, confidence, guess, sensors, pictures } = await api.experiments.explain({
    assetId,
  })
  const stored = (await api.assessments.stored({ assetId })).at(-1)
  expect(answer).toBe(stored.level)
  expect(confidence).toBeCloseTo(stored.confidence, 5)
  const [drive, fan] = sensors
  expect(guess + drive.push + fan.push).toBeCloseTo(confidence, 5)
  expect(drive.push).toBeGreaterThan(Math.abs(fan.push))
  expect(drive.alone.answer).toBe(answer)
  expect(pictures).toEqual([])
  await expect(api.experiments.explain({ assetId, number: 61 })).rejects.toThrow('has 60')
})

test('the pictures are the network’s own inputs, and the regions its own detector’s', async () => {
  const { api, workspaceFolder } = testService()
  const { assetId } = await api.imports.simulate({ asset: 'rig', count: 24, seed: 1 })
  await api.labels.cluster({ assetId })
  await api.training.train({ assetId, target: 'level', method: 'joint', epochs: 1 })
  const { network, pictures, frames } = await api.experiments.explain({ assetId, number: 3 })

  const workspace = openWorkspace(workspaceFolder)
  const { sensors, encoding } = getModel(workspace, assetId, network).card
  const { chosen } = await api.analysis.browse({ assetId, number: 3 })
  expect(new Set(pictures.map(({ kind }) => kind))).toEqual(new Set(['gadf', 'mfcc']))
  for (const record of getMeasurement(workspace, chosen.id).waveforms) {
    const at = sensors.findIndex(({ name }) => name === record.sensor)
    const features = waveformFeatures(loadWaveform(workspace, record.id), sensors[at].settings)
    const expected =
      sensors[at].kind === 'sound'
        ? part(standardise(features, encoding.scalers[at], features), 'mfcc')
        : gadf(pool(part(features, 'spectrum'), new Float32Array(32)))
    const [shown] = pictures.find(({ sensor }) => sensor === record.sensor).windows
    expect(shown.flat()).toEqual([...expected].map((value) => expect.closeTo(value, 3)))
  }
  workspace.close()
  expect(frames).toMatchObject([{ detector: sensors.at(-1).settings.detector }])
  expect(frames[0].regions[0].maxC).toBeGreaterThan(20)
})
