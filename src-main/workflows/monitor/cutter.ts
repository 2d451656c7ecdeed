import type { Block } from '../../acquisition/source.ts'
import { LIVE_SECONDS, PAIRING_SECONDS, type Capture, type Frame } from '../../vocabulary.ts'
import { startTrack, type Track } from './track.ts'

/** Beyond a record's length: one device's blocks may arrive this much later than another's. */
const SLACK_SECONDS = LIVE_SECONDS + 1

/** A camera's frame is stored alone only once the waveforms have been missing for this long. */
const PATIENCE_MS = 10_000

export interface Picture {
  frame: Frame
  time: number
  used: boolean
}

export type Cutter = ReturnType<typeof createCutter>

/** Cuts measurements from what the streaming sources, by their numbers, have delivered. */
export function createCutter(streaming: number[], recordSeconds: number) {
  const tracks = new Map<number, Track>()
  const pictures = new Map<number, Picture>()
  /** Those that have neither delivered nor failed yet. */
  const awaited = new Set(streaming)
  let [latestTime, samplesTime] = [-Infinity, -Infinity]

  /** Each camera's latest frame, if it is near that time and in no measurement yet. */
  function takeFrames(time: number, withinMs = 1000 * PAIRING_SECONDS): Frame[] {
    const fresh = [...pictures.values()].filter(
      (picture) => !picture.used && Math.abs(picture.time - time) <= withinMs,
    )
    for (const picture of fresh) picture.used = true
    return fresh.map(({ frame }) => frame)
  }

  function cutFrames(from: number): Capture | null {
    if (latestTime < from || latestTime - samplesTime < PATIENCE_MS) return null
    const frames = takeFrames(latestTime)
    const facts = { time: latestTime, rpm: null, load: null, waveforms: [] }
    return frames.length > 0 ? { ...facts, frames } : null
  }

  function cutTracks(from: number): Capture | null {
    const live = [...tracks.values()]
    const firstFree = (track: Track) => Math.max(track.start(), track.usedUntil)
    const time = Math.max(from, ...live.map((track) => track.timeAt(firstFree(track))))
    const cuts = live.map((track) => ({
      track,
      first: Math.max(firstFree(track), track.indexAt(time)),
      count: Math.round(recordSeconds * track.rateHz),
    }))
    if (cuts.some(({ track, first, count }) => first + count > track.end())) return null
    for (const { track, first, count } of cuts) track.usedUntil = first + count
    const blocks = cuts.flatMap(({ track, first, count }) => track.blocksOf(first, count))
    return {
      time,
      rpm: blocks.find(({ rpm }) => rpm !== null)?.rpm ?? null,
      load: blocks.find(({ load }) => load !== null)?.load ?? null,
      waveforms: cuts.flatMap(({ track, first, count }) => track.read(first, count)),
      frames: takeFrames(time),
    }
  }

  return {
    tracks,
    pictures,
    takeFrames,
    /** By the sources' clock. */
    now: () => latestTime,

    addSamples(source: number, block: Block) {
      awaited.delete(source)
      if (!tracks.get(source)?.extend(block)) {
        tracks.set(source, startTrack(block, recordSeconds + SLACK_SECONDS))
      }
      const track = tracks.get(source)!
      latestTime = samplesTime = track.timeAt(track.end())
    },

    addFrame(source: number, frame: Frame, time: number) {
      awaited.delete(source)
      pictures.set(source, { frame, time, used: false })
      if (tracks.size === 0) latestTime = time
    },

    /** Nothing from before a gap ever joins what comes after it. */
    lose(source: number) {
      awaited.delete(source)
      tracks.delete(source)
      pictures.delete(source)
    },

    /** The earliest whole measurement that begins at `from` or later. Null until there is one. */
    cut(from: number): Capture | null {
      if (awaited.size > 0) return null
      return tracks.size > 0 ? cutTracks(from) : cutFrames(from)
    },
  }
}
