import { z } from 'zod'
import { name } from '../formats/name.ts'
import { TEMPERATURE_UNITS, UNITS, WAVEFORM_KINDS, DATE_ORDERS } from '../vocabulary.ts'
import { SCALINGS, WINDOWS } from '../vocabulary.ts'

export const keysOf = <Key extends string>(table: Record<Key, unknown>) =>
  Object.keys(table) as Key[]

export const id = z.int().positive()
export const ofAsset = z.object({ assetId: id })
export const nothing = z.undefined()

export { name }

export const path = z.string().min(1, 'must not be empty')

export const positive = (most: number) =>
  z.number().positive('must be above 0').max(most, `must be at most ${most}`)

export const whole = (least: number, most: number) =>
  z
    .int('must be a whole number')
    .min(least, `must be at least ${least}`)
    .max(most, `must be at most ${most}`)

export const seed = whole(0, 2 ** 31 - 1).default(1)

export const intervalSeconds = positive(366 * 86_400).min(0.001, 'must be at least 0.001')

export const learningRate = positive(10)

export const frameReading = z
  .object({ sensor: name, kelvinPerCount: positive(10), unit: z.enum(TEMPERATURE_UNITS) })
  .partial()

export const reading = z
  .object({
    rateHz: positive(100_000_000).optional(),
    splitSeconds: intervalSeconds.optional(),
    pairWithinSeconds: intervalSeconds.optional(),
    dateOrder: z.enum(DATE_ORDERS).optional(),
    scaling: z.enum(keysOf(SCALINGS)).optional(),
    window: z.enum(keysOf(WINDOWS)).optional(),
    frames: frameReading.optional(),
    channels: z
      .array(
        z.object({
          source: z.string().min(1),
          name,
          kind: z.enum(WAVEFORM_KINDS),
          unit: z.enum(keysOf(UNITS)),
        }),
      )
      .optional(),
  })
  .default({})

export const sources = z
  .object({
    paths: z.array(path).optional(),
    manifest: path.optional(),
    base: path.optional(),
    withoutPictures: z.boolean().optional(),
  })
  .refine(
    ({ paths, manifest }) => Boolean(paths?.length) !== Boolean(manifest),
    'must be either files and folders, or a manifest',
  )
