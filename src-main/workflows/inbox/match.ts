import { areaPath } from '../../vocabulary.ts'
import { readPattern, type Pattern, type Words } from './pattern.ts'

export { parsePattern, type Pattern, type Words } from './pattern.ts'

export interface KnownAsset {
  id: number
  name: string
  tag: string | null
  area: string | null
  rpm?: number | null
  /** The names of its sensors, or of its viewpoints. */
  sensors: string[]
}

/** What the user has said a word means. It outranks the register's own names. */
export interface Aliases {
  assets: { word: string; assetId: number }[]
  /** Without an asset, it holds for all of them. */
  sensors: { word: string; assetId: number | null; sensor: string }[]
  /** Names that any asset may gain. */
  newSensors?: string[]
}

/** What a manifest, a header, a path or a topic says. */
export interface Stated extends Words {
  /** Where a tag is given beside the name. */
  tag?: string
}

/** Why no reading may be stored yet. An alias for `word` settles it. */
export interface Doubt {
  kind: 'unknown-asset' | 'several-assets' | 'other-area' | 'unknown-sensor'
  word: string
  /** A full sentence. */
  reason: string
  candidates: KnownAsset[]
}

export interface Match {
  /** Null where the asset is in doubt. */
  asset: KnownAsset | null
  /** As the asset spells it. Null where none is named, or it is in doubt. */
  sensor: string | null
  words: Stated
  doubt: Doubt | null
}

/** Names that differ only in case, spaces, hyphens, dots and underscores have the same key. */
export const nameKey = (text: string) =>
  (
    text
      .normalize('NFC')
      .toLowerCase()
      .match(/[\p{L}\p{M}]+|\d+|[^-–\s_.]/gu) ?? []
  ).join(' ')

const exactKey = (text: string) => text.normalize('NFC').trim().toLowerCase()

export const withoutExtension = (path: string) => path.replace(/\.(?=\d?[a-z])[a-z\d]{2,5}$/i, '')

/** Finds assets by name or tag, and their sensors. A name fits whole or not at all. */
export function createMatcher(
  assets: KnownAsset[],
  aliases: Aliases = { assets: [], sensors: [] },
) {
  const byId = new Map(assets.map((asset) => [asset.id, asset]))
  const assetAliases = new Map(aliases.assets.map((one) => [nameKey(one.word), one.assetId]))
  const sensorAliases = new Map(
    aliases.sensors.map(({ word, assetId, sensor }) => [`${assetId} ${nameKey(word)}`, sensor]),
  )
  const newSensors = new Set(aliases.newSensors?.map(nameKey))
  const names = assets.flatMap((asset) =>
    [asset.name, asset.tag].flatMap((name) => (name && nameKey(name) ? { name, asset } : [])),
  )
  const exact = Map.groupBy(names, ({ name }) => exactKey(name))
  const alike = Map.groupBy(names, ({ name }) => nameKey(name))

  const aliased = (word: string) => byId.get(assetAliases.get(nameKey(word)) ?? NaN)

  /** More than one means that the word cannot tell them apart. */
  function assetsNamed(word: string): KnownAsset[] {
    const alias = aliased(word)
    if (alias) return [alias]
    const found = exact.get(exactKey(word)) ?? alike.get(nameKey(word)) ?? []
    return [...new Set(found.map(({ asset }) => asset))]
  }

  /** An asset that has no sensors yet takes them as they are named. */
  function sensorNamed({ id, sensors }: KnownAsset, word: string): string | null {
    function among(wanted: string) {
      const similar = sensors.filter((name) => nameKey(name) === nameKey(wanted))
      const same = similar.find((name) => exactKey(name) === exactKey(wanted))
      return same ?? (similar.length === 1 ? similar[0] : null)
    }
    const key = nameKey(word)
    const meant =
      sensorAliases.get(`${id} ${key}`) ?? among(word) ?? sensorAliases.get(`null ${key}`) ?? word
    return among(meant) ?? (sensors.length === 0 || newSensors.has(nameKey(meant)) ? meant : null)
  }

  function assetOf({ asset: name, tag, area }: Stated): KnownAsset | Doubt {
    const given = [...new Set([name, tag].flatMap((word) => word || []))]
    const word = given.join(' / ')
    const inArea = `${area} / ${word}`
    const alias = (area && aliased(inArea)) || aliased(word)
    const [first = [], second = first] = given.map(assetsNamed).filter(({ length }) => length > 0)
    const shared = first.filter((one) => second.includes(one))
    const candidates = shared.length > 0 ? shared : [...first, ...second]
    const asset = alias || (candidates.length === 1 ? candidates[0] : null)
    if (!asset) return candidates.length > 0 ? severalAssets(word, candidates) : unknownAsset(word)
    // Machines of one name are common, and only the tag or the area then shows that it is another.
    if (!alias && tag && asset.tag && !assetsNamed(tag).includes(asset)) {
      const reason = `"${asset.name}" has the tag "${asset.tag}", not "${tag}".`
      return { kind: 'unknown-asset', word, reason, candidates }
    }
    if (area && asset.area && !liesIn(asset.area, area) && !aliased(inArea)) {
      const reason = `"${asset.name}" is in "${asset.area}", not in "${area}".`
      return { kind: 'other-area', word: inArea, reason, candidates: [asset] }
    }
    return asset
  }

  function fields(words: Stated): Match {
    const asset = assetOf(words)
    if ('kind' in asset) return { asset: null, sensor: null, words, doubt: asset }
    const word = words.sensor
    if (!word) return { asset, sensor: null, words, doubt: null }
    const sensor = sensorNamed(asset, word)
    return { asset, sensor, words, doubt: sensor ? null : unknownSensor(asset, word) }
  }

  /** Null where the pattern does not fit. Of several ways to read it, the register picks one. */
  function topic(pattern: Pattern, text: string): Match | null {
    const matches = readPattern(pattern, text).map(fields)
    const rank = ({ asset, sensor, doubt }: Match) =>
      asset ? 2 + Number(!doubt) + Number(asset.sensors.includes(sensor!)) : Number(isNear(doubt!))
    const best = Math.max(...matches.map(rank))
    const found = matches.filter((match) => rank(match) === best)
    if (best < 2) return found[0] ?? null
    const longest = (field: 'asset' | 'sensor') => (a: Match, b: Match) =>
      (b.words[field]?.length ?? 0) - (a.words[field]?.length ?? 0)
    const [fullest] = found.toSorted(longest('asset'))
    const word = fullest.words.asset!
    const candidates = [...new Set(found.map(({ asset }) => asset!))]
    if (candidates.length > 1 && !aliased(word)) {
      return { ...fullest, asset: null, sensor: null, doubt: severalAssets(word, candidates) }
    }
    const own = found.filter(({ asset }) => asset === fullest.asset)
    return fullest.asset!.sensors.includes(fullest.sensor!)
      ? own.sort(longest('sensor'))[0]
      : own[0]
  }

  /** As `topic`, but the pattern need not mention the file's extension. */
  const path = (pattern: Pattern, file: string) =>
    topic(pattern, withoutExtension(file)) ?? topic(pattern, file)

  return { assets, assetsNamed, sensorNamed, fields, topic, path }
}

export type Matcher = ReturnType<typeof createMatcher>

/** "Mill / Line 2" lies in the Mill, and in Line 2. */
const liesIn = (own: string, area: string) =>
  [own, ...areaPath(own)].some((one) => nameKey(one) === nameKey(area))

const isNear = ({ candidates }: Doubt) => candidates.length > 0

const unknownAsset = (word: string): Doubt => ({
  kind: 'unknown-asset',
  word,
  reason: `No asset has the name or tag "${word}".`,
  candidates: [],
})

function severalAssets(word: string, candidates: KnownAsset[]): Doubt {
  const names = candidates.map(({ name }) => `"${name}"`).join(' and ')
  return { kind: 'several-assets', word, reason: `"${word}" fits ${names}.`, candidates }
}

const unknownSensor = (asset: KnownAsset, word: string): Doubt => ({
  kind: 'unknown-sensor',
  word,
  reason: `"${asset.name}" has no sensor "${word}".`,
  candidates: [asset],
})
