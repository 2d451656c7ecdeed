import { toFailure, UserError } from '../user-error.ts'
import type { Capture, Frame, GapCause } from '../vocabulary.ts'
import type { Block, SourceCommand } from './source.ts'

/** Why a source gives no data. */
export class Outage extends UserError {
  override readonly cause: GapCause
  /** When it began, where it could only be noticed later. */
  since?: number

  constructor(cause: GapCause, reason: string, remedy: string) {
    super(reason, remedy)
    this.cause = cause
  }
}

export const RETRYING = 'Millwright keeps trying, and carries on by itself.'

export function toOutage(error: unknown): Outage {
  if (error instanceof Outage) return error
  const { reason, remedy } = toFailure(error)
  return new Outage('failed', reason, remedy ?? RETRYING)
}

/** A driver's side of one connection. Each call rejects once the connection is over. */
export interface Link {
  signal: AbortSignal
  now(): number
  wait(milliseconds: number): Promise<void>
  connected(device: string): Promise<void>
  samples(block: Omit<Block, 'run'>): Promise<void>
  frame(frame: Frame, time?: number): Promise<void>
  /** Settles once the record is acknowledged. */
  record(capture: Capture, file: string | null, writtenAt?: number): Promise<void>
  skip(what: string, error: unknown, writtenAt?: number): Promise<void>
  /** Opens a gap that the next data closes, and keeps the connection. */
  pause(outage: Outage): Promise<void>
}

export interface Driver {
  /** Connects and delivers until it fails or its link ends, then releases the device. */
  run(link: Link): Promise<void>
  receive?(command: SourceCommand): void
  /** A longer silence is a stall. Absent where silence is normal. */
  quietSeconds?: number
  /** Its data waits for it, so sleep loses nothing. */
  patient?: boolean
}

/** Waits for `work`, but no longer than `signal` allows. */
export function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason)
    if (signal.aborted) abort()
    signal.addEventListener('abort', abort, { once: true })
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort))
  })
}
