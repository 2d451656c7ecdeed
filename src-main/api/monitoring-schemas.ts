import { z } from 'zod'
import { brokerSchema, sourceSchema } from '../acquisition/settings.ts'
import { ALARM_KINDS, GAP_CAUSES, type MonitoringSetUp } from '../vocabulary.ts'
import { keysOf, name, positive, reading, whole } from './schemas.ts'

const from = (least: number, most: number) =>
  z.number().min(least, `must be at least ${least}`).max(most, `must be at most ${most}`)

export const recordSeconds = from(0.05, 30)
export const scheduleSeconds = from(0, 7 * 86_400)

const limits = z.object({
  level: z.literal([1, 2, 3]),
  zone: z.enum(['B', 'C', 'D']),
  change: from(1.1, 1000).nullable(),
  velocityMmPerS: positive(1000).nullable(),
  temperatureK: from(1, 500).nullable(),
  off: z.array(z.enum(keysOf(ALARM_KINDS))),
  persistence: whole(1, 100),
  hysteresis: from(0, 0.5),
})

export const thinning = z.object({ afterDays: from(1, 3650), keepEveryHours: from(0.1, 8760) })

export const roundPoints = z.array(name).max(64, 'must be at most 64')

export const setUpChanges = z
  .object({
    sources: z.array(sourceSchema(reading)).max(8, 'must be at most 8'),
    recordSeconds,
    intervalSeconds: scheduleSeconds,
    points: roundPoints,
    limits,
    publish: brokerSchema
      .extend({ topic: name.regex(/^[^+#$]*$/, 'must not hold +, # or $') })
      .nullable(),
    thinning: thinning.nullable(),
    reserveMegabytes: from(0, 1e9),
  })
  .partial() satisfies z.ZodType<Partial<MonitoringSetUp>>

export const password = z.string().max(1024, 'must be at most 1024 characters')

export const logins = z
  .array(
    z.object({
      url: z.string(),
      username: z.string().nullable(),
      password,
      unencrypted: z.boolean().optional(),
    }),
  )
  .default([])

/** Float32 samples in base 64. */
const packedSamples = z
  .string()
  .max(8e6, 'must be shorter')
  .transform((text) => {
    const bytes = Uint8Array.from(Buffer.from(text, 'base64'))
    return new Float32Array(bytes.buffer, 0, bytes.length >> 2)
  })

/** What a page has captured from a sound card, or why it cannot. */
export const heard = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('sound'),
    block: z.object({
      firstIndex: z.int().nonnegative(),
      rateHz: positive(1e6),
      inputs: z.array(packedSamples).min(1).max(32),
    }),
  }),
  z.object({
    type: z.literal('sound-lost'),
    cause: z.enum(keysOf(GAP_CAUSES)),
    reason: z.string().max(2000),
    remedy: z.string().max(2000),
  }),
])
