import { UserError } from '../user-error.ts'
import { followRates } from './follow-rate.ts'
import { checkLimit, LARGEST_SAMPLE } from './limits.ts'
import type { Channel, Heading, OpenedFile, Stretch } from './recording.ts'
import { join } from './stretches.ts'

/** Gives true to stop reading. `lengths` counts each channel's samples so far. */
type Taker = (stretch: Stretch, lengths: number[]) => boolean | void

/** Hands each stretch to `take` once its samples are checked, and gives each channel's rate. */
export async function scanChannels(
  opened: OpenedFile,
  wanted: Heading[],
  statedHz: number | null,
  take: Taker,
): Promise<{ rateHz: number | null; length: number }[]> {
  const declaredHz = wanted.map(({ rateHz }) => rateHz)
  const rates = followRates(declaredHz, statedHz)
  const lengths = wanted.map(() => 0)
  let isCutShort = false
  for await (const stretch of opened.read(wanted)) {
    stretch.samples.forEach((samples, index) => {
      checkSamples(wanted[index].name, samples, lengths[index])
      lengths[index] += samples.length
    })
    rates.add(stretch.timeline)
    isCutShort = take(stretch, lengths) === true
    if (isCutShort) break
  }
  if (lengths.includes(0) && !isCutShort) {
    throw new UserError('The file holds no samples.', 'Record or export it again.')
  }
  return rates.finish().map((rateHz, index) => ({ rateHz, length: lengths[index] }))
}

/** The whole of each wanted channel, or what has been read when `isEnough` says so. */
export async function loadChannels(
  opened: OpenedFile,
  wanted: Heading[],
  statedHz: number | null,
  isEnough?: Taker,
): Promise<Channel[]> {
  const parts = wanted.map((): Float32Array[] => [])
  const scanned = await scanChannels(opened, wanted, statedHz, (stretch, lengths) => {
    checkLimit(
      lengths.reduce((sum, length) => sum + length, 0),
      'samples',
    )
    stretch.samples.forEach((samples, index) => parts[index].push(samples))
    return isEnough?.(stretch, lengths)
  })
  return wanted.map((heading, index) => ({
    ...heading,
    rateHz: scanned[index].rateHz,
    samples: join(parts[index].splice(0), Float32Array),
  }))
}

function checkSamples(name: string, samples: Float32Array, before: number): void {
  for (let index = 0; index < samples.length; index++) {
    if (Math.abs(samples[index]) <= LARGEST_SAMPLE) continue
    throw new UserError(
      `Sample ${before + index + 1} of "${name}" is ${samples[index]}, which is no measured value.`,
      'Export a stretch without it, or leave this channel out.',
    )
  }
}
