import { parseLevel } from '../../formats/level.ts'
import { day } from '../../reports/wording.ts'
import { UserError } from '../../user-error.ts'
import {
  ageText,
  dueText,
  everyText,
  forecastText,
  matchesSearch,
  type PlantSettings,
} from '../../vocabulary.ts'
import type { AssetSummary } from '../../workflows/plant/overview.ts'
import type { Define } from '../definer.ts'
import { numberOption, withAsset } from '../options.ts'
import { lines, simulatedNote, textTable } from '../text.ts'
import { assetJson, levelText, verdictText } from '../verdict-text.ts'
import { addDeletionCommands } from './deletion.ts'
import { addEventCommand } from './event.ts'

export function addPlantCommands(define: Define): void {
  define<{ search?: string; due?: boolean }>({
    usage: 'overview',
    summary: 'list the assets, worst first, with what is to be done and measured',
    configure: (command) =>
      command
        .option(
          '--search <words>',
          'only assets with these in their name, tag, area, level or cause',
        )
        .option('--due', 'only those that are due to be measured'),
    async run({ api, options: { search = '', due } }) {
      const all = await api.assets.overview()
      const feedTroubles = await api.feeds.troubles()
      const assets = all.filter((one) => matchesSearch(one, search) && (!due || one.round.due))
      const none =
        all.length > 0
          ? `No asset ${search ? 'matches' : 'is due'}.`
          : 'The workspace has no assets yet.'
      return {
        json: { assets: assets.map(assetJson), feedTroubles },
        text: lines(
          ...feedTroubles,
          assets.length > 0 ? textTable(COLUMNS, assets.map(rowOf)) : none,
        ),
      }
    },
  })

  define<{ level?: string; note?: string; withdraw?: boolean }>({
    usage: 'overrule',
    summary: 'put your own level in place of an asset’s verdict, until it worsens or is repaired',
    configure: (command) =>
      withAsset(command)
        .option('--level <level>', '0 to 3 or a level’s name')
        .option('--note <text>', 'why')
        .option('--withdraw', 'go back to the measured verdict'),
    async run({ api, assetId: find, options: { level, note, withdraw } }) {
      const assetId = await find()
      if (withdraw && level === undefined) await api.plant.withdrawOverrule({ assetId })
      else if (!withdraw && level !== undefined && note !== undefined) {
        await api.plant.overrule({ assetId, level: parseLevel(level), note })
      } else {
        throw new UserError(
          'An overrule needs a level and a note.',
          'Give --level and --note, or else --withdraw.',
        )
      }
      const asset = await api.assets.get({ assetId })
      return {
        json: assetJson(asset),
        text: lines(verdictText(asset), simulatedNote(asset.simulated)),
      }
    },
  })

  define<Partial<PlantSettings>>({
    usage: 'deadlines',
    summary: 'show the plant’s deadlines and measuring interval, and change what is given',
    configure: (command) =>
      command
        .addOption(numberOption('--mild-days <n>', 'days to plan maintenance at mild'))
        .addOption(numberOption('--moderate-days <n>', 'days to repair at moderate'))
        .addOption(numberOption('--measure-every-days <n>', 'for a normal machine')),
    ifAbsent: ({ mildDays, moderateDays, measureEveryDays }) =>
      (mildDays ?? moderateDays ?? measureEveryDays) === undefined ? 'empty' : 'create',
    async run({ api, options: { mildDays, moderateDays, measureEveryDays } }) {
      const json = await ((mildDays ?? moderateDays ?? measureEveryDays) === undefined
        ? api.plant.settings()
        : api.plant.saveSettings({ mildDays, moderateDays, measureEveryDays }))
      const text = lines(
        `Mild: within ${json.mildDays} days`,
        `Moderate: within ${json.moderateDays} days`,
        `Measure a normal machine every ${json.measureEveryDays} days`,
      )
      return { json, text }
    },
  })

  addEventCommand(define)
  addDeletionCommands(define)
}

const COLUMNS = [
  'Asset',
  'Area',
  'Level',
  'Finding',
  'By when',
  'Forecast',
  'Alarms',
  'Measured',
  'Measure',
  'Tag',
  'Criticality',
]

function rowOf(asset: AssetSummary) {
  const { name, simulated, verdict, forecast, round } = asset
  const failed = verdict.sensors.filter(({ problem }) => problem).map((sensor) => sensor.name)
  return [
    simulated ? `${name} (simulated)` : name,
    asset.area,
    levelText(asset),
    [
      verdict.cause,
      verdict.level && failed.length > 0 && `(failed: ${failed.join(', ')})`,
      verdict.disagreement && '(sources disagree)',
      asset.sourceTrouble,
    ]
      .filter(Boolean)
      .join(' ') || null,
    dueText(verdict, day) ?? (verdict.level ? verdict.action : verdict.isInDoubt ? 'Now' : null),
    forecast && forecastText(forecast, day),
    asset.alarms.open || null,
    ageText(asset),
    round.due ? 'Due' : everyText(round.everyDays),
    asset.tag,
    asset.criticality,
  ]
}
