import { extname } from 'node:path'
import { matching } from '../../formats/find-channel.ts'
import { compareNaturally } from '../../formats/list-files.ts'
import { loadChannels } from '../../formats/load-channels.ts'
import { openSource } from '../../formats/open-source.ts'
import { withoutStrays } from '../../formats/own-number.ts'
import { isTooLong } from '../../formats/pieces.ts'
import { evidentKind, mayBeUnknown, withUnit } from '../../formats/reading.ts'
import type { Channel, Heading, Opened, OpenedFile } from '../../formats/recording.ts'
import { isForeignUnit } from '../../formats/units.ts'
import { plotPoints } from '../../signal/plot-points.ts'
import { onUserError, UserError } from '../../user-error.ts'
import type { FrameReading, Reading } from '../../vocabulary.ts'
import { describeLog, describeSpectra } from './describe-table.ts'
import { createTally, describeFrame } from './inspect.ts'
import { typicalFile } from './odd-files.ts'
import type { TaskContext } from '../jobs/job.ts'
import { orReject, planMeasurements, type Planned, type Sources } from './plan.ts'
import { firstFrame, readingOf } from './read-planned.ts'

const SKETCH_BUCKETS = 100
/** A folder may begin with notes or a manifest, so this many files of each type are tried. */
const MOST_TRIED = 20
const MOST_TYPES = 8
/** Each is one more reading of the file. */
const MOST_TRIED_ALONE = 16

/** A typical recording and the first picture, for the user to confirm before anything is stored. */
export async function previewSources(context: TaskContext, sources: Sources) {
  const { planned, rejected, skipped } = await planMeasurements(sources)
  let files: Awaited<ReturnType<typeof sketchFile>>[] = []
  let picture: Picture | null = null

  /** Gives true if the rows could be read. */
  async function look(rows: Planned) {
    const sketched = []
    for (const row of rows) {
      const { file, path } = row
      const { frames, dateOrder } = sources.reading
      const opened = await openSource(path, readingOf({ frames, dateOrder }, row))
      if (!('frames' in opened)) {
        if (files.length === 0) sketched.push(await sketchFile(row, opened, sources.reading))
      } else if (!picture?.frame) {
        const seen = await previewFrame(context, { path, frames: frames ?? {} })
        if (!picture || seen.frame) picture = { ...seen, file, path }
      }
    }
    if (sketched.length > 0) files = sketched
    return true
  }

  const types = Map.groupBy(planned, (rows) =>
    rows.map(({ path }) => extname(path).toLowerCase()).join(),
  )
  const commonestFirst = [...types.values()].sort((a, b) => b.length - a.length)
  for (const ofType of commonestFirst.slice(0, MOST_TYPES)) {
    // The channels that the user confirms in this file are then asked of all the rest.
    const typical = sources.manifest ? undefined : await typicalFile(ofType.flat(), sources.reading)
    const start = Math.max(
      0,
      ofType.findIndex(([{ path }]) => path === typical),
    )
    for (const rows of ofType.slice(start, start + MOST_TRIED)) {
      if (await orReject(rows, rejected, () => look(rows))) break
    }
  }
  const manifest = sources.manifest
    ? null
    : (planned.find(([{ file }]) => /manifest[^/\\]*$/i.test(file))?.[0].file ?? null)
  const logAssets = files[0]?.log?.assets ?? []
  const named = [...planned.flatMap(([{ asset }]) => asset ?? []), ...logAssets]
  // A collector's word for a lone machine need not be the user's.
  const isLoneMachine = !sources.manifest && logAssets.length === 0 && new Set(named).size === 1
  if (files.length > 0 || picture || manifest) {
    return {
      measurements: planned.length,
      fileCount: planned.flat().length,
      /** Those that a manifest or a log names, and whether any file is left without one. */
      assets: [...new Map(named.map((name) => [name.toLowerCase(), name])).values()].sort(
        compareNaturally,
      ),
      needsAsset:
        isLoneMachine || (planned.some(([{ asset }]) => !asset) && logAssets.length === 0),
      files,
      picture: picture as Picture | null,
      manifest,
      rejected,
      skipped: skipped.length,
    }
  }
  const [first] = [...rejected, ...skipped]
  throw new UserError(
    first ? `${first.file}: ${first.reason}` : 'There is no file to read.',
    'Choose other files.',
  )
}

type Picture = Awaited<ReturnType<typeof previewFrame>> & { file: string; path: string }

/** A file's first frame, or else what the user must state about it. */
export async function previewFrame(
  _: TaskContext,
  { path, frames }: { path: string; frames: FrameReading },
) {
  const { readFrames } = await import('../../formats/thermal/read-frames.ts')
  const { thumbnailOf } = await import('../../formats/thumbnail.ts')
  function read() {
    const all = readFrames(path, { frames })
    const { frame, time, format } = firstFrame(all)
    const seen = { ...describeFrame(frame), time, format, thumbnail: thumbnailOf(frame) }
    return { frame: { ...seen, isSequence: !all.next().done }, problem: null }
  }
  return onUserError(read, ({ message }) => ({ frame: null, problem: message }))
}

async function sketchFile(row: Planned[number], opened: Opened, earlier: Reading) {
  const { file, path, sensor, unit } = row
  const { format, rpm, headings, channels, ...facts } = await readSome(row, opened, earlier)
  // Where the manifest's unit does not fit, the user states the channels, or the import says why.
  const described = unit
    ? onUserError(
        () =>
          withUnit(
            channels,
            unit,
            earlier.channels?.filter(({ unit }) => unit === 'unknown'),
          ),
        () => channels,
      )
    : channels
  const sketched = described.map(({ samples, rateHz, ...heading }) => {
    const tally = createTally()
    tally.add(samples)
    const confirmed = earlier.channels?.find(({ source }) =>
      withoutStrays(matching(headings, source), path).some((one) => one.source === heading.source),
    )
    const staysUnknown =
      confirmed?.unit === 'unknown' && heading.unit !== null && mayBeUnknown(heading.unit)
    return {
      ...tally.summarise(heading, rateHz),
      kind: evidentKind({ ...heading, rateHz }),
      sketch: plotPoints(samples, SKETCH_BUCKETS).map((at) => samples[at]),
      /** The file's unit cannot be converted, or the sensor is kept without it: only `unknown` will do. */
      foreignUnit: staysUnknown || isForeignUnit(heading.statedUnit ?? ''),
      confirmed: confirmed ?? null,
    }
  })
  return { ...facts, file, format, rpm, sensor, channels: sketched }
}

interface Sample extends Pick<OpenedFile, 'format' | 'rpm' | 'headings' | 'time' | 'timeDoubt'> {
  channels: Channel[]
  /** Then other files of the batch may leave the order of day and month open. */
  hasYearLast: boolean
  unreadable: { name: string; reason: string }[]
  isLong: boolean
  log?: ReturnType<typeof describeLog>['log']
  spectrum?: ReturnType<typeof describeSpectra>['spectrum']
}

async function readSome(row: Planned[number], opened: Opened, reading: Reading): Promise<Sample> {
  const whole = { unreadable: [], isLong: false }
  if ('log' in opened) {
    const { format, rpm, headings } = opened.log
    const { columns, log, timeDoubt } = describeLog(opened.log, headings, reading.dateOrder)
    const dates = { time: log.firstTime, timeDoubt, hasYearLast: timeDoubt !== undefined }
    return { ...whole, ...dates, format, rpm, headings, channels: columns, log }
  }
  const { format, rpm, headings, time, timeDoubt, yearLast } =
    'spectra' in opened ? opened.spectra : opened.recording
  const facts = {
    format,
    rpm,
    headings,
    time: row.time ?? time,
    timeDoubt: row.time === null ? timeDoubt : undefined,
    hasYearLast: yearLast !== undefined,
  }
  if ('recording' in opened) return { ...facts, ...(await readStart(opened.recording, row.rateHz)) }
  const { columns, spectrum } = describeSpectra(opened.spectra, opened.spectra.headings)
  return { ...whole, ...facts, channels: columns, spectrum }
}

/** As much as one measurement holds. A channel that cannot be read does not hide the others. */
async function readStart(opened: OpenedFile, statedHz: number | null) {
  let isLong = false
  const load = (wanted: Heading[]) =>
    loadChannels(opened, wanted, statedHz, (_, lengths) => (isLong ||= isTooLong(lengths)))
  const unreadable: { name: string; reason: string }[] = []
  const channels = await onUserError(
    () => load(opened.headings),
    (error) => error,
  )
  if (!(channels instanceof UserError)) return { channels, unreadable, isLong }
  if (opened.headings.length === 1 || opened.headings.length > MOST_TRIED_ALONE) throw channels
  const readable: Channel[] = []
  for (const heading of opened.headings) {
    await onUserError(
      async () => void readable.push(...(await load([heading]))),
      ({ reason }) => unreadable.push({ name: heading.name, reason }),
    )
  }
  if (readable.length === 0) throw channels
  return { channels: readable, unreadable, isLong }
}
