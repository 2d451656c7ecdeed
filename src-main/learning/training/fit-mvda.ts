import { createRandom } from '../../signal/random.ts'
import { featuresOf, type Row } from '../features/rows.ts'
import { meanBands } from '../features/spectrum-shape.ts'
import { hasWaveforms, isCamera } from '../model-card.ts'
import { thinned } from '../mvda/algebra.ts'
import { fitNamedHead, seenAsRecorded, seenInNoise } from '../mvda/heads.ts'
import { rankSensors, spacePoints } from '../mvda/insight.ts'
import { chooseForNewGroups } from '../mvda/new-groups.ts'
import type { Reference } from '../mvda/situation.ts'
import { STRONG_NOISE_DB, type MvdaLayout } from '../mvda/views.ts'
import { exportMvda } from '../networks/mvda.ts'
import { mean } from '../../signal/statistics.ts'
import { labelledRows, type Example, type Task } from './dataset.ts'
import type { Fitted } from './fitted.ts'
import type { TrainingOptions } from './outcome.ts'

/** Noise is learned down to this ratio by default, and up to where it no longer shows. */
const LOWEST_SNR_DB = -6
const HIGHEST_SNR_DB = 24

/** Each costs time for every window that is assessed. */
const MOST_REFERENCES = 60

/** Speeds within about this share have the same spectrum. */
const SPEED_STEP = 0.01

/** The default `mvda` model. The sensors are ranked where there is a `validation` part. */
export function fitMvda(
  task: Task,
  { examples, validation }: { examples: Example[]; validation?: Example[] },
  options: TrainingOptions,
): Fitted {
  const labelled = labelledRows(examples)
  const recorded = seenAsRecorded(task, labelled, 'spectrum')
  const spectrum = fitNamedHead(task, 'spectrum', recorded)
  const views = [...spectrum.views]
  const layout: Omit<MvdaLayout, 'views'> = { references: [], newGroups: null }

  // To a level, more noise or a louder band is the very thing to be judged.
  const listening = task.sensors.filter(hasWaveforms)
  if (task.target === 'condition' && listening.length > 0) {
    const random = createRandom(options.seed)
    const lowest = Math.min(options.snrDb ?? LOWEST_SNR_DB, STRONG_NOISE_DB)
    const noisy = (from: number, to: number) => seenInNoise(task, labelled, [from, to], random)
    const hasOrders = listening.some(({ settings }) => settings.views === 'orders')
    const orders = (hasOrders ? (['recordOrders', 'windowOrders'] as const) : [])
      .map((head) => ({ head, seen: seenAsRecorded(task, labelled, head) }))
      .filter(({ seen }) => new Set(seen.samples.labels).size === task.classes.length)
    layout.references = referencesOf(task, examples)
    layout.newGroups = chooseForNewGroups(task, examples, orders[0]?.head)
    const heads = [
      fitNamedHead(task, 'shape', recorded),
      fitNamedHead(task, 'mildNoise', noisy(STRONG_NOISE_DB, HIGHEST_SNR_DB)),
      fitNamedHead(task, 'strongNoise', noisy(lowest, STRONG_NOISE_DB)),
      ...orders.map(({ head, seen }) => fitNamedHead(task, head, seen)),
    ]
    views.push(...heads.flatMap((head) => head.views))
  }
  return {
    encoding: {
      method: 'mvda',
      ...layout,
      views: views.map(({ head, sensor }) => ({ head, sensor })),
    },
    onnx: exportMvda(views, task.classes.length),
    ranking: validation && rankSensors(task, recorded, labelledRows(validation)),
    space: spacePoints(recorded.samples, spectrum.common),
  }
}

/** The mean spectrum of each class in each of its groups, and at each speed where there is room. */
function referencesOf({ sensors, classes }: Task, examples: Example[]): Reference[] {
  const most = Math.ceil(MOST_REFERENCES / classes.length)
  const alike = [...Map.groupBy(examples, ({ label }) => label).values()].flatMap((members) => {
    const by = (key: (example: Example) => unknown) => [...Map.groupBy(members, key).values()]
    const bySpeed = by(
      ({ group, rpm }) => `${Math.round(Math.log(rpm ?? 1) / SPEED_STEP)} ${group}`,
    )
    return bySpeed.length <= most
      ? bySpeed
      : thinned(
          by(({ group }) => group),
          most,
        )
  })
  return alike.map((members) => {
    const rows = members.flatMap(({ rows }) => rows)
    return sensors.map((sensor, at) => (isCamera(sensor) ? null : meanOf(rows, at)))
  })
}

function meanOf(rows: Row[], sensor: number): Reference[number] {
  const levels = featuresOf(rows, sensor).map(([logRms]) => logRms)
  return levels.length > 0 ? { bands: meanBands(rows, sensor), logRms: mean(levels) } : null
}
