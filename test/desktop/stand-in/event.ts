import type { EventEmitter } from 'node:events'
import type { Event } from 'electron'

/** Emits an event as Electron does, and tells whether a listener prevented its default. */
export function isPrevented(emitter: EventEmitter, name: string, ...details: unknown[]): boolean {
  let prevented = false
  const event: Event = {
    preventDefault: () => void (prevented = true),
    get defaultPrevented() {
      return prevented
    },
  }
  emitter.emit(name, event, ...details)
  return prevented
}
