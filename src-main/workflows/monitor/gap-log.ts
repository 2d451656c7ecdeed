import type { Gap } from '../../vocabulary.ts'
import type { Trouble } from './arrival.ts'
import type { IngestProcess } from './ingest-process.ts'

/** A full disk refuses gaps too, so they wait in memory; but no more of them than this. */
const MOST_UNSAVED = 1000
const RETRY_MS = 10_000

/** A broker that sends nothing but bad messages gets one note for each reason in this time. */
const REPEAT_MS = 60_000

export type GapLog = ReturnType<typeof createGapLog>

/** Keeps each source's open gap, and saves every change in the background. */
export function createGapLog(ingest: IngestProcess, announce: (gap: Gap) => void) {
  const open = new Map<string, Gap>()
  const unsaved = new Set<Gap>()
  let lastNote: Gap | undefined
  let saving = Promise.resolve()
  let retry: NodeJS.Timeout | undefined

  function flush(): Promise<void> {
    return (saving = saving.then(async () => {
      const gaps = [...unsaved]
      unsaved.clear()
      clearTimeout(retry)
      if (gaps.length === 0) return
      await ingest.call('saveGaps', gaps).catch(() => {
        for (const gap of gaps) unsaved.add(gap)
        retry = setTimeout(flush, RETRY_MS).unref()
      })
    }))
  }

  function record(gap: Gap) {
    if (unsaved.size < MOST_UNSAVED) unsaved.add(gap)
    announce({ ...gap })
    void flush()
  }

  function end(source: string, time: number) {
    const gap = open.get(source)
    if (!gap) return
    open.delete(source)
    gap.until = Math.max(gap.since, Math.round(time))
    record(gap)
  }

  function noteUnlessRecent(gap: Gap) {
    if (lastNote?.reason === gap.reason && gap.since - lastNote.since < REPEAT_MS) return
    record((lastNote = gap))
  }

  return {
    open,
    end,

    /** Another reason ends the gap that is open, and begins a new one. */
    begin(source: string, since: number, { cause, reason, remedy }: Trouble) {
      const before = open.get(source)
      if (before?.reason === reason) return
      end(source, Date.now())
      const gap = { source, since: before?.until ?? Math.round(since), until: null }
      open.set(source, { ...gap, cause, reason, remedy })
      record(open.get(source)!)
    },

    /** For a gap that is already over. A file, with its `writtenAt`, is told of once until it changes. */
    note(gap: Gap, writtenAt?: number) {
      if (writtenAt === undefined) return noteUnlessRecent(gap)
      saving = saving.then(async () => {
        const isNoted = await ingest.call('isGapNoted', { gap, time: writtenAt }).catch(() => false)
        if (!isNoted) noteUnlessRecent(gap)
      })
    },

    /** A gap ends with the recording. That is no recovery, and is not announced. */
    async close() {
      for (const gap of open.values())
        unsaved.add({ ...gap, until: Math.max(gap.since, Date.now()) })
      await flush()
      clearTimeout(retry)
    },
  }
}
