import { UserError } from '../user-error.ts'
import { checkLimit, LARGEST_SAMPLE } from './limits.ts'
import { settleRate } from './rate.ts'
import type { Channel, Heading, OpenedFile, Stretch } from './recording.ts'
import { joinStretches } from './stretches.ts'

/** The whole of each wanted channel. */
export async function loadChannels(
  opened: OpenedFile,
  wanted: Heading[],
  statedHz: number | null,
): Promise<Channel[]> {
  const stretches: Stretch[] = []
  let count = 0
  for await (const stretch of opened.read(wanted)) {
    for (const { length } of stretch.samples) count += length
    checkLimit(count, 'samples')
    stretches.push(stretch)
  }
  const { samples, timeline } = joinStretches(stretches, wanted.length)
  const rates = new Map<number | null, number | null>()
  return wanted.map((heading, index) => {
    checkSamples(heading.name, samples[index])
    const declaredHz = heading.rateHz
    if (!rates.has(declaredHz)) rates.set(declaredHz, settleRate(declaredHz, statedHz, timeline))
    return { ...heading, rateHz: rates.get(declaredHz) ?? null, samples: samples[index] }
  })
}

function checkSamples(name: string, samples: Float32Array): void {
  if (samples.length === 0) {
    throw new UserError('The file holds no samples.', 'Record or export it again.')
  }
  for (let index = 0; index < samples.length; index++) {
    if (Math.abs(samples[index]) <= LARGEST_SAMPLE) continue
    throw new UserError(
      `Sample ${index + 1} of "${name}" is ${samples[index]}, which is no measured value.`,
      'Export a stretch without it, or leave this channel out.',
    )
  }
}
