import { moments } from '../../src-main/signal/moments.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { resample } from '../../src-main/signal/resample.ts'
import { readRecords, windowsOf } from './labelled-records.ts'

export const WINDOW = 1024
const RATE_HZ = 12_000

export const CWRU_CHANNELS = [
  { source: '*_DE_time', name: 'drive', kind: 'vibration', unit: 'g' },
  { source: '*_FE_time', name: 'fan', kind: 'vibration', unit: 'g' },
]

/** Every record at 12 kHz. */
export const cwruRecords = async () =>
  (await readRecords('cwru', CWRU_CHANNELS)).map((record) => ({
    ...record,
    rate: RATE_HZ,
    samples: record.samples.map((channel) => resample(channel, record.rate, RATE_HZ)),
  }))

export const atLoad = (records, hp) => records.filter(({ load_hp }) => load_hp === hp)

/** The paper's split: 400 windows a class at hop 256, dealt at random, 70 to 30. */
export function overlappingSplit(records, seed = 1) {
  const windows = atLoad(records, 1).flatMap((record) => windowsOf(record, WINDOW, 256, 400))
  createRandom(seed).shuffle(windows)
  const cut = Math.round(0.7 * windows.length)
  return { training: windows.slice(0, cut), test: windows.slice(cut) }
}

/** The windows with Gaussian noise on the first `sensors` of them. */
export function noisy(windows, snrDb, sensors, seed = 1) {
  const random = createRandom(seed)
  const add = (channel) => {
    const deviation = moments(channel).rms * 10 ** (-snrDb / 20)
    return channel.map((value) => value + deviation * random.normal())
  }
  return windows.map((window) => ({
    ...window,
    samples: window.samples.map((channel, at) => (at < sensors ? add(channel) : channel)),
  }))
}
