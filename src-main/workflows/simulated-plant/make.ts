import { setImmediate } from 'node:timers/promises'
import { LOGGED_MACHINES } from '../../acquisition/plant/logs.ts'
import { SURVEYED_PANELS } from '../../acquisition/plant/panels.ts'
import { PLANT_ROUTES, type Listed } from '../../acquisition/plant/roster.ts'
import { ROUND_DAYS } from '../../acquisition/plant/route.ts'
import { firstMorningOf } from '../../acquisition/plant/year.ts'
import { simulatedPlantAssets } from '../../history/simulated-plant.ts'
import { updateHealth } from '../health/update.ts'
import type { TaskContext } from '../jobs/job.ts'
import { saveRoute } from '../routes/save-route.ts'
import { followCases } from './cases.ts'
import { storeLogged, storeSurveyed, storeVisited } from './readings.ts'
import { checkNamesAreFree, simulatedName } from './register.ts'
import { removeSimulatedPlant } from './remove.ts'

/** The small plant: a machine that wears, its twin, one that was repaired, a log and a panel. */
const FEW = ['P-101A', 'P-101B', 'K-110', 'G-313', 'E-502']

/** How much of the job is done after each stage. */
const SHARES = { stored: 0.2, graded: 0.95 }

/** Makes the simulated plant, whose year ends now, in place of any earlier one. */
export async function simulatePlant(
  context: TaskContext,
  { seed, small }: { seed: number; small: boolean },
) {
  const { workspace, progress } = context
  const simulation = { seed, now: Date.now() }
  const isWanted = ({ tag }: Listed) => !small || FEW.includes(tag)
  const visited = PLANT_ROUTES.flatMap(({ machines }) => machines).filter(isWanted)
  const logged = LOGGED_MACHINES.filter(isWanted)
  const surveyed = SURVEYED_PANELS.filter(isWanted)
  const ownIds = () => simulatedPlantAssets(workspace).map(({ id }) => id)
  checkNamesAreFree(workspace, [...visited, ...logged, ...surveyed], ownIds())
  removeSimulatedPlant(context)

  for (const route of PLANT_ROUTES) {
    const points = []
    for (const listed of route.machines.filter(isWanted)) {
      const share = (SHARES.stored * visited.indexOf(listed)) / visited.length
      progress({ stage: 'Simulating a year of routes', share })
      await setImmediate()
      points.push(...storeVisited(workspace, route, listed, simulation))
    }
    if (points.length === 0) continue
    const draft = { name: simulatedName(route.name), everyDays: ROUND_DAYS, points }
    saveRoute(workspace, draft, firstMorningOf(route, simulation.now))
  }
  for (const listed of logged) storeLogged(workspace, listed, simulation)
  for (const listed of surveyed) storeSurveyed(workspace, listed, simulation)

  const assetIds = ownIds()
  const grade = (stage: string, [from, to]: number[]) =>
    updateHealth(
      {
        workspace,
        progress: ({ share }) => progress({ stage, share: from + (to - from) * share }),
      },
      { assetIds },
    )
  await grade('Grading the simulated readings', [SHARES.stored, SHARES.graded])
  followCases(workspace, simulation.now)
  await grade('Closing the simulated cases', [SHARES.graded, 1])
  return { assetIds }
}
