import { onScopeDispose } from 'vue'

export const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms))

/** Runs `look` over and over while its view is open and can be seen, never two at once. */
export function usePolling(everyMs: number, look: () => Promise<unknown>): void {
  let open = true
  onScopeDispose(() => (open = false))
  void (async () => {
    while (open) {
      // The next look may well succeed, and the status says so if Millwright is not answering.
      await Promise.all([document.hidden || look().catch(() => pause(1000)), pause(everyMs)])
    }
  })()
}
