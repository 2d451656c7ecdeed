import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import { isCollectorFile } from '../../formats/collector/split-records.ts'
import { isNamedManifest, whyCompanion } from '../../formats/companions.ts'
import { openFile } from '../../formats/file.ts'
import { scanChannels } from '../../formats/load-channels.ts'
import type { OpenedLog } from '../../formats/log/open-log.ts'
import { readManifest, type Manifest } from '../../formats/manifest.ts'
import { openSource, type OpenedSource } from '../../formats/open-source.ts'
import { evidentKind, isPoint } from '../../formats/reading.ts'
import type { Heading, OpenedFile, Origin } from '../../formats/recording.ts'
import { readHeaders } from '../../formats/records.ts'
import { STATE_ORDER } from '../../formats/time.ts'
import { isForeignUnit, parseUnit } from '../../formats/units.ts'
import { frameStatistics } from '../../signal/radiometry.ts'
import { onUserError, toFailure, UserError } from '../../user-error.ts'
import { UNITS } from '../../vocabulary.ts'
import type { DateOrder, InboxQuestion, WaveformKind } from '../../vocabulary.ts'
import { firstFrame } from '../import/read-planned.ts'
import type { TaskContext } from '../jobs/job.ts'

/** What a file says of itself, whatever the register holds and the user answers. */
export interface Scan {
  digest: string
  /** Why it cannot be read. */
  problem?: string
  /** Why it only accompanies the others. */
  companion?: string
  /** Under each order of day and month, where its dates leave that open. */
  manifest?: { certain: Manifest } | Record<DateOrder, Manifest>
  records: ScannedRecord[]
}

export interface ScannedChannel {
  name: string
  source: number
  /** Null where no unit says what it measures. */
  kind: WaveformKind | null
}

export interface ScannedRecord {
  record?: number
  kind: 'waveform' | 'spectrum' | 'log' | 'picture'
  origin: Origin
  time: number | null
  rpm: number | null
  channels: ScannedChannel[]
  lacks: NonNullable<InboxQuestion['lacks']>
  /** Of a picture that holds temperatures. */
  maxC?: number
  /** Of a log: its columns, or its rows' sensors, for each word in its column of assets. */
  labels?: { word: string; name: string; isPoint: boolean }[]
  /** A column of the log names the sensors. */
  isByRow?: boolean
}

export async function scanFiles({ progress }: TaskContext, { paths }: { paths: string[] }) {
  const scans: Scan[] = []
  for (const path of paths) {
    progress({ stage: 'Looking at the files', share: scans.length / paths.length })
    const scan = await scanFile(path).catch((error): Scan => {
      const { reason, remedy } = toFailure(error)
      if (remedy === null) throw error
      return { digest: '', problem: `${reason} ${remedy}`, records: [] }
    })
    scans.push(scan)
  }
  return scans
}

async function scanFile(path: string): Promise<Scan> {
  const none = { digest: '', records: [] }
  if (isNamedManifest(path)) return { ...none, manifest: await scanManifest(path) }
  const records = await onUserError(
    () => scanRecords(path),
    (error) => error,
  )
  const isRefused = records instanceof UserError
  if (isRefused && /\.(csv|tsv|xlsx)$/i.test(path)) {
    const manifest = await onUserError(
      () => scanManifest(path),
      () => null,
    )
    if (manifest) return { ...none, manifest }
  }
  const isVague = isRefused || records[0].lacks.includes('unit')
  const companion = isVague && whyCompanion(path, true)
  if (companion) return { ...none, companion: companion.replace(' beside the pictures', '') }
  if (isRefused) throw records
  return { digest: await digestOf(path), records }
}

async function digestOf(path: string): Promise<string> {
  const { head, size } = openFile(path)
  const hash = createHash('sha256')
  if (head.length === size) hash.update(head)
  else await pipeline(createReadStream(path), hash, { end: false })
  return hash.digest('base64')
}

const scanManifest = (path: string) =>
  onUserError(
    async () => ({ certain: await readManifest(path) }),
    async (error) => {
      if (!error.remedy.startsWith(STATE_ORDER)) throw error
      return {
        'day-first': await readManifest(path, 'day-first'),
        'month-first': await readManifest(path, 'month-first'),
      }
    },
  )

async function scanRecords(path: string): Promise<ScannedRecord[]> {
  const headers = isCollectorFile(path) ? await readHeaders(path) : null
  const records: ScannedRecord[] = []
  for (const { record } of headers?.length ? headers : [{ record: undefined }]) {
    const reading = { record, dateOrder: undefined }
    const scanned = await onUserError(
      async () => describe(await openSource(path, reading)),
      // The import names a bad record, and stores the others.
      (error): ScannedRecord => {
        if (!headers || headers.length < 2) throw error
        const { time, rpm, ...origin } = headers[record! - 1]
        return { kind: 'waveform', origin, time, rpm, channels: [], lacks: [] }
      },
    )
    records.push({ ...scanned, record })
  }
  return records
}

async function describe(opened: OpenedSource): Promise<ScannedRecord> {
  if ('frames' in opened) {
    const { frame, time, whyUndated } = firstFrame(opened.frames)
    const lacks = lacking({ dateOrder: whyUndated?.includes(STATE_ORDER) })
    const maxC = frameStatistics(frame)?.maxC
    return { kind: 'picture', origin: {}, time, rpm: null, channels: [], lacks, maxC }
  }
  if ('log' in opened) return describeLog(opened.log)
  const isSpectrum = 'spectra' in opened
  const {
    origin = {},
    time,
    timeDoubt,
    rpm,
    headings,
  } = isSpectrum ? opened.spectra : opened.recording
  const lacks = lacking({
    unit: lacksUnit(headings),
    rateHz: !isSpectrum && (await lacksRate(opened.recording)),
    scaling: isSpectrum && opened.spectra.headings.some(({ scaling }) => !scaling),
    dateOrder: timeDoubt !== undefined,
  })
  const kind = isSpectrum ? 'spectrum' : 'waveform'
  return { kind, origin, time, rpm, channels: channelsOf(headings), lacks }
}

type Lack = ScannedRecord['lacks'][number]

const lacking = (lacks: Partial<Record<Lack, boolean>>) =>
  (Object.keys(lacks) as Lack[]).filter((what) => lacks[what])

const isBare = (heading: Heading) =>
  !evidentKind(heading) &&
  (heading.unit ?? 'unknown') === 'unknown' &&
  !isForeignUnit(heading.statedUnit ?? '')

const lacksUnit = (headings: Heading[]) =>
  headings.some((one) => isBare(one) && (one.unit === null || !headings.some(evidentKind)))

/** Without those that an import passes over. */
const channelsOf = (headings: Heading[]): ScannedChannel[] =>
  headings
    .filter((one) => evidentKind(one) || (isBare(one) && lacksUnit(headings)))
    .map((one) => ({ name: one.name, source: one.source, kind: evidentKind(one) }))

/** A column of times may give the rate, which only reading it shows. */
async function lacksRate(opened: OpenedFile): Promise<boolean> {
  if (opened.headings.every(({ rateHz }) => rateHz !== null)) return false
  return onUserError(
    async () =>
      (await scanChannels(opened, [opened.headings[0]], null, () => true))[0].rateHz === null,
    (error) => {
      if (!error.remedy.includes('--rate')) throw error
      return true
    },
  )
}

function describeLog(opened: OpenedLog): ScannedRecord {
  const { headings, keys, origin = {}, rpm } = opened
  let isOrderOpen = false
  const { series } = onUserError(
    () => opened.read(headings),
    (error) => {
      if (error.remedy !== STATE_ORDER) throw error
      isOrderOpen = true
      return opened.read(headings, 'day-first')
    },
  )
  const channels = channelsOf(headings)
  const labels = series.flatMap(({ asset: word, sensor, unit }) => {
    const rowKind = UNITS[parseUnit(unit) ?? 'unknown'].kind
    const named = keys.sensor ? [{ name: sensor, kind: null }] : channels
    return named.map(({ name, kind }) => {
      return { word, name, isPoint: isPoint({ kind: kind ?? rowKind ?? 'vibration' }) }
    })
  })
  return {
    kind: 'log',
    origin,
    time: null,
    rpm,
    channels,
    lacks: lacking({ unit: !keys.unit && lacksUnit(headings), dateOrder: isOrderOpen }),
    labels: [...new Map(labels.map((one) => [`${one.word}\n${one.name}`, one])).values()],
    isByRow: keys.sensor,
  }
}
