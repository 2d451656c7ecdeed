import { nameKey, parsePattern, type KnownAsset, type Matcher } from './match.ts'
import { existing, findSensors, type Claims, type Query, type Sensors } from './place.ts'
import type { ScannedRecord } from './scan.ts'

/** What a log holds of one machine. */
export interface LogShare {
  /** What the log calls the machine, if it names one. */
  machine?: string
  /** Its word in the log's column of assets, or "". */
  word: string
  /** Its labels are sensors, whatever the file's path or a manifest says. */
  namesSensors: boolean
  /** `sensor` is the label without the machine's name. */
  labels: { name: string; sensor: string; isPoint: boolean }[]
}

const LABEL = parsePattern('{asset} {sensor}')
/** The sensor's word for a column that is headed with nothing but its machine. */
const UNNAMED = 'overall'

/** Divides a log by its column of assets, if it has one. */
export const sharesByRow = ({ labels = [], isByRow = false }: ScannedRecord): LogShare[] =>
  [...Map.groupBy(labels, ({ word }) => word)].map(([word, own]) => ({
    machine: word || undefined,
    word,
    namesSensors: isByRow,
    labels: own.map((label) => ({ ...label, sensor: label.name })),
  }))

/**
 * Or else by the machines' names in its labels, as in "Pump 1 DE" or "P-101.DE". `owner` is the
 * asset that its folder or its header names.
 */
export function sharesOf(
  matcher: Matcher,
  record: ScannedRecord,
  owner: KnownAsset | null,
): LogShare[] {
  const { labels = [] } = record
  const plain = sharesByRow(record)
  const points = labels.filter(({ isPoint }) => isPoint)
  const areOwners = owner && points.every(({ name }) => existing(matcher, owner, name))
  if (areOwners || labels.some(({ word }) => word)) return plain
  const split = labels.map((label) => ({ ...label, ...splitLabel(matcher, label.name) }))
  if (!split.some(({ isKnown }) => isKnown)) return plain
  return [...Map.groupBy(split, ({ key }) => key).values()].map((own) => ({
    machine: own[0].machine,
    word: '',
    namesSensors: true,
    labels: own,
  }))
}

function splitLabel(matcher: Matcher, label: string) {
  const text = label.replace(/[-–_./\\:\s]+/g, ' ').trim()
  const whole = matcher.assetsNamed(label)
  if (whole.length > 0) return { machine: label, sensor: UNNAMED, isKnown: true, key: whole[0].id }
  const match = matcher.topic(LABEL, text)
  if (match?.asset || match?.doubt?.candidates.length) {
    const { asset: machine, sensor } = match.words
    return { machine, sensor: sensor!, isKnown: true, key: match.asset?.id ?? nameKey(machine!) }
  }
  const [, machine = label, sensor = UNNAMED] =
    /^(.+?)[-–_./\\:\s]+([^-–_./\\:\s]+)$/.exec(label) ?? []
  return { machine, sensor, isKnown: false, key: nameKey(machine) }
}

/** A log that names several machines is not all one asset's, whatever is said of the whole file. */
export function claimsOn(
  { machine, word }: LogShare,
  shares: LogShare[],
  whole: Claims,
  own = {},
): Claims {
  if (!machine) return whole
  const isShared = shares.length > 1
  return {
    answer: { ...whole.answer, ...(isShared && { asset: undefined }), ...own },
    manifest: isShared ? { sensor: whole.manifest.sensor } : whole.manifest,
    header: { asset: machine },
    headers: shares.map((share) => ({ asset: share.machine })),
    paths: isShared && word ? [] : whole.paths.filter(({ asset }) => asset),
  }
}

/** Null where all of its sensors are ignored. */
export function logPartOf(
  matcher: Matcher,
  asset: KnownAsset,
  claims: Claims,
  share: LogShare,
  isIgnored: (word: string) => boolean,
): Sensors | Query[] | null {
  const labels = share.labels.filter(
    ({ sensor }) => !isIgnored(sensor) || existing(matcher, asset, sensor),
  )
  const points = labels.flatMap(({ sensor, isPoint }) =>
    isPoint ? { name: sensor, kind: null } : [],
  )
  if (points.length === 0 && share.labels.length > 0) return null
  const found = findSensors(matcher, asset, share.namesSensors ? NO_CLAIMS : claims, points, true)
  if (Array.isArray(found)) return found
  const isOwn = share.namesSensors && found.point !== null
  const sensors: Sensors = isOwn ? { point: null, names: [[points[0].name, found.point!]] } : found
  const meanings = new Map(sensors.names)
  const names = labels.map(({ name, sensor }): [string, string] => [
    name,
    meanings.get(sensor) ?? sensor,
  ])
  const logPart = { asset: asset.name, word: share.word, sensor: sensors.point ?? undefined, names }
  return { ...sensors, logPart }
}

const NO_CLAIMS: Claims = { answer: {}, manifest: {}, header: {}, headers: [], paths: [] }
