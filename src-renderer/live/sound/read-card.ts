import { packFloats } from '../../api/base64.ts'

/** Chromium's. Unlike an AudioContext, it neither resamples nor pads to follow another clock. */
declare const MediaStreamTrackProcessor: new (options: {
  track: MediaStreamTrack
  maxBufferSize: number
}) => { readable: ReadableStream<AudioData> }

type CountingTrack = MediaStreamTrack & { stats?: { totalFrames: number; deliveredFrames: number } }

/** Of about 10 ms each. They wait here while the page is busy. */
const MOST_WAITING_CHUNKS = 3000
const BLOCK_SECONDS = 0.1

/** A chunk's time jitters by less than this, so more means that samples are missing. */
const JITTER_MICROSECONDS = 50_000

/** The card's samples, block by block, until it is unplugged. `firstIndex` leaps at any loss. */
export async function* readCard(track: CountingTrack) {
  const { readable } = new MediaStreamTrackProcessor({ track, maxBufferSize: MOST_WAITING_CHUNKS })
  const reader = readable.getReader()
  // No block of another opening may ever seem to follow on.
  let firstIndex = Math.floor(Math.random() * 2 ** 48)
  let chunks: Float32Array[][] = []
  let expectedAt: number | undefined
  let dropped = 0

  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    const { value: chunk } = next
    const { timestamp, duration, sampleRate: rateHz, numberOfChannels, numberOfFrames } = chunk
    const inputs = Array.from({ length: numberOfChannels }, (_, planeIndex) => {
      const samples = new Float32Array(numberOfFrames)
      chunk.copyTo(samples, { planeIndex, format: 'f32-planar' })
      return samples
    })
    chunk.close()

    const droppedNow = track.stats ? track.stats.totalFrames - track.stats.deliveredFrames : 0
    if (droppedNow > dropped || timestamp - (expectedAt ?? timestamp) > JITTER_MICROSECONDS) {
      firstIndex += rateHz
      chunks = []
    }
    dropped = droppedNow
    expectedAt = timestamp + duration

    chunks.push(inputs)
    const length = chunks.reduce((sum, [samples]) => sum + samples.length, 0)
    if (length < BLOCK_SECONDS * rateHz) continue
    yield {
      firstIndex,
      rateHz,
      inputs: inputs.map((_, at) => packFloats(chunks.map((one) => one[at]))),
    }
    firstIndex += length
    chunks = []
  }
}
