import { isPoint, nameAfterPoint } from '../../formats/reading.ts'
import type { FileAnswer, InboxQuestion } from '../../vocabulary.ts'
import type { LogPart } from '../import/log-parts.ts'
import { nameKey, type KnownAsset, type Match, type Matcher, type Stated } from './match.ts'
import { assetNamed } from './rules.ts'
import type { ScannedChannel } from './scan.ts'

type Channel = Omit<ScannedChannel, 'source'>

/** A question about one file. */
export type Query = Omit<InboxQuestion, 'files'>

/** All that is said of whose a reading is, the weightiest first. */
export interface Claims {
  answer: Partial<FileAnswer>
  manifest: Stated
  header: Stated
  /** The headers of all the file's records. Its path need agree with only one of them. */
  headers: Stated[]
  /** By each confirmed pattern that fits, the likeliest first. */
  paths: Match[]
}

export type SortedBy = 'you' | 'manifest' | 'header' | 'pattern'

const wordOf = ({ asset, tag }: Stated) => asset ?? tag

export function findAsset(
  matcher: Matcher,
  { answer, manifest, header, headers, paths }: Claims,
): { asset: KnownAsset; by: SortedBy } | Query {
  if (answer.asset) return { asset: assetNamed(matcher, answer.asset), by: 'you' }
  const settle = (match: Match, by: SortedBy) =>
    match.asset ? { asset: match.asset, by } : queryOn(match)
  if (manifest.asset) return settle(matcher.fields({ asset: manifest.asset }), 'manifest')
  const [path] = paths
  const own = wordOf(header) && !(answer.trusts === 'path' && path) ? matcher.fields(header) : null
  if (!own) {
    if (!path) return ask('no-asset', 'No manifest, header or confirmed pattern names the asset.')
    const rival = paths.find((one) => !one.doubt && one.asset !== path.asset)
    if (!rival) return settle(path, 'pattern')
    const assets = [path.asset!.name, rival.asset!.name]
    return {
      ...ask('conflict', `One pattern says "${assets[0]}", and another "${assets[1]}".`),
      assets,
    }
  }
  if (!own.asset) {
    const query = queryOn(own)
    if (!path?.asset) return query
    return { ...query, assets: [...query.assets, path.asset.name], sources: ['path'] }
  }
  if (!path || answer.trusts === 'header') return settle(own, 'header')
  // A pattern may fit by chance, so a word that is no asset's counts only beside one of the sensors.
  const agrees = path.asset
    ? headers.some((one) => matcher.fields(one).asset === path.asset)
    : headers.some(({ asset = '' }) => nameKey(asset) === nameKey(path.words.asset!)) ||
      path.doubt!.candidates.includes(own.asset) ||
      !existing(matcher, own.asset, path.words.sensor ?? '')
  if (agrees) return settle(own, 'header')
  const query = disagreement(own.asset.name, path.asset?.name ?? path.words.asset!, [
    own.asset.name,
  ])
  if (path.asset) return query
  return { ...query, kind: 'unknown-asset', word: path.doubt!.word, sources: ['header'] }
}

/** `names` are those that the channels or the log's labels get, where no one point is named. */
export interface Sensors {
  point: string | null
  names: [inFile: string, sensor: string][]
  logPart?: LogPart
}

/** `channels` are the measuring points in the file. */
export function findSensors(
  matcher: Matcher,
  asset: KnownAsset,
  { answer, manifest, header, headers, paths }: Claims,
  channels: Channel[],
  isLog: boolean,
): Sensors | Query[] {
  const unknown = (word: string): Query => ({
    ...ask('unknown-sensor', `There is no sensor "${word}".`, word),
    newName: word,
    assets: [asset.name],
  })
  function asPoint(word: string): Sensors | Query[] {
    const point = matcher.sensorNamed(asset, word) ?? (hasAxes(asset, word, channels) ? word : null)
    return point === null ? [unknown(word)] : { point, names: [] }
  }
  if (answer.sensor)
    return { point: existing(matcher, asset, answer.sensor) ?? answer.sensor, names: [] }
  if (manifest.sensor) return asPoint(manifest.sensor)

  const areOwnKnown =
    channels.length > 0 && channels.every(({ name }) => existing(matcher, asset, name))
  const isOfIt = (one: Match) => (answer.asset ?? answer.trusts) || (one.asset ?? asset) === asset
  const inPath = paths.find((one) => one.words.sensor && isOfIt(one))?.words.sensor
  const isPathKnown = inPath !== undefined && existing(matcher, asset, inPath) !== null
  const byPath =
    isPathKnown || !(areOwnKnown || (isLog && channels.length > 1)) ? inPath : undefined
  const own = header.sensor ?? (areOwnKnown && channels.length === 1 ? channels[0].name : undefined)
  if (own && byPath && !answer.trusts) {
    const meaning = (word: string) => nameKey(matcher.sensorNamed(asset, word) ?? word)
    const said = [own, ...headers.flatMap(({ sensor }) => sensor ?? [])]
    if (!said.map(meaning).includes(meaning(byPath)))
      return [disagreement(own, byPath, [asset.name])]
  }
  const word = (answer.trusts === 'path' && byPath) || own
  if (word) return asPoint(word)
  if (byPath && !areOwnKnown) return asPoint(byPath)

  const names = channels.map(({ name }) => [name, matcher.sensorNamed(asset, name)] as const)
  const strangers = names.flatMap(([name, sensor]) => (sensor === null ? name : []))
  if (strangers.length === 0) return { point: null, names: names as Sensors['names'] }
  if (isLog || channels.length > 1) return strangers.map(unknown)
  // A lone channel is often just "acceleration", which must not come to mean one point for good.
  const reason = `Nothing says which sensor of "${asset.name}" this is from.`
  return [{ ...ask('no-sensor', reason), assets: [asset.name] }]
}

export const isMeasuringPoint = ({ kind }: Channel) => isPoint({ kind: kind ?? 'vibration' })

/** The sensors that an import makes of one point's channels, such as its three axes. */
export const sensorsOfPoint = (point: string, channels: Channel[]) =>
  nameAfterPoint(
    point,
    channels.map((one) => ({ ...BLANK, ...one, kind: one.kind ?? 'vibration' })),
  ).map(({ name }) => name)

const BLANK = { source: 0, unit: 'unknown', statedUnit: null, rateHz: null } as const

const hasAxes = ({ sensors }: KnownAsset, point: string, channels: Channel[]) =>
  channels.length > 1 &&
  sensorsOfPoint(point, channels).every((name) =>
    sensors.some((sensor) => sensor.toLowerCase() === name.toLowerCase()),
  )

/** The sensor that a word means, if the asset has it already. */
export function existing(matcher: Matcher, asset: KnownAsset, word: string): string | null {
  const sensor = matcher.sensorNamed(asset, word)
  return sensor !== null && asset.sensors.includes(sensor) ? sensor : null
}

export const ask = (kind: Query['kind'], reason: string, word = ''): Query => ({
  kind,
  reason,
  word,
  assets: [],
})

const disagreement = (header: string, path: string, assets: string[]): Query => ({
  ...ask('conflict', `The header says "${header}", but the path says "${path}".`),
  assets,
  sources: ['header', 'path'],
})

/** A collector knows a machine by its tag, and its description may change. */
function queryOn({ doubt, words: { asset, tag } }: Match): Query {
  const { kind, reason, word, candidates } = doubt!
  const query = { kind, reason, word, assets: candidates.map(({ name }) => name) }
  if (kind !== 'unknown-asset') return query
  if (candidates.length > 0) return { ...query, newName: `${asset} ${tag}`, tag }
  return { ...query, word: tag ?? word, newName: asset ?? tag, tag }
}
