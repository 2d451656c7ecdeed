import { matching } from '../formats/find-channel.ts'
import { withoutStrays } from '../formats/own-number.ts'
import { describeChannels } from '../formats/reading.ts'
import type { Channel } from '../formats/recording.ts'
import { isForeignUnit } from '../formats/units.ts'
import { moments } from '../signal/moments.ts'
import { plotPoints } from '../signal/plot-points.ts'
import { naming, UserError } from '../user-error.ts'
import type { Reading } from '../vocabulary.ts'
import type { TaskContext } from './jobs/job.ts'
import { orReject, planMeasurements, type Sources } from './sources.ts'

const SKETCH_BUCKETS = 100

/** A folder may begin with notes or a manifest, so this many files are tried for the preview. */
const MOST_TRIED = 20

/** Samples are float32, so further digits would be noise. */
const asWritten = (value: number) => Number(value.toPrecision(7))

function summarise({ name, source, unit, statedUnit, rateHz, samples }: Channel) {
  const extremes = plotPoints(samples, 1).map((index) => samples[index])
  return {
    name,
    source,
    unit,
    statedUnit,
    rate: rateHz,
    samples: samples.length,
    min: asWritten(Math.min(...extremes)),
    max: asWritten(Math.max(...extremes)),
    mean: asWritten(moments(samples).mean),
  }
}

export async function inspectFile(
  _: TaskContext,
  { path, reading }: { path: string; reading: Reading },
) {
  const { channels, ...recording } = await naming(path, () => describeChannels(path, reading))
  return { ...recording, channels: channels.map(summarise), frame: null }
}

/** Every channel of the first readable file, for the user to confirm before anything is stored. */
export async function previewSources(_: TaskContext, sources: Sources) {
  const { planned, rejected } = await planMeasurements(sources)
  for (const rows of planned.slice(0, MOST_TRIED)) {
    const files = await orReject(rows, rejected, () =>
      Promise.all(
        rows.map(async ({ file, path, rateHz }) => {
          const { channels, ...recording } = await describeChannels(path, {
            rateHz: rateHz ?? undefined,
          })
          const sketched = channels.map((channel) => ({
            ...summarise(channel),
            sketch: plotPoints(channel.samples, SKETCH_BUCKETS).map((at) => channel.samples[at]),
            /** The file states a real unit that cannot be converted, so only `unknown` will do. */
            foreignUnit: isForeignUnit(channel.statedUnit ?? ''),
            confirmed:
              sources.reading.channels?.find(({ source }) =>
                withoutStrays(matching(channels, source), path).includes(channel),
              ) ?? null,
          }))
          return { ...recording, file, time: rows[0].time ?? recording.time, channels: sketched }
        }),
      ),
    )
    if (files) return { measurements: planned.length, files, rejected }
  }
  const [first] = rejected
  throw new UserError(
    first ? `${first.file}: ${first.reason}` : 'There is no file to read.',
    'Choose other files.',
  )
}
