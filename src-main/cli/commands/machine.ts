import { MACHINE_CLASSES } from '../../vocabulary.ts'
import type { Define } from '../definer.ts'
import { withAsset } from '../options.ts'
import { settingsFrom, withSettings, type SettingsOptions } from '../settings-options.ts'
import { levelName, lines, simulatedNote } from '../text.ts'

export function addMachineCommands(define: Define): void {
  define<SettingsOptions>({
    usage: 'asset',
    summary: 'show an asset’s verdict and settings, and change those that are given',
    configure: (command) => withSettings(withAsset(command)),
    async run({ api, assetId, options }) {
      const asset = await api.assets.update({
        assetId: await assetId(),
        settings: settingsFrom(options),
      })
      const { verdict, machineClass, rpm, sensors } = asset
      const text = lines(
        `${asset.name}: ${levelName(verdict.level) ?? 'no level'}. ${verdict.action ?? ''}`,
        ...verdict.reasons,
        ...verdict.cautions,
        `Speed: ${rpm === null ? 'not set' : `${rpm} rpm`}`,
        `Class: ${machineClass ? MACHINE_CLASSES[machineClass].title : 'not set'}`,
        `Sensors: ${sensors.map(({ name, unit }) => `${name} (${unit})`).join(', ')}`,
        simulatedNote(asset.simulated),
      )
      return { json: asset, text }
    },
  })
}
