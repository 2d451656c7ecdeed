import { expect, onTestFinished, test } from 'vitest'
import { findAsset, updateAsset } from '../../../src-main/history/assets.ts'
import { openWorkspace } from '../../../src-main/history/workspace.ts'
import { matchesSearch } from '../../../src-main/vocabulary.ts'
import { steady, storeHistory } from '../../support/histories.ts'
import { openService } from '../../support/service.ts'

test('criticality orders equal levels and no others, and the brief list agrees with the whole', async () => {
  const { api, close, workspaceFolder } = openService()
  onTestFinished(close)
  const workspace = openWorkspace(workspaceFolder)
  onTestFinished(workspace.close)
  const plant = { A: 'low', B: null, C: 'high', Worn: 'low' }
  for (const [name, criticality] of Object.entries(plant)) {
    const worn = name === 'Worn' ? steady(3, 7) : []
    storeHistory(workspaceFolder, [...steady(20, 1), ...worn], { name })
    updateAsset(workspace, findAsset(workspace, name).id, { criticality, tag: `007-${name}` })
  }

  const whole = await api.assets.overview()
  expect(whole.map(({ name }) => name)).toEqual(['Worn', 'C', 'B', 'A'])
  expect(whole.filter((one) => matchesSearch(one, '007-c'))).toMatchObject([{ name: 'C' }])
  const brief = await api.assets.glance()
  const shown = ({ id, verdict, alarms, round }) => [
    id,
    verdict.level,
    verdict.cause,
    alarms,
    round,
  ]
  expect(brief.map(shown)).toEqual(whole.map(shown))
  expect(await api.assets.glanceAt({ assetId: whole[0].id })).toEqual(whole[0])

  // Written by another connection, and then by the service's own.
  const stamps = [await api.assets.stamp()]
  updateAsset(workspace, whole[1].id, { area: 'Mill' })
  stamps.push(await api.assets.stamp())
  await api.assets.delete({ assetId: whole[0].id })
  stamps.push(await api.assets.stamp())
  expect(new Set(stamps).size).toBe(3)
  expect(await api.assets.glanceAt({ assetId: whole[0].id })).toBeNull()
})
