import { basename } from 'node:path'
import type { ListedFile } from '../../formats/list-files.ts'
import type { ManifestRow } from '../../formats/manifest.ts'
import { checkName } from '../../formats/name.ts'
import { recordName } from '../../formats/records.ts'
import { onUserError } from '../../user-error.ts'
import type { FileAnswer, InboxAnswer, InboxRule } from '../../vocabulary.ts'
import type { LogPart } from '../import/log-parts.ts'
import { UNSTATED, type PlannedFile } from '../import/plan.ts'
import { claimsOn, logPartOf, sharesByRow, sharesOf, type LogShare } from './log-shares.ts'
import {
  nameKey,
  parsePattern,
  type KnownAsset,
  type Match,
  type Matcher,
  type Stated,
} from './match.ts'
import { ask, findAsset, findSensors, isMeasuringPoint, sensorsOfPoint } from './place.ts'
import type { Claims, Query, SortedBy } from './place.ts'
import type { Scan, ScannedRecord } from './scan.ts'
import { howToRead } from './stated.ts'

export interface ScannedFile extends ListedFile {
  /** Changes whenever the file does. */
  stamp: string
  scan: Scan
}

/** A file, a record of a collector's export, or one machine's share of a log. */
export interface Item {
  /** The file's name, with the record or the machine where it has several. */
  name: string
  of: ScannedFile
  /** Tells it from the file's other items. */
  part: string
  kind: ScannedRecord['kind']
  /** It can be stored once there are none. */
  queries: Query[]
  /** What it is read with that the user has stated, now or before. */
  stated?: Query
  isIgnored: boolean
  asset?: string
  by?: SortedBy
  sensors: string[]
  /** Those that the asset does not have yet. */
  newSensors: string[]
  time: number | null
  /** No pattern could say more of it. */
  isPlaced: boolean
  row: PlannedFile
  logPart?: LogPart
}

export interface Sorting {
  matchers: Record<'thermal' | 'others', Matcher>
  rules: InboxRule[]
  answers: InboxAnswer[]
}

/** Gives the function that sorts one file. `listed` is what a manifest says of it. */
export function createSorter({ matchers, rules, answers }: Sorting) {
  const wordsOf = (kind: InboxRule['kind']) =>
    rules.flatMap((rule) => (rule.kind === kind ? rule.word : []))
  const patterns = wordsOf('pattern').map(parsePattern)
  const ignored = new Set(wordsOf('ignore').map(nameKey))
  const isIgnored = (word: string) => word !== '' && ignored.has(nameKey(word))
  const byFile = new Map<string, Partial<FileAnswer>>()
  for (const { file: { files = [], ...said } = {} } of answers) {
    for (const name of files) byFile.set(name, { ...byFile.get(name), ...said })
  }

  function itemsOf(of: ScannedFile, record: ScannedRecord, ofFile: Partial<ManifestRow>): Item[] {
    const { records } = of.scan
    const matcher = matchers[record.kind === 'picture' ? 'thermal' : 'others']
    const paths = patterns
      .flatMap((pattern) => {
        const match = matcher.path(pattern, of.path)
        return match ? { ...match, pattern: pattern.text } : []
      })
      .sort((a, b) => weight(b) - weight(a))
    const file = recordName(of.file, record.record ?? 1, records.length)
    const listed: PlannedFile = {
      ...UNSTATED,
      ...forEachRecord(ofFile, records),
      file,
      path: of.path,
    }
    const whole: Claims = {
      answer: { ...byFile.get(of.file), ...byFile.get(file) },
      manifest: { asset: listed.asset ?? undefined, sensor: listed.sensor ?? undefined },
      header: statedIn(record),
      headers: records.map(statedIn),
      paths,
    }
    const { row, queries, given } = howToRead(listed, record, rules, paths[0], whole.answer)

    function itemOf(name: string, part: string, claims: Claims, share?: LogShare): Item {
      const found = findAsset(matcher, claims)
      const item: Item = {
        name,
        of,
        part,
        kind: record.kind,
        queries: [],
        stated: given,
        isIgnored: false,
        sensors: [],
        newSensors: [],
        time: row.time ?? record.time,
        isPlaced: Boolean(claims.answer.asset ?? listed.asset) || paths.some(({ asset }) => asset),
        row,
        ...('kind' in found
          ? { queries: [found] }
          : onAsset({ matcher, ...found, claims, record, row, share, isIgnored })),
      }
      item.isIgnored ||= claims.answer.isIgnored || item.queries.some(({ word }) => isIgnored(word))
      // What else is asked depends on the pattern that is yet to be confirmed.
      if (item.queries[0]?.kind !== 'no-asset') item.queries.push(...queries)
      return item
    }

    if (record.kind !== 'log') return [itemOf(file, String(record.record ?? ''), whole)]
    const owner = findAsset(matcher, whole)
    const nameOf = ({ machine }: LogShare) => `${file} (${machine})`
    const divided = sharesOf(matcher, record, 'asset' in owner ? owner.asset : null)
    const trustsPath = [file, ...divided.map(nameOf)].some(
      (one) => byFile.get(one)?.trusts === 'path',
    )
    const isOneAssets = trustsPath || (whole.answer.asset ?? listed.asset)
    const shares = isOneAssets ? sharesByRow(record) : divided
    return shares.map((share) => {
      if (shares.length === 1) return itemOf(file, '', claimsOn(share, shares, whole), share)
      const name = nameOf(share)
      const claims = claimsOn(share, shares, whole, byFile.get(name))
      return itemOf(name, nameKey(share.machine!), claims, share)
    })
  }

  return (of: ScannedFile, listed: Partial<ManifestRow> = {}) =>
    of.scan.records.flatMap((record) => itemsOf(of, record, listed))
}

interface Placing {
  matcher: Matcher
  asset: KnownAsset
  by: SortedBy
  claims: Claims
  record: ScannedRecord
  row: PlannedFile
  share?: LogShare
  isIgnored(word: string): boolean
}

/** The sensors and the speed of an item whose asset is known. */
function onAsset(placing: Placing): Partial<Item> {
  const { matcher, asset, by, claims, record, row, share, isIgnored } = placing
  const whose = { asset: asset.name, by }
  const points = (row.reading?.channels ?? record.channels).filter(isMeasuringPoint)
  const found = share
    ? logPartOf(matcher, asset, claims, share, isIgnored)
    : findSensors(matcher, asset, claims, points, false)
  if (!found) return { ...whose, isIgnored: true }
  if (Array.isArray(found)) return { ...whose, queries: found }
  const { point, names, logPart } = found
  // Pictures of different parts would make a meaningless trend, so each is asked about by itself.
  if (record.kind === 'picture' && !point) {
    const reason = `Nothing says which viewpoint of "${asset.name}" ${basename(row.file)} shows.`
    return { ...whose, queries: [{ ...ask('no-sensor', reason), assets: [asset.name] }] }
  }
  const ofPoint = point && (share || points.length < 2 ? [point] : sensorsOfPoint(point, points))
  const sensors = ofPoint || names.map(([, sensor]) => sensor)
  const has = new Set(asset.sensors.map((one) => one.toLowerCase()))
  const rpm = row.rpm ?? (record.rpm === null ? speedInPath(asset, claims) : null)
  return {
    ...whose,
    sensors,
    newSensors: sensors.filter((one) => !has.has(one.toLowerCase())),
    row: { ...row, asset: asset.name, rpm, ...(!share && { sensor: point, renames: names }) },
    logPart,
  }
}

/** One speed in a file's name cannot be that of several machines. */
function speedInPath(asset: KnownAsset, { paths, headers }: Claims): number | null {
  if (new Set(headers.map((one) => one.tag ?? one.asset)).size > 1) return null
  const rpm = paths.find((one) => one.words.rpm && (one.asset ?? asset) === asset)?.words.rpm
  return rpm ? Number(rpm) : null
}

const weight = ({ asset, doubt, words }: Match) =>
  (asset ? 20 : 0) + (doubt ? 0 : 10) + Object.keys(words).length

function statedIn({ origin: { equipment, tag, point, area } }: ScannedRecord): Stated {
  const sensor = onUserError(
    () => point && checkName(point, 'sensor'),
    () => undefined,
  )
  return { asset: equipment, tag, sensor: sensor || undefined, area }
}

/** What a manifest says of a whole file holds unless its records differ in it. */
function forEachRecord(
  listed: Partial<ManifestRow>,
  records: ScannedRecord[],
): Partial<ManifestRow> {
  const differ = (valueOf: (one: ScannedRecord) => unknown) =>
    new Set(records.map(valueOf)).size > 1
  return {
    ...listed,
    ...(differ(({ origin }) => origin.tag ?? origin.equipment) && { asset: null, rpm: null }),
    ...(differ(({ origin }) => origin.point) && { sensor: null }),
    ...(differ(({ time }) => time) && { time: null }),
    ...(records.length > 1 && { isOnlyDated: true, capture: null }),
  }
}
