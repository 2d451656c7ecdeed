import { scanChannels } from '../../formats/load-channels.ts'
import { openSource } from '../../formats/open-source.ts'
import { headingsToDescribe, statedRate } from '../../formats/reading.ts'
import type { Heading, OpenedFile, ScaledHeading } from '../../formats/recording.ts'
import { STATE_ORDER } from '../../formats/time.ts'
import { frameStatistics } from '../../signal/radiometry.ts'
import { naming, onUserError } from '../../user-error.ts'
import type { Frame, Reading } from '../../vocabulary.ts'
import type { TaskContext } from '../jobs/job.ts'
import { describeLog, describeSpectra, type TableColumn } from './describe-table.ts'
import { firstFrame } from './read-planned.ts'

type Request = { path: string; reading: Reading }

/** Samples are float32, so further digits would be noise. */
const asWritten = (value: number) => Number(value.toPrecision(7))

/** What a file says only if it is of that sort. */
const UNSAID = {
  time: null as number | null,
  timeDoubt: undefined as string | undefined,
  whyUndated: undefined as string | undefined,
  notes: undefined as string[] | undefined,
  warning: undefined as string | undefined,
  rpm: null as number | null,
  channels: [] as ReturnType<ReturnType<typeof createTally>['summarise']>[],
  frame: null as ReturnType<typeof describeFrame> | null,
  frames: 0,
  log: undefined as ReturnType<typeof describeLog>['log'] | undefined,
  spectrum: undefined as ReturnType<typeof describeSpectra>['spectrum'] | undefined,
}

/** A file's channels, or its first frame and how many there are. Of waveforms it holds a stretch. */
export function inspectFile(context: TaskContext, request: Request) {
  const { path, reading } = request
  return naming(path, async (): Promise<typeof UNSAID & { format: string }> => {
    const opened = await openSource(path, { ...reading, isOwnRate: true })
    if ('recording' in opened) {
      const { recording } = opened
      const { format, time, timeDoubt, whyUndated, notes, rpm } = recording
      let warning: string | undefined
      const channels = await onUserError(
        () => summariseChannels(context, recording, request),
        async (error) => {
          if (!recording.salvage) throw error
          warning = error.message
          return summariseChannels(context, await recording.salvage(), request)
        },
      )
      return { ...UNSAID, format, time, timeDoubt, whyUndated, notes, warning, rpm, channels }
    }
    if ('log' in opened) {
      const { format, rpm } = opened.log
      const wanted = headingsToDescribe(opened.log, reading, path, true)
      const { columns, log, timeDoubt } = describeLog(opened.log, wanted, reading.dateOrder)
      const warning = timeDoubt && `${timeDoubt} ${STATE_ORDER}`
      const channels = columns.map(summariseColumn)
      return { ...UNSAID, format, time: log.firstTime, warning, rpm, channels, log }
    }
    if ('spectra' in opened) {
      const { format, time, timeDoubt, whyUndated, notes, rpm } = opened.spectra
      const wanted = headingsToDescribe(opened.spectra, reading, path)
      const { columns, spectrum } = describeSpectra(opened.spectra, wanted)
      const channels = columns.map(summariseColumn)
      return { ...UNSAID, format, time, timeDoubt, whyUndated, notes, rpm, channels, spectrum }
    }
    const { frame, time, whyUndated, format } = firstFrame(opened.frames)
    let frames = 1
    while (!opened.frames.next().done) frames++
    return { ...UNSAID, format, time, whyUndated, frame: describeFrame(frame), frames }
  })
}

function summariseColumn(column: TableColumn) {
  const tally = createTally()
  tally.add(column.samples)
  return tally.summarise(column, null)
}

export function describeFrame(frame: Frame) {
  const statistics = frameStatistics(frame)
  const rounded = (celsius?: number) => (celsius === undefined ? null : Number(celsius.toFixed(3)))
  const [minC, maxC, meanC] = [statistics?.minC, statistics?.maxC, statistics?.meanC].map(rounded)
  return { width: frame.width, height: frame.height, minC, maxC, meanC }
}

/** Sums up one channel, a stretch at a time. */
export function createTally() {
  const totals = { min: Infinity, max: -Infinity, sum: 0, count: 0 }
  return {
    add(samples: Float32Array): void {
      let { min, max, sum } = totals
      for (let at = 0; at < samples.length; at++) {
        if (samples[at] < min) min = samples[at]
        if (samples[at] > max) max = samples[at]
        sum += samples[at]
      }
      Object.assign(totals, { min, max, sum, count: totals.count + samples.length })
    },
    summarise(heading: Omit<Heading, 'rateHz'> & Partial<ScaledHeading>, rate: number | null) {
      const { name, source, unit, statedUnit, scaling } = heading
      const [min, max, mean] = [totals.min, totals.max, totals.sum / totals.count].map((value) =>
        totals.count > 0 ? asWritten(value) : 0,
      )
      return {
        name,
        source,
        unit,
        statedUnit,
        scaling,
        rate,
        samples: totals.count,
        min,
        max,
        mean,
      }
    },
  }
}

async function summariseChannels(
  { progress }: TaskContext,
  opened: OpenedFile,
  { path, reading }: Request,
) {
  const headings = headingsToDescribe(opened, reading, path)
  const tallies = headings.map(createTally)
  const scanned = await scanChannels(
    opened,
    headings,
    statedRate(reading),
    ({ samples, share = 0 }) => {
      tallies.forEach((tally, at) => tally.add(samples[at]))
      if (share < 1) progress({ stage: 'Reading', share })
    },
  )
  return tallies.map((tally, at) => tally.summarise(headings[at], scanned[at].rateHz))
}
