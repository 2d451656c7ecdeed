import { Matrix } from 'ml-matrix'
import type { Random } from '../../signal/random.ts'
import { varianceWithSpeed } from '../features/bands.ts'
import { windowLength } from '../features/window-features.ts'
import { isCamera } from '../model-card.ts'
import { mean, range } from '../../signal/statistics.ts'
import type { LabelledRow, Task } from '../training/dataset.ts'
import { heatDriftCovariance, SOUND_DRIFT } from '../training/drift.ts'
import type { ViewScatter } from './common-space.ts'
import { fitHead, scatterOf, type Samples } from './head.ts'
import { noiseAdder } from './noisy-bands.ts'
import { SMOOTHNESS, type Drift } from './situation.ts'
import { aboveNoise, viewOf, type HeadName } from './views.ts'

/** With more classes than this, further common dimensions only slow the fit. */
const MOST_DIMENSIONS = 16

/** The SVM's C, summed over a class. Small, so that the bulk of a class sets the boundary. */
const COST_A_CLASS = 0.5

const NOISY_COPIES = 3000
const LEAST_COPIES_A_CLASS = 100

/** What a head is made to overlook, since training on one load or bearing cannot show it. */
interface Allowance extends Drift {
  /** Of the log RMS. */
  level: number
}

const ALLOWANCES: Record<HeadName, Allowance> = {
  spectrum: { rough: 0.3, smooth: 0, speed: 1, level: 0.3 },
  shape: { rough: 0.2, smooth: 0.5, speed: 0, level: 0.5 },
  mildNoise: { rough: 0.03, smooth: 0, speed: 0.3, level: 0.03 },
  strongNoise: { rough: 0.03, smooth: 0, speed: 0.3, level: 0.03 },
  recordOrders: { rough: 1, smooth: 0, speed: 0, level: 0.3 },
  windowOrders: { rough: 1, smooth: 0, speed: 0, level: 0.3 },
}

/** A level is a matter of amplitude, which must therefore not be overlooked. */
const LEVEL_ALLOWANCE: Allowance = { rough: 0.3, smooth: 0, speed: 0, level: 0.01 }

/** Some windows as each sensor's view shows them, with their scatter. */
export interface Seen {
  sensors: number[]
  samples: Samples
  scatters: ViewScatter[]
}

function seenFrom(views: Samples['views'], labels: number[], classes: number): Seen {
  const sensors = range(views.length).filter((sensor) => views[sensor].some(Boolean))
  const kept = range(labels.length).filter((at) => views.some((view) => view[at]))
  const samples = {
    views: sensors.map((sensor) => kept.map((at) => views[sensor][at])),
    labels: kept.map((at) => labels[at]),
    classes,
  }
  return { sensors, samples, scatters: sensors.map((_, view) => scatterOf(samples, view)) }
}

export function seenAsRecorded(task: Task, labelled: LabelledRow[], head: HeadName): Seen {
  const views = task.sensors.map((sensor, at) =>
    labelled.map(({ row }) => viewOf(head, sensor, row[at])),
  )
  return seenFrom(
    views,
    labelled.map(({ label }) => label),
    task.classes.length,
  )
}

/** The same number of noisy copies for every class. */
export function seenInNoise(
  task: Task,
  labelled: LabelledRow[],
  snrsDb: [number, number],
  random: Random,
): Seen {
  const addNoise = noiseAdder(random, snrsDb)
  const count = Math.max(LEAST_COPIES_A_CLASS, Math.round(NOISY_COPIES / task.classes.length))
  const copies = [...Map.groupBy(labelled, ({ label }) => label).values()].flatMap((members) =>
    range(count).map((at) => members[Math.floor((at * members.length) / count)]),
  )
  const views = task.sensors.map((sensor, at) => {
    if (isCamera(sensor)) return copies.map(({ row }) => viewOf('spectrum', sensor, row[at]))
    const length = windowLength(sensor.settings)
    return copies.map(({ row }) => row[at] && aboveNoise(addNoise(row[at], length)))
  })
  return seenFrom(
    views,
    copies.map(({ label }) => label),
    task.classes.length,
  )
}

/** One of the default model's heads. */
export function fitNamedHead(task: Task, head: HeadName, { sensors, samples, scatters }: Seen) {
  const allowance = task.target === 'level' ? LEVEL_ALLOWANCE : ALLOWANCES[head]
  const widened = scatters.map(({ means, within }, view) => {
    const sensor = task.sensors[sensors[view]]
    if (isCamera(sensor)) return { means, within: withHeatAllowance(within) }
    const factor = sensor.kind === 'sound' ? SOUND_DRIFT : 1
    const length = windowLength(sensor.settings)
    return { means, within: withAllowance({ means, within }, allowance, { factor, length }) }
  })
  const { views, common } = fitHead(samples, widened, {
    dimensions: Math.min(task.classes.length - 1, MOST_DIMENSIONS),
    cost: (windows) => (task.target === 'level' ? 1 : COST_A_CLASS / windows),
    standardise: true,
  })
  return { common, views: views.map((view, at) => ({ ...view, head, sensor: sensors[at] })) }
}

const withHeatAllowance = (within: Matrix) =>
  new Matrix(
    within
      .to2DArray()
      .map((values, row) =>
        values.map((value, column) => value + heatDriftCovariance(row, column)),
      ),
  )

function withAllowance(
  { means, within }: ViewScatter,
  { rough, smooth, speed, level }: Allowance,
  { factor, length }: { factor: number; length: number },
) {
  const widened = within.clone()
  const widen = (row: number, column: number, variance: number) =>
    widened.set(row, column, widened.get(row, column) + factor * variance)
  const byDistance = range(within.rows).map((distance) => smooth ** 2 * SMOOTHNESS ** distance)
  const moving =
    speed > 0 ? means.to2DArray().map((row) => varianceWithSpeed(row.slice(1), length)) : [[]]
  widen(0, 0, level ** 2)
  for (let row = 1; row < within.rows; row++) {
    widen(row, row, rough ** 2 + speed * mean(moving.map((own) => own[row - 1] ?? 0)))
    for (let column = 1; column < within.rows; column++) {
      widen(row, column, byDistance[Math.abs(row - column)])
    }
  }
  return widened
}
