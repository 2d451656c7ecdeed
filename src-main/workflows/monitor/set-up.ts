import { isDeepStrictEqual } from 'node:util'
import { ensureAsset, findAsset, getAsset, listSensors } from '../../history/assets.ts'
import {
  monitoredAssetIds,
  monitoringSetUp,
  saveMonitoringSetUp,
  writeMonitoring,
} from '../../history/monitoring.ts'
import {
  passwordFor,
  placeOfPassword,
  savePassword,
  type Login,
  type TypedLogin,
} from '../../history/passwords.ts'
import { readPlantBroker } from '../../history/plant-broker.ts'
import type { Workspace } from '../../history/workspace.ts'
import { convertWaveform } from '../../signal/convert.ts'
import { UserError } from '../../user-error.ts'
import type { Input, MonitoringSetUp, SourceSettings } from '../../vocabulary.ts'
import { ensureSimulatedAsset } from '../set-up/simulated-asset.ts'

export const loginOf = (source: SourceSettings): Login | null =>
  'username' in source ? { url: source.url, username: source.username } : null

export function passwordOf(folder: string, source: SourceSettings): string | undefined {
  const login = loginOf(source)
  return login ? passwordFor(folder, login) : undefined
}

const loginsIn = ({ sources, publish }: MonitoringSetUp): Login[] =>
  [...sources.map(loginOf), publish].flatMap((login) =>
    login ? { url: login.url, username: login.username } : [],
  )

/** With the logins that have a password and where it is, but never the password. */
export function shownSetUp(workspace: Workspace, assetId: number) {
  getAsset(workspace, assetId)
  const setUp = monitoringSetUp(workspace, assetId)
  const withPassword = loginsIn(setUp).flatMap((login) => {
    const place = placeOfPassword(workspace.folder, login)
    return place ? { ...login, place } : []
  })
  return { setUp, withPassword }
}

/** Those of an asset that is being removed. */
export function forgetPasswords(workspace: Workspace, assetId: number): void {
  forgetUnused(workspace, loginsIn(monitoringSetUp(workspace, assetId)), assetId)
}

/** A password stays while the plant's broker uses it, or an asset other than the one that is leaving. */
export function forgetUnused(workspace: Workspace, logins: Login[], leavingId?: number): void {
  if (logins.length === 0) return
  const used = monitoredAssetIds(workspace)
    .filter((id) => id !== leavingId)
    .flatMap((id) => loginsIn(monitoringSetUp(workspace, id)))
    .concat(readPlantBroker(workspace)?.setUp ?? [])
  for (const { url, username } of logins) {
    const isUsed = used.some((one) => one.url === url && one.username === username)
    if (!isUsed) savePassword(workspace.folder, { url, username, password: '' })
  }
}

/** The asset for these sources, created if need be. Simulated and real data never share one. */
export function assetFor(workspace: Workspace, name: string, sources: SourceSettings[]) {
  const simulated = new Set(sources.map((source) => isSimulated(workspace, name, source)))
  if (simulated.size > 1) {
    throw new UserError('Simulated and real sources cannot be recorded together.', 'Remove one.')
  }
  return workspace.transaction(() => {
    const asset = sources.some(({ kind }) => kind === 'rig')
      ? ensureSimulatedAsset(workspace, name)
      : ensureAsset(workspace, name, simulated.has(true))
    checkSensors(workspace, asset.id, sources)
    return asset
  })
}

function isSimulated(workspace: Workspace, name: string, source: SourceSettings): boolean {
  if (source.kind !== 'replay') return source.kind === 'rig'
  const played = findAsset(workspace, source.asset)
  if (played && played.id !== findAsset(workspace, name)?.id) return played.simulated
  throw new UserError(
    played
      ? 'An asset cannot be replayed into itself.'
      : `There is no asset "${source.asset}" to replay.`,
    'Name another asset that holds measurements.',
  )
}

/** Refuses now what could otherwise only be found when the first measurement is stored. */
function checkSensors(workspace: Workspace, assetId: number, sources: SourceSettings[]): void {
  const names = sources.flatMap((source) => {
    if ('channels' in source) return source.channels.map(({ sensor }) => sensor)
    return 'sensor' in source ? source.sensor : source.kind === 'rig' ? 'simulated gearbox' : []
  })
  const twice = repeatedIn(names)
  if (twice) {
    throw new UserError(`Two sources both record "${twice}".`, 'Give each sensor its own name.')
  }
  const known = listSensors(workspace, assetId)
  const inputs = sources.flatMap((source): Input[] => ('channels' in source ? source.channels : []))
  for (const channel of inputs) {
    const sensor = known.find(({ name }) => name.toLowerCase() === channel.sensor.toLowerCase())
    if (sensor) convertWaveform({ ...channel, rateHz: 1, samples: new Float32Array() }, sensor)
  }
}

const repeatedIn = (names: string[]) =>
  names.find((name, at) => names.findIndex((one) => one.toLowerCase() === name.toLowerCase()) < at)

/** Changes the parts that are given. A password that is not given stays as it is. */
export function saveMonitoring(
  workspace: Workspace,
  assetId: number,
  changes: Partial<MonitoringSetUp>,
  passwords: TypedLogin[] = [],
) {
  const twice = repeatedIn(changes.points ?? [])
  if (twice) throw new UserError(`The round has "${twice}" twice.`, 'Name each point once.')
  workspace.transaction(() => {
    const { name } = getAsset(workspace, assetId)
    const before = monitoringSetUp(workspace, assetId)
    const given = Object.entries(changes).filter(([, value]) => value !== undefined)
    const setUp: MonitoringSetUp = { ...before, ...Object.fromEntries(given) }
    if (changes.sources?.length) assetFor(workspace, name, changes.sources)
    saveMonitoringSetUp(workspace, assetId, setUp)
    if (!isDeepStrictEqual(before.thinning, setUp.thinning)) {
      writeMonitoring(workspace, assetId, 'thinned_until', null)
    }
  })
  for (const login of passwords) savePassword(workspace.folder, login)
}
