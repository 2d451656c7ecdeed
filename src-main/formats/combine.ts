import { onUserError } from '../user-error.ts'
import { followRates } from './follow-rate.ts'
import { checkLimit } from './limits.ts'
import type { Heading, OpenedFile, Stretch } from './recording.ts'

/** A channel of one of a file's parts, such as a sheet. Each part has times of its own. */
export interface Member {
  part: OpenedFile
  heading: Heading
}

export type Facts = Pick<OpenedFile, 'format'> &
  Partial<Pick<OpenedFile, 'time' | 'rpm' | 'origin'>>

/**
 * Makes one file of parts, with its channels numbered by their place. A stretch can bring only one
 * timeline, so where there are several parts, each one's rate is worked out beforehand.
 */
export async function combine(
  { format, time, rpm, origin }: Facts,
  members: Member[],
): Promise<OpenedFile> {
  checkLimit(members.length, 'channels')
  const parts = new Set(members.map(({ part }) => part))
  const measuredHz = new Map<OpenedFile, number | null>()
  for (const part of parts.size > 1 ? parts : []) {
    if (members.every((one) => one.part !== part || one.heading.rateHz)) continue
    // Bad times are reported if the part is read.
    measuredHz.set(
      part,
      await onUserError(
        () => measureRate(part),
        () => null,
      ),
    )
  }
  return {
    format,
    origin,
    time: time ?? null,
    rpm: rpm ?? null,
    headings: members.map(({ part, heading }, index) => ({
      ...heading,
      source: index + 1,
      rateHz: heading.rateHz ?? measuredHz.get(part) ?? null,
    })),
    read: (wanted) => readMembers(wanted.map(({ source }) => members[source - 1])),
  }
}

async function measureRate(part: OpenedFile): Promise<number | null> {
  const rates = followRates([null], null)
  for await (const { timeline } of part.read([])) {
    if (!timeline) break
    rates.add(timeline)
  }
  return rates.finish()[0]
}

async function* readMembers(chosen: Member[]): AsyncGenerator<Stretch> {
  const groups = [...Map.groupBy(chosen, ({ part }) => part)]
  if (groups.length === 1) return yield* groups[0][0].read(chosen.map(({ heading }) => heading))
  const readers = groups.map(([part, own]) => ({ own, stretches: readChecked(part, own) }))
  for (;;) {
    const brought = new Map<Member, Float32Array>()
    for (const { own, stretches } of readers) {
      const { value } = await stretches.next()
      value?.forEach((samples, slot) => brought.set(own[slot], samples))
    }
    if (brought.size === 0) return
    yield { samples: chosen.map((one) => brought.get(one) ?? new Float32Array()), timeline: null }
  }
}

async function* readChecked(
  part: OpenedFile,
  own: Member[],
): AsyncGenerator<Float32Array[], undefined> {
  const headings = own.map(({ heading }) => heading)
  const rates = followRates(
    headings.map(({ rateHz }) => rateHz),
    null,
  )
  for await (const { samples, timeline } of part.read(headings)) {
    rates.add(timeline)
    yield samples
  }
  rates.finish()
}
