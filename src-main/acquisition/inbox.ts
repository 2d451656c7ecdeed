import { untilAborted } from './driver.ts'

/** Turns callbacks into something that a driver can wait for, in order. */
export function createInbox<Item>() {
  const items: Item[] = []
  let failure: Error | undefined
  let wake = () => {}
  return {
    size: () => items.length,
    put(item: Item) {
      if (!failure) items.push(item)
      wake()
    },
    /** Thrown once the items before it are taken. The first failure counts. */
    fail(error: Error) {
      failure ??= error
      wake()
    },
    async take(signal: AbortSignal): Promise<Item> {
      while (items.length === 0) {
        if (failure) throw failure
        await untilAborted(new Promise<void>((resolve) => (wake = resolve)), signal)
      }
      return items.shift()!
    },
  }
}

export type Inbox<Item> = ReturnType<typeof createInbox<Item>>
