import type { Api } from '../../api/contract.ts'
import { parseLevel } from '../../formats/level.ts'
import { figure } from '../../reports/wording.ts'
import { UserError } from '../../user-error.ts'
import {
  actionFor,
  CLUSTER_METHODS,
  LEVELS,
  type ClusterMethod,
  type Level,
} from '../../vocabulary.ts'
import type { Correction } from '../../workflows/label/label.ts'
import type { Define, Output } from '../definer.ts'
import { choiceOption, parseRange, withAsset } from '../options.ts'
import { isoTime, lines, simulatedNote, textTable } from '../text.ts'

type View = Awaited<ReturnType<Api['labels']['view']>>

interface CorrectOptions {
  level?: string
  condition?: string
  exclude?: boolean
  include?: boolean
}

export function addLabelCommands(define: Define): void {
  define<{ method?: ClusterMethod; sensor?: string; baseline?: string }>({
    usage: 'label',
    summary: 'give each measurement a level, by fuzzy C-means',
    configure: (command) =>
      withAsset(command)
        .addOption(choiceOption('--method <name>', 'baseline by default', CLUSTER_METHODS))
        .option('--sensor <name>', 'cluster on this sensor alone')
        .option('--baseline <range>', 'the known-good measurements, such as 1-200'),
    async run({ api, assetId: find, options: { method, sensor, baseline } }) {
      const assetId = await find()
      const ids = baseline ? idsIn(baseline, await api.labels.view({ assetId })) : null
      const period = ids ? { fromId: ids[0], toId: ids.at(-1)! } : undefined
      return describe(api, await api.labels.cluster({ assetId, method, sensor, baseline: period }))
    },
  })

  define<CorrectOptions>({
    usage: 'correct <range>',
    summary: 'label measurements yourself; they count from 1 in time order, as in 120-135',
    configure: (command) =>
      withAsset(command)
        .option('--level <level>', '0 to 3 or a level’s name; "none" removes yours')
        .option('--condition <name>', 'any name; "none" removes yours')
        .option('--exclude', 'leave them out of clustering, training and the verdict')
        .option('--include', 'take them back in'),
    async run({ api, assetId: find, args: [range], options }) {
      const assetId = await find()
      const measurementIds = idsIn(range, await api.labels.view({ assetId }))
      const correction = correctionFrom(options)
      return describe(api, await api.labels.correct({ assetId, measurementIds, correction }))
    },
  })

  for (const [move, summary] of [
    ['undo', 'take back the latest clustering or correction'],
    ['redo', 'bring back what undo took back'],
  ] as const) {
    define({
      usage: move,
      summary,
      configure: withAsset,
      run: async ({ api, assetId }) =>
        describe(api, await api.labels[move]({ assetId: await assetId() })),
    })
  }
}

function idsIn(range: string, { points }: View): number[] {
  const [first, last] = parseRange(range)
  if (last <= points.length) return points.slice(first - 1, last).map(({ id }) => id)
  throw new UserError(
    `"${range}" is not a range of this asset's ${points.length} measurements.`,
    `Give one number or two, such as 1-${points.length}.`,
  )
}

function correctionFrom({ level, condition, exclude, include }: CorrectOptions): Correction {
  if ([level, condition, exclude, include].filter((given) => given !== undefined).length !== 1) {
    throw new UserError(
      'A correction changes one thing.',
      'Give one of --level, --condition, --exclude and --include.',
    )
  }
  if (level !== undefined)
    return { field: 'level', value: level === 'none' ? null : parseLevel(level) }
  if (condition === undefined) return { field: 'excluded', value: Boolean(exclude) }
  return { field: 'condition', value: condition === 'none' ? null : condition }
}

async function describe(api: Api, { points, clustering, simulated }: View): Promise<Output> {
  const settings = await api.plant.settings()
  const count = (wanted: Level | null) => points.filter(({ level }) => level === wanted).length
  const unit = clustering?.unit ?? '× baseline'
  const rows = LEVELS.map(({ level, name }) => {
    const centre = clustering?.centres[level]
    const action = actionFor(level, settings)
    return [name, count(level), centre == null ? null : `${figure(centre, 4)} ${unit}`, action]
  })
  return {
    json: {
      simulated,
      ...clustering,
      unit,
      centres: clustering?.centres.filter((centre) => centre !== null) ?? [],
      measurements: points.map((point) => {
        const { file, level, levelOrigin: origin, condition, stopped, excluded, score } = point
        return {
          file,
          time: isoTime(point.time),
          level,
          origin,
          condition,
          stopped,
          excluded,
          score,
        }
      }),
    },
    text: lines(
      textTable(['Level', 'Measurements', 'Centre', 'Action'], rows),
      count(null) > 0 &&
        `${count(null)} have no level: stopped, excluded, flawed or not yet clustered.`,
      ...(clustering?.notes ?? []),
      simulatedNote(simulated),
    ),
  }
}
