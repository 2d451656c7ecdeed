import { writeLog } from '../history/log.ts'
import { toFailure } from '../user-error.ts'
import { createBrokerFeed } from '../workflows/broker/broker-feed.ts'
import { createFolderWatch } from '../workflows/inbox/watch.ts'
import type { MonitorOptions } from '../workflows/monitor/monitor.ts'
import type { Context } from './procedure.ts'

/** What brings readings for the whole plant, for as long as Millwright is open. */
interface Feed {
  /** What it is called in a sentence, such as "the plant's broker". */
  title: string
  /** Whether it is running in this process. */
  isOn(): boolean
  /** Why it brings no readings, whichever process runs it. */
  trouble(): Promise<string | null>
  /** Starts it, if the user left it on. It may come again after `close`. */
  resume(): Promise<void>
  /** Stops it, and leaves it marked as on. */
  close(): Promise<void>
}

/** A feed reads `context.workspace` at each use, since a restore replaces it. */
export function createFeeds(context: Pick<Context, 'workspace' | 'jobs'>, options: MonitorOptions) {
  return {
    broker: createBrokerFeed(context, options),
    folder: createFolderWatch(context),
  } satisfies Record<string, Feed>
}

export type Feeds = ReturnType<typeof createFeeds>

const allOf = ({ feeds }: Context): Feed[] => Object.values(feeds)

export const runningFeeds = (context: Context) => allOf(context).filter((feed) => feed.isOn())

/** A sentence on each that is broken. The verdicts that it feeds may be out of date. */
export async function feedTroubles(context: Context): Promise<string[]> {
  const sentences = allOf(context).map(async ({ title, trouble }) => {
    const why = await trouble()
    return why === null ? [] : [`No readings arrive from ${title}. ${why}`]
  })
  return (await Promise.all(sentences)).flat()
}

/** It never rejects. */
export async function resumeFeeds(context: Context, feeds = allOf(context)): Promise<void> {
  for (const { title, resume } of feeds) {
    await resume().catch((error) =>
      writeLog(context.folder, `Resuming ${title}: ${toFailure(error).reason}`),
    )
  }
}

export async function closeFeeds(context: Context): Promise<void> {
  await Promise.all(allOf(context).map((feed) => feed.close()))
}

/** Those that were running go on afterwards. */
export async function withFeedsPaused<Result>(context: Context, work: () => Promise<Result>) {
  const running = runningFeeds(context)
  await closeFeeds(context)
  return work().finally(() => resumeFeeds(context, running))
}
