import { range } from '../../signal/statistics.ts'
import { DAY_MS, type Capture } from '../../vocabulary.ts'
import { diceFor, type KindName, type Point } from './design.ts'
import { PLANT_ROUTES, type PlantRoute, type VisitedMachine } from './roster.ts'
import {
  LATEST_START_DAYS,
  ROUND_DAYS,
  ROUTE_VISITS,
  simulateMachine,
  simulateVisit,
} from './route.ts'

/** 8,192 samples, as a route collector takes them for 3,200 lines. */
const RECORD_SECONDS = 0.64
const REPAIR_AFTER_DAYS = 6
const HISS_GAIN = 3.5

/** All that the simulated plant depends on. Its year ends at `now`. */
export interface Simulation {
  seed: number
  now: number
}

const MAKES = PLANT_ROUTES.flatMap(({ machines }) => machines.map(makeOf))

function makeOf({ twins, name }: VisitedMachine): string {
  return twins ?? name
}

/** As in the register's templates, thrust is read only beside the coupling. */
const isOnRoute = ({ bearing, direction }: Point) =>
  bearing === 1 || bearing === 2 || direction !== 'axial'

/** As the register's templates name it, such as M2H: the component, its bearing and the direction. */
function pointName({ bearing, direction }: Point, kind: KindName): string {
  const driven = kind === 'Fan' ? 'F' : 'P'
  return `${bearing < 2 ? 'M' : driven}${1 + (bearing % 2)}${direction[0].toUpperCase()}`
}

/** When a route's first round was due, so that its last falls before `now`. Rounds start at 08:00. */
export function firstMorningOf({ daysAgo }: PlantRoute, now: number): number {
  const days = ROUND_DAYS * (ROUTE_VISITS - 1) + LATEST_START_DAYS + daysAgo
  return new Date(now - days * DAY_MS).setHours(8, 0, 0, 0)
}

/** One machine's design, and what was read on it in the year up to `now`. */
export function simulateYear(route: PlantRoute, listed: VisitedMachine, { seed, now }: Simulation) {
  const { kind, fault, firstVisit = 0, hissing, missed, halfDone } = listed
  const make = MAKES.indexOf(makeOf(listed))
  const built = simulateMachine({
    seed,
    index: make,
    kind,
    fault: fault?.name,
    onset: fault?.onset,
  })
  const machine = {
    ...built,
    switchingHz: listed.isOnMains ? null : built.switchingHz,
    // Twins share their design, and nothing of their duties or their scatter.
    seed: diceFor(seed, PLANT_ROUTES.indexOf(route)).below(2 ** 31),
    index: route.machines.indexOf(listed),
    points: built.points
      .filter(isOnRoute)
      .map((point) => ({ ...point, sensor: pointName(point, kind) })),
  }
  const startTime = firstMorningOf(route, now)

  function capturesAt(visit: number): Capture[] {
    if (visit < firstVisit || missed?.includes(visit)) return []
    const asFound = {
      ...machine,
      defect: visit > (fault?.repair?.afterVisit ?? Infinity) ? null : machine.defect,
      rollingG: machine.rollingG * (hissing?.includes(visit) ? HISS_GAIN : 1),
      points: machine.points.filter(({ bearing }) => bearing < 2 || !halfDone?.includes(visit)),
    }
    return simulateVisit(asFound, visit, { startTime, seconds: RECORD_SECONDS })
  }

  const visits = range(ROUTE_VISITS).map(capturesAt)
  const repair = fault?.repair && {
    time: visits[fault.repair.afterVisit][0].time! + REPAIR_AFTER_DAYS * DAY_MS,
    note: fault.repair.note,
  }
  return { machine, visits, repair }
}
