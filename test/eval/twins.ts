import { rmSync } from 'node:fs'
import { ensureAsset, updateAsset } from '../../src-main/history/assets.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { storedSummary } from '../../src-main/workflows/health/stored.ts'
import { updateHealth } from '../../src-main/workflows/health/update.ts'
import { importSources } from '../../src-main/workflows/import/import.ts'
import { correctLabels } from '../../src-main/workflows/label/label.ts'
import { publicData } from '../support/public-data.ts'
import { scratchFolder } from '../support/scratch.ts'

const FAULTY = ['unbalance', 'misalignment', 'bearing'].flatMap((fault) =>
  [1, 2, 3].map((number) => `${fault}-${number}`),
)

const CHANNELS = ['x', 'y', 'z'].map((name, at) => ({
  source: `${at + 1}`,
  name,
  kind: 'vibration',
  unit: 'g',
}))

/**
 * The healthy pump's first two records are labelled normal, and every other record is the only one
 * of a twin. No class or bearing is given. `healthy` has the third record's level as a twin's, and
 * then as the healthy pump's own.
 */
export async function twinLevels() {
  const workspace = openWorkspace(scratchFolder())
  const context = { workspace, progress() {} }
  async function add(asset, records) {
    const { id } = ensureAsset(workspace, asset, false)
    updateAsset(workspace, id, { twins: 'Pumps', rpm: 2980 })
    const paths = records.map((record) => publicData('pumps', `${record}.wav`))
    await importSources(context, { asset, paths, reading: { channels: CHANNELS }, settings: {} })
    return id
  }
  async function levelsOf(assetIds) {
    await updateHealth(context, {})
    return assetIds.map((id) => storedSummary(workspace, id).summary.verdict.level)
  }
  try {
    const known = await add('known good', ['normal-1', 'normal-2'])
    correctLabels(workspace, known, [1, 2], { field: 'level', value: 0 })
    const twins = []
    for (const record of FAULTY) twins.push(await add(record, [record]))
    const faulty = await levelsOf(twins)
    const healthy = await levelsOf([await add('healthy twin', ['normal-3'])])
    await add('known good', ['normal-3'])
    return { faulty, healthy: [...healthy, ...(await levelsOf([known]))] }
  } finally {
    workspace.close()
    rmSync(workspace.folder, { recursive: true })
  }
}

export async function evalTwins(record) {
  const { faulty, healthy } = await twinLevels()
  record('twins: the third healthy record is normal, on a twin', Number(healthy[0] === 0), 1)
  record('twins: the same, on its own pump', Number(healthy[1] === 0), 1)
  record('twins: faulty records of 9 that are raised', faulty.filter((level) => level).length, 9)
}
