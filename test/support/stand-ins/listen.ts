import { setTimeout } from 'node:timers/promises'
import { onTestFinished, vi } from 'vitest'
import { openSource } from '../../../src-main/acquisition/registry.ts'

/** Its time moves only by `advance`, and no wait takes long, so a busy machine changes nothing. */
export function testClock() {
  let time = Date.UTC(2027, 0, 2)
  return {
    now: () => time,
    wait: (milliseconds, signal) => setTimeout(Math.min(milliseconds, 20), undefined, { signal }),
    advance: (milliseconds) => (time += milliseconds),
  }
}

export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 5 })

/** Opens a source for one test and keeps its events. Records are acknowledged unless `manual`. */
export function listenTo(settings, { manual = false, ...surroundings } = {}) {
  const clock = testClock()
  const events = []
  let read = 0
  const source = openSource(
    settings,
    (event) => {
      events.push(structuredClone(event))
      if (event.type === 'record' && !manual) source.send({ type: 'acknowledge', id: event.id })
    },
    { clock, ...surroundings },
  )
  onTestFinished(source.stop)
  return {
    ...source,
    clock,
    events,
    all: (type) => events.filter((event) => event.type === type),
    /** The first such event after the one given last. `stepMs` lets time pass meanwhile. */
    async next(type, stepMs = 0) {
      const find = () => events.findIndex((event, at) => at >= read && event.type === type)
      await until(() => find() >= 0 || void clock.advance(stepMs))
      read = find() + 1
      return events[read - 1]
    },
  }
}

export const useEnv = (env) => {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value)
  onTestFinished(() => void vi.unstubAllEnvs())
}

/** One channel of consecutive blocks. */
export const joined = (blocks, channel = 0) =>
  Float32Array.from(blocks.flatMap(({ waveforms }) => [...waveforms[channel].samples]))
