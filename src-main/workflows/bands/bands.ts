import { getAsset, listSensors, listTwins, type Sensor } from '../../history/assets.ts'
import { copyBands, deleteBand, findBand, listBands, storeBand } from '../../history/bands.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import {
  bandRangeText,
  bandsAt,
  indicatorOfBand,
  INDICATOR_NAMES,
  indicatorFacts,
  isSameName,
  type Limits,
  type OwnBand,
  type OwnBandIndicator,
} from '../../vocabulary.ts'
import { checkLimits } from '../health/check-limits.ts'

/**
 * `replaces` is the id of the band that it was edited from, or null for a new one. Where that is left
 * out, it takes the place of its namesake.
 */
export function saveBand(
  workspace: Workspace,
  { assetId, band, replaces }: { assetId: number; band: OwnBand; replaces?: number | null },
): void {
  workspace.transaction(() => {
    const sensors = listSensors(workspace, getAsset(workspace, assetId).id)
    const sensor = sensors.find(({ name }) => isSameName(name, band.sensor))
    checkBand(band, sensor)
    const namesake = findBand(listBands(workspace, assetId), band)
    if (replaces !== undefined && replaces !== namesake?.id) {
      if (namesake) {
        throw new UserError(
          `There is already a band named "${namesake.name}".`,
          'Choose another name.',
        )
      }
      if (replaces !== null) removeBand(workspace, { assetId, id: replaces })
    }
    const limits = band.limits?.some((limit) => limit !== null) ? band.limits : null
    storeBand(workspace, assetId, { ...band, sensor: sensor?.name ?? band.sensor, limits })
  })
}

function checkBand(band: OwnBand, sensor: Sensor | undefined): void {
  if (band.from >= band.to) {
    throw new UserError(`The band ${bandRangeText(band)} is empty.`, 'Give its lower edge first.')
  }
  const isTaken = INDICATOR_NAMES.some(
    (one) => isSameName(one, band.name) || isSameName(indicatorFacts(one).title, band.name),
  )
  if (isTaken) {
    throw new UserError(
      `"${band.name}" is the name of a built-in indicator.`,
      'Choose another name.',
    )
  }
  if (sensor && sensor.kind !== 'vibration') {
    throw new UserError(`"${sensor.name}" is no vibration sensor.`, 'Choose one that is.')
  }
  checkLimits(indicatorOfBand(band), band.limits)
}

export function removeBand(workspace: Workspace, { assetId, id }: { assetId: number; id: number }) {
  if (!listBands(workspace, assetId).some((band) => band.id === id)) {
    throw new UserError('That band has been changed or removed meanwhile.', 'Choose it again.')
  }
  deleteBand(workspace, id)
}

/** A band of the whole asset becomes this sensor's own, so that the others keep their limits. */
export function setBandLimits(
  workspace: Workspace,
  assetId: number,
  sensor: Sensor,
  { indicator, limits }: { indicator: OwnBandIndicator; limits: Limits | null },
): void {
  const bands = bandsAt(listBands(workspace, assetId), sensor)
  const band = bands.find((one) => indicatorOfBand(one) === indicator)
  if (!band) {
    const { title } = indicatorFacts(indicator)
    throw new UserError(`"${sensor.name}" has no band named "${title}".`, 'Define the band first.')
  }
  saveBand(workspace, { assetId, band: { ...band, sensor: sensor.name, limits } })
}

/** Gives the twins. */
export function copyBandsToTwins(workspace: Workspace, assetId: number) {
  const asset = getAsset(workspace, assetId)
  const twins = listTwins(workspace, asset)
  if (twins.length === 0) {
    throw new UserError(`"${asset.name}" has no twins.`, 'Name its twins in its set-up.')
  }
  workspace.transaction(() => twins.forEach(({ id }) => copyBands(workspace, assetId, id)))
  return twins.map(({ id, name }) => ({ id, name }))
}
