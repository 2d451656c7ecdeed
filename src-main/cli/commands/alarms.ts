import { userInfo } from 'node:os'
import { alarmAsJson, gapAsJson } from '../../workflows/monitor/as-json.ts'
import type { Define } from '../definer.ts'
import { alarmTable, gapTable } from '../monitoring-text.ts'
import { numberOption, withAsset } from '../options.ts'

export function addAlarmCommands(define: Define): void {
  define<{ asset?: string; all?: boolean }>({
    usage: 'alarms',
    summary: 'list the alarms that are active, or cleared without being acknowledged',
    configure: (command) =>
      command
        .option('--asset <name>', 'only this machine’s')
        .option('--all', 'those that are over too'),
    async run({ api, options }) {
      const assets = options.asset
        ? [await api.assets.find({ name: options.asset })]
        : (await api.assets.list()).assets
      const alarms = []
      for (const { id: assetId, name: asset, simulated } of assets) {
        const own = options.all
          ? (await api.alarms.history({ assetId })).alarms
          : await api.alarms.open({ assetId })
        alarms.push(...own.map((alarm) => ({ ...alarm, asset, simulated })))
      }
      const named = alarms.map((one) => ({
        ...one,
        asset: one.simulated ? `${one.asset} (simulated)` : one.asset,
      }))
      return {
        json: { alarms: alarms.map(alarmAsJson) },
        text: alarms.length > 0 ? alarmTable(named) : 'No alarms.',
      }
    },
  })

  define<{ alarm: number; by?: string; why: string; close?: boolean }>({
    usage: 'acknowledge',
    summary: 'record that someone has seen an alarm',
    configure: (command) =>
      command
        .addOption(numberOption('--alarm <n>', 'its number').makeOptionMandatory())
        .requiredOption('--why <text>', 'what was found or done')
        .option('--by <name>', 'who; by default your login name')
        .option('--close', 'also end it, as for a sensor that has been removed'),
    async run({ api, options: { alarm: id, by = userInfo().username, why, close } }) {
      const alarm = await api.alarms.acknowledge({ id, by, why, close })
      return { json: alarmAsJson(alarm), text: `Acknowledged alarm ${id}: ${alarm.message}` }
    },
  })

  define({
    usage: 'gaps',
    summary: 'list the stretches in which nothing was recorded, and why',
    configure: withAsset,
    async run({ api, assetId }) {
      const { gaps } = await api.alarms.history({ assetId: await assetId() })
      return {
        json: { gaps: gaps.map(gapAsJson) },
        text: gaps.length > 0 ? gapTable(gaps) : 'No gaps.',
      }
    },
  })
}
