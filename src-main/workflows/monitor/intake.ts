import { toFailure } from '../../user-error.ts'
import type { Alarm, Examination } from '../../vocabulary.ts'
import { bytesOf, type Arrival, type ClockFault, type Trouble } from './arrival.ts'
import type { GapLog } from './gap-log.ts'
import type { IngestProcess } from './ingest-process.ts'

/** In place of a source's name, for the gaps that no source is to blame for. */
const STORAGE = 'Storage'

/** What may wait for a busy disk. More is dropped with a gap, so that memory stays bounded. */
const MOST_WAITING = 64
const MOST_WAITING_BYTES = 300e6

const TOO_SLOW: Trouble = {
  cause: 'slow-reader',
  reason: 'Measurements come faster than the laptop can store and assess them.',
  remedy: 'Choose a longer interval, or close other programs.',
}

const REPEATED: Trouble = {
  cause: 'skipped',
  reason:
    'A device gave exactly the same samples or picture as before, which were not stored again.',
  remedy: 'A real sensor never does that, so check whether the device has frozen.',
}

/** A measurement that is safely on the disk. */
export interface Recorded {
  id: number
  time: number | null
  file: string | null
  /** Null where that failed. */
  examination: Examination | null
  /** Those that it raised or ended. */
  alarms: Alarm[]
  /** Why levels and alarms are not reaching the plant's broker. */
  unpublished: string | null
}

export type Outcome =
  { recorded: Recorded | null; doubt?: ClockFault | null } | { trouble: Trouble }

/** Measurements on their way through the ingest worker, one at a time and in order. */
export function createIntake(
  ingest: IngestProcess,
  gaps: GapLog,
  { count = Infinity, onRecorded }: { count?: number; onRecorded(recorded: Recorded): void },
) {
  const waiting: Arrival[] = []
  let turn: Promise<unknown> = Promise.resolve()
  let stored = 0

  const troubleOf = (cause: Trouble['cause'], error: unknown): Trouble => ({
    cause,
    reason: toFailure(error).reason,
    remedy: 'Millwright carries on with the next measurement.',
  })

  function refuse({ capture, origin, file, writtenAt }: Arrival, trouble: Trouble): Outcome {
    const now = Date.now()
    // One bad file or message says nothing about the next.
    if (origin === 'record' && trouble.cause === 'settings') {
      const reason = `${file ?? 'A measurement'}: ${trouble.reason}`
      gaps.note(
        { ...trouble, source: STORAGE, since: now, until: now, cause: 'skipped', reason },
        writtenAt,
      )
    } else gaps.begin(STORAGE, origin === 'stream' ? capture.time! : now, trouble)
    return { trouble }
  }

  async function keep(arrival: Arrival): Promise<Outcome> {
    const { origin, file } = arrival
    const kept = await ingest.call('store', arrival).catch(async (error) => {
      await ingest.replace()
      return { trouble: troubleOf('crashed', error) }
    })
    if ('trouble' in kept) return refuse(arrival, kept.trouble)
    const { id, time, duplicate, doubt } = kept
    const resumed = origin === 'stream' ? arrival.capture.time! : Date.now()
    if (resumed >= (gaps.open.get(STORAGE)?.since ?? Infinity)) gaps.end(STORAGE, resumed)
    if (duplicate && origin !== 'record') {
      gaps.note({ source: STORAGE, since: Date.now(), until: Date.now(), ...REPEATED })
    }
    if (duplicate) return { recorded: null }

    const found = await ingest.call('examine', { id }).catch((error) => {
      const span = { since: Date.now(), until: Date.now() }
      gaps.note({ source: STORAGE, ...span, ...troubleOf('not-assessed', error) })
      return { examination: null, alarms: [], unpublished: null }
    })
    const recorded = { id, time, file, ...found }
    stored++
    onRecorded(recorded)
    return { recorded, doubt }
  }

  return {
    stored: () => stored,
    isBusy: () => waiting.length > 0,
    /** No more are wanted, unless one that is waiting fails. */
    isFull: () => stored + waiting.length >= count,
    /** Settles once all that has been added so far is dealt with. */
    drained: () => turn,

    async add(arrival: Arrival): Promise<Outcome> {
      const bytes = waiting.reduce((sum, one) => sum + bytesOf(one.capture), 0)
      if (waiting.length >= MOST_WAITING || bytes > MOST_WAITING_BYTES) {
        return refuse(arrival, TOO_SLOW)
      }
      waiting.push(arrival)
      const outcome = turn.then(() => keep(arrival)).finally(() => waiting.shift())
      turn = outcome
      return outcome
    },
  }
}
