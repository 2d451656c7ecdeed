import type { Stretch, Timeline } from './recording.ts'

export function joinStretches(stretches: Stretch[], channelCount: number): Stretch {
  if (stretches.length === 1) return stretches[0]
  const timelines = stretches.flatMap(({ timeline }) => timeline ?? [])
  return {
    samples: Array.from({ length: channelCount }, (_, channel) => {
      const parts = stretches.map(({ samples }) => samples[channel])
      return join(parts, Float32Array)
    }),
    timeline: timelines.length > 0 ? joinTimelines(timelines) : null,
  }
}

function joinTimelines(timelines: Timeline[]): Timeline {
  const places = timelines.map(({ ticks, placeOf }) => ({ length: ticks.length, placeOf }))
  const parts = timelines.map(({ ticks }) => ticks)
  return {
    ticks: join(parts, Float64Array),
    secondsPerTick: timelines[0].secondsPerTick,
    placeOf(index) {
      let at = 0
      while (index >= places[at].length) index -= places[at++].length
      return places[at].placeOf(index)
    },
  }
}

function join<Values extends Float32Array | Float64Array>(
  parts: Values[],
  Type: new (length: number) => Values,
): Values {
  const whole = new Type(parts.reduce((sum, { length }) => sum + length, 0))
  let at = 0
  for (const part of parts) {
    whole.set(part, at)
    at += part.length
  }
  return whole
}
