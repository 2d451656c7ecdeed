import { storeLog } from '../../src-main/history/store-log.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { range } from '../../src-main/signal/statistics.ts'
import {
  CRITICALITIES,
  DAY_MS,
  PLAIN_MACHINE,
  PLAIN_SET_UP,
  withTemplate,
} from '../../src-main/vocabulary.ts'
import { gradeAsset } from '../../src-main/workflows/health/grade-asset.ts'
import { saveRoute } from '../../src-main/workflows/routes/save-route.ts'
import { saveSetUp } from '../../src-main/workflows/set-up/set-up.ts'
import { launch } from '../e2e/launch.ts'
import { openService } from '../support/service.ts'
import { timeCall } from './calls.ts'
import { paintOf } from './screens.ts'
import { copyOfKept } from './workspaces.ts'

const [ASSETS, ASSETS_A_ROUTE, VISITS] = [2000, 50, 12]
const MACHINE = withTemplate(PLAIN_MACHINE, 'pump')

/** A pump of ten points, with a year of monthly velocities. Every seventh wears. */
function storePump(workspace, number) {
  const random = createRandom(number)
  const { assetId } = saveSetUp(workspace, undefined, {
    ...PLAIN_SET_UP,
    name: `Pump ${number}`,
    tag: `P-${number}`,
    area: `Works ${1 + (number % 8)} / Line ${1 + (number % 5)}`,
    criticality: CRITICALITIES[number % 3],
    machineClass: 'medium-rigid',
    machine: MACHINE,
  })
  const times = Float64Array.from(
    range(VISITS),
    (at) => Date.now() - 30 * (VISITS - at - 0.9) * DAY_MS,
  )
  const wear = (at) => (number % 7 === 0 ? 3 * (at / VISITS) ** 4 : 0)
  const columns = MACHINE.placements.map(({ sensor }) => ({
    sensor,
    kind: 'vibration',
    unit: 'mm/s',
    values: times.map((_, at) => 1 + 0.1 * random.normal() + wear(at)),
  }))
  storeLog(workspace, assetId, { times, columns, file: null, importId: null, group: null })
  gradeAsset(workspace, assetId)
  return MACHINE.placements.map(({ sensor }) => ({ assetId, sensor }))
}

export const manyAssets = () =>
  copyOfKept('many', (folder) => {
    const workspace = openWorkspace(folder)
    for (const route of range(ASSETS / ASSETS_A_ROUTE)) {
      workspace.transaction(() => {
        const points = range(ASSETS_A_ROUTE).flatMap((at) =>
          storePump(workspace, route * ASSETS_A_ROUTE + at + 1),
        )
        saveRoute(workspace, { name: `Route ${route + 1}`, everyDays: 30, points })
      })
    }
    workspace.close()
  })

/** The overview and the tree of 2,000 assets, each of which is on a route. */
export async function benchManyAssets() {
  const workspace = manyAssets()
  const rows = []
  const { api, close } = openService({ workspaceFolder: workspace })
  async function time(what, call) {
    rows.push({ what, ...(await timeCall(call)).figures })
  }
  await api.plant.settings()
  await time('the list of assets, at first', api.assets.glance)
  await time('the list of assets, again', api.assets.glance)
  await close()

  const app = await launch({ workspace })
  const { page } = app
  const paint = async (what, hash, selector) =>
    rows.push({ what, ms: await page.evaluate(paintOf, [hash, selector]) })
  try {
    await paint('the first screen, from loading the page', '', 'main [role=row] a')
    await paint('an asset revealed in the tree', '#/status/1999', '[role=tree] [aria-current=true]')
    await page.waitForTimeout(1500)
    await paint('the overview', '#/plant', 'main [role=row] a')
  } finally {
    await app.close()
  }
  return rows
}
