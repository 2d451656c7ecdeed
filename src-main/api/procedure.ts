import type { z } from 'zod'
import type { Workspace } from '../history/workspace.ts'
import type { JobRunner } from '../workflows/jobs/runner.ts'
import type { Monitor } from '../workflows/monitor/monitor.ts'
import type { Walker } from '../workflows/routes/walker.ts'
import type { Feeds } from './plant-feeds.ts'

export interface Context {
  /** The workspace's. */
  folder: string
  /** Opened on first use. */
  readonly workspace: Workspace
  /** The next use opens it again. */
  closeWorkspace(): void
  jobs: JobRunner
  monitor: Monitor
  walker: Walker
  feeds: Feeds
}

export interface Procedure<Schema extends z.ZodType = z.ZodType, Result = unknown> {
  schema: Schema
  handle(context: Context, input: z.output<Schema>): Result
}

/** One call of the API. Its input and its result must survive JSON. */
export function procedure<Schema extends z.ZodType, Result>(
  schema: Schema,
  handle: (context: Context, input: z.output<Schema>) => Result,
): Procedure<Schema, Result> {
  return { schema, handle }
}
