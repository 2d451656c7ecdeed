import type { Timeline } from './recording.ts'

export function joinTimelines(timelines: Timeline[]): Timeline {
  if (timelines.length === 1) return timelines[0]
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

export function join<Values extends Float32Array | Float64Array>(
  parts: Values[],
  Type: new (length: number) => Values,
): Values {
  if (parts.length === 1) return parts[0]
  const whole = new Type(parts.reduce((sum, { length }) => sum + length, 0))
  let at = 0
  for (const part of parts) {
    whole.set(part, at)
    at += part.length
  }
  return whole
}
