import { z } from 'zod'
import { listBatches } from '../history/imports.ts'
import { listRules } from '../history/inbox.ts'
import { UNITS } from '../vocabulary.ts'
import { parsePattern } from '../workflows/inbox/pattern.ts'
import { plantMatcher } from '../workflows/inbox/plant-matcher.ts'
import type { InboxRequest } from '../workflows/inbox/preview.ts'
import { forgetRule, rememberAnswers } from '../workflows/inbox/rules.ts'
import { procedure, type Context } from './procedure.ts'
import { id, keysOf, name, nothing, path, reading } from './schemas.ts'

const MOST_LISTED = 50

const word = z.string().trim().min(1, 'must not be empty').max(1000)

const stated = reading
  .unwrap()
  .pick({ rateHz: true, dateOrder: true, scaling: true, channels: true })
  .extend({ unit: z.enum(keysOf(UNITS)).optional() })

const rule = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['pattern', 'ignore']), word }),
  z.object({ kind: z.literal('asset'), word, asset: name }),
  z.object({ kind: z.literal('sensor'), word, asset: name.optional(), sensor: name }),
  z.object({ kind: z.literal('reading'), word, reading: stated }),
])

const fileAnswer = z.object({
  files: z.array(path).min(1),
  asset: name.optional(),
  sensor: name.optional(),
  trusts: z.enum(['header', 'path']).optional(),
  time: z
    .number()
    .min(0, 'must be after 1970')
    .refine((time) => time <= Date.now(), 'must not be in the future')
    .nullish(),
  isIgnored: z.boolean().optional(),
})

const request = z.object({
  /** `watched` stands for the files that wait in the watched folder. */
  files: z.union([
    z.literal('watched'),
    z.object({ paths: z.array(path).min(1), base: path.optional() }),
  ]),
  answers: z
    .array(
      z.object({ rule, file: fileAnswer, newAsset: name, tag: name, newSensor: name }).partial(),
    )
    .default([]),
})

function requestOf(context: Context, { files, answers }: z.output<typeof request>): InboxRequest {
  return {
    ...(files === 'watched' ? context.feeds.folder.waitingFiles() : files),
    answers: answers.map(({ rule, ...answer }) => ({
      ...answer,
      rule:
        rule?.kind === 'pattern' ? { kind: 'pattern', word: parsePattern(rule.word).text } : rule,
    })),
  }
}

export const inbox = {
  /** What `run` would do with the files. It stores and remembers nothing. */
  preview: procedure(request, async (context, input) => {
    const { previewInbox } = await import('../workflows/inbox/preview.ts')
    return previewInbox(context, requestOf(context, input))
  }),

  run: procedure(request, async (context, input) => {
    const { importInbox } = await import('../workflows/inbox/import-folder.ts')
    return importInbox(context, requestOf(context, input))
  }),

  /** Keeps the answers' rules and new assets for the watch, and stores no file. */
  remember: procedure(request, (context, input) => {
    const { workspace } = context
    const { answers } = requestOf(context, input)
    rememberAnswers(workspace, plantMatcher(workspace, 'others', answers), answers)
    return null
  }),

  past: procedure(nothing, ({ workspace }) => listBatches(workspace, MOST_LISTED)),

  rules: procedure(nothing, ({ workspace }) => listRules(workspace)),

  forget: procedure(z.object({ id }), ({ workspace }, input) => forgetRule(workspace, input.id)),

  watch: procedure(z.object({ path }), async ({ feeds }, input) => {
    await feeds.folder.start(input.path)
    return feeds.folder.status()
  }),

  stopWatching: procedure(nothing, async ({ feeds }) => {
    await feeds.folder.stop()
    return feeds.folder.status()
  }),

  watchStatus: procedure(nothing, ({ feeds }) => feeds.folder.status()),
}
