import type { IfAbsent, Workspace } from '../../history/workspace.ts'
import type { CurvePoint } from '../../learning/training/outcome.ts'
import type { Failure } from '../../user-error.ts'
import type { ChannelMessage } from './channel.ts'

export interface Progress {
  /** In plain words, such as "Reading files". */
  stage: string
  /** From 0 to 1. It may start again at a new stage. */
  share: number
  curves?: CurvePoint[]
}

/** What a task is given to work with. */
export interface TaskContext {
  /** Opened on first use, so that a task that only reads files creates nothing. */
  readonly workspace: Workspace
  /** Cheap enough to call at every step. */
  progress(progress: Progress): void
}

export interface JobRequest {
  kind: string
  workspaceFolder: string
  ifAbsent?: IfAbsent
  input: unknown
}

export type JobMessage = { progress: Progress } | { result: unknown } | { failure: Failure }

export interface ResidentRequest {
  resident: string
  input: unknown
}

export type ToWorker = JobRequest | ResidentRequest | ChannelMessage
export type FromWorker = JobMessage | ChannelMessage

/** A child process that runs one job, or is a resident. Each door has its own way to start one. */
export interface Worker {
  send(message: ToWorker): void
  onMessage(listener: (message: FromWorker) => void): void
  /** `how` is an exit code or a signal. */
  onExit(listener: (how: string) => void): void
  kill(): void
}

export type StartWorker = () => Worker
