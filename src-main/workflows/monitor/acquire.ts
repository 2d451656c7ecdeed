import { parseSourceText, SOURCE_FORMS } from '../../acquisition/source-text.ts'
import { findAsset, updateAsset, type AssetSettings } from '../../history/assets.ts'
import { monitoringSetUp } from '../../history/monitoring.ts'
import { passwordNotStored, placeOfPassword } from '../../history/passwords.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import { DEFAULT_MONITORING, RECORDING_GAP_CAUSES, type Reading } from '../../vocabulary.ts'
import type { Monitor } from './monitor.ts'
import { assetFor, loginOf, passwordOf, saveMonitoring } from './set-up.ts'

export interface Acquisition {
  asset: string
  /** In their short form. With none, the asset's remembered ones. */
  sources: string[]
  /** For a source that names a user and no password. */
  password?: string
  reading: Reading
  settings: Partial<AssetSettings>
  count?: number
  intervalSeconds?: number
  recordSeconds?: number
  /** They replace the remembered set-up, which they otherwise become only if there is none. */
  remember?: boolean
  /** Where there is no keyring, remembered passwords may be stored so. */
  unencrypted?: boolean
}

/** Faster than any processor makes the samples. */
const FLAT_OUT = 1e6

/** Records until `count` measurements are stored, the sources end, or the monitor is closed. */
export async function acquire(workspace: Workspace, monitor: Monitor, request: Acquisition) {
  const { asset, setUp, passwords } = prepare(workspace, request)
  const [first] = setUp.sources
  // Nobody is watching the simulation, so nobody need wait for it.
  const onDemand = setUp.sources.length === 1 && first.kind === 'rig' && first.pace === 1
  const sources = onDemand
    ? [{ ...first, pace: FLAT_OUT, cameraHz: Math.min(first.cameraHz, 1 / setUp.recordSeconds) }]
    : setUp.sources

  const done = Promise.withResolvers<void>()
  let stored = 0
  const stopListening = monitor.listen((news, { id }) => {
    if (id !== asset.id) return
    if ('ended' in news || ('recorded' in news && ++stored === request.count)) done.resolve()
    // What only the user can put right is not waited out, unless it has worked before.
    if ('gap' in news && stored === 0 && RECORDING_GAP_CAUSES[news.gap.cause].needsUser) {
      done.reject(new UserError(news.gap.reason, news.gap.remedy))
    }
  })
  try {
    const plan = { setUp: { ...setUp, sources }, passwords, count: request.count, onDemand }
    const { closed } = await monitor.recordOnce(asset.id, plan)
    await Promise.race([done.promise, closed]).finally(() => monitor.endOnce(asset.id))
  } finally {
    stopListening()
  }
  return { assetId: asset.id, stored }
}

function prepare(workspace: Workspace, request: Acquisition) {
  const known = findAsset(workspace, request.asset)
  const remembered = known ? monitoringSetUp(workspace, known.id) : DEFAULT_MONITORING
  const given = request.sources.map((text) =>
    parseSourceText(text, { remembered: remembered.sources, reading: request.reading }),
  )
  const sources = given.length > 0 ? given.map(({ settings }) => settings) : remembered.sources
  if (sources.length === 0) {
    throw new UserError(
      `"${request.asset}" has no remembered source.`,
      `Name one (--source): ${SOURCE_FORMS}.`,
    )
  }
  if (sources.some(({ kind }) => kind === 'sound')) {
    throw new UserError('Sound cards need the screens.', 'Open the asset’s Live view.')
  }
  const { intervalSeconds = remembered.intervalSeconds } = request
  const { recordSeconds = remembered.recordSeconds } = request
  const setUp = {
    sources: sources.map((source) =>
      source.kind === 'replay' && request.intervalSeconds !== undefined
        ? { ...source, intervalSeconds }
        : source,
    ),
    intervalSeconds,
    recordSeconds,
  }
  const typed = sources.map(
    (source, at) =>
      given[at]?.password ?? (loginOf(source)?.username ? request.password : undefined),
  )
  const passwords = sources.map((source, at) => typed[at] ?? passwordOf(workspace.folder, source))
  const asset = assetFor(workspace, request.asset, sources)
  updateAsset(workspace, asset.id, request.settings)
  if (request.remember) {
    const { unencrypted } = request
    const kept = sources.map(loginOf).flatMap((login, at) => {
      return login && typed[at] ? { ...login, password: typed[at], unencrypted } : []
    })
    saveMonitoring(workspace, asset.id, setUp, kept)
    if (kept.some((login) => placeOfPassword(workspace.folder, login) === 'memory')) {
      throw passwordNotStored()
    }
  } else if (remembered.sources.length === 0) saveMonitoring(workspace, asset.id, { sources })
  return { asset, setUp, passwords }
}
