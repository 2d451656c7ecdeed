import { scanChannels } from '../../formats/load-channels.ts'
import { openSource } from '../../formats/open-source.ts'
import { headingsToDescribe, statedRate } from '../../formats/reading.ts'
import type { Heading, OpenedFile } from '../../formats/recording.ts'
import { frameStatistics } from '../../signal/radiometry.ts'
import { naming, onUserError } from '../../user-error.ts'
import type { Frame, Reading } from '../../vocabulary.ts'
import type { TaskContext } from '../jobs/job.ts'
import { firstFrame } from './read-planned.ts'

type Request = { path: string; reading: Reading }

/** Samples are float32, so further digits would be noise. */
const asWritten = (value: number) => Number(value.toPrecision(7))

/** A file's channels, or its first frame and how many there are. It holds no more than a stretch. */
export function inspectFile(context: TaskContext, request: Request) {
  return naming(request.path, async () => {
    const opened = await openSource(request.path, request.reading)
    if ('recording' in opened) {
      const { recording } = opened
      const { format, time, timeDoubt, rpm } = recording
      let warning: string | undefined
      const channels = await onUserError(
        () => summariseChannels(context, recording, request),
        async (error) => {
          if (!recording.salvage) throw error
          warning = error.message
          return summariseChannels(context, await recording.salvage(), request)
        },
      )
      return { format, time, timeDoubt, warning, rpm, channels, frame: null, frames: 0 }
    }
    const { frame, time, format } = firstFrame(opened.frames)
    let frames = 1
    while (!opened.frames.next().done) frames++
    return { format, time, rpm: null, channels: [], frame: describeFrame(frame), frames }
  })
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
    summarise({ name, source, unit, statedUnit }: Omit<Heading, 'rateHz'>, rate: number | null) {
      const [min, max, mean] = [totals.min, totals.max, totals.sum / totals.count].map(asWritten)
      return { name, source, unit, statedUnit, rate, samples: totals.count, min, max, mean }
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
