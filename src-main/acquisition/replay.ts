import { findAsset } from '../history/assets.ts'
import { listMeasurements } from '../history/measurements.ts'
import { loadCapture } from '../history/replay.ts'
import { countReadings, type ReplaySettings } from '../vocabulary.ts'
import { Outage, type Driver, type Link } from './driver.ts'
import type { Surroundings } from './source.ts'

/** Plays an asset's measurements in order, as though they were taken now. */
export function replayDriver(settings: ReplaySettings, { workspace, asset }: Surroundings): Driver {
  let ids: number[] | undefined
  let played = 0

  async function run(link: Link) {
    const from = workspace && findAsset(workspace, settings.asset)
    const refuse = (reason: string) => new Outage('settings', reason, 'Choose another asset.')
    if (!from) throw refuse(`There is no asset "${settings.asset}" to replay.`)
    if (asset && findAsset(workspace, asset)?.id === from.id) {
      throw refuse('An asset cannot be replayed into itself.')
    }
    ids ??= listMeasurements(workspace, from.id).map(({ id }) => id)
    await link.connected(`Replay of ${from.name}`)
    for (; played < ids.length; played++) {
      const capture = loadCapture(workspace, ids[played])
      if (!capture || countReadings(capture) === 0) continue
      if (played > 0) await link.wait(1000 * settings.intervalSeconds)
      await link.record({ ...capture, time: null }, `Replay of ${from.name}, ${played + 1}`)
    }
  }

  return { run, patient: true }
}
