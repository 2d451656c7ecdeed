import { NoUnit } from '../../acquisition/mqtt/message.ts'
import { isPoint } from '../../formats/reading.ts'
import type { PlantBroker, Refusal } from '../../history/plant-broker.ts'
import { toFailure, UserError } from '../../user-error.ts'
import type { Capture, MqttSettings, WaveformKind } from '../../vocabulary.ts'
import { nameKey, parsePattern, type Matcher } from '../inbox/match.ts'

/** What to subscribe to, so that the broker sends no more than the pattern can fit. */
export function filterOf(topics: string): string {
  parsePattern(topics)
  if (/[+#\\]/.test(topics)) {
    throw new UserError(
      'The pattern of topics holds +, # or a backslash.',
      'Write * for any one level, as in plant/*/{asset}/{sensor}.',
    )
  }
  return topics
    .replace(/(?<=^|\/)\*\*\/.*/, '#')
    .split('/')
    .map((level) => (/[{*]/.test(level) ? '+' : level))
    .join('/')
}

/** Sorts a broker's messages to assets and sensors, by the inbox's rules. */
export function createTopicSorter(setUp: PlantBroker, matcherNow: () => Matcher) {
  const pattern = parsePattern(setUp.topics)
  const units = new Map(setUp.units.map(({ sensor, unit }) => [nameKey(sensor), unit]))
  const matchOf = (topic: string) => matcherNow().topic(pattern, topic)

  /** Null where the topic names an asset of the plant. */
  function assetRefusal(topic: string): Refusal | null {
    const match = matchOf(topic)
    if (match?.asset) return null
    const { word, reason } = match?.doubt ?? { word: '', reason: 'It does not fit the pattern.' }
    return { need: match ? 'asset' : null, word, asset: null, reason }
  }

  return {
    /** For what a message leaves out. */
    statedBy(topic: string): MqttSettings['stated'] {
      const { sensor } = matchOf(topic)?.words ?? {}
      return { sensor, unit: units.get(nameKey(sensor ?? '')) }
    },

    /** Of a message that could not be read. */
    refusalOf(topic: string, error: unknown): Refusal {
      const { asset, words } = matchOf(topic) ?? {}
      const need = error instanceof NoUnit && words?.sensor ? 'unit' : null
      const { reason } = toFailure(error)
      const own = { word: words?.sensor ?? '', asset: asset?.name ?? null, reason }
      return assetRefusal(topic) ?? { ...own, need }
    },

    /** The whole message, with its sensors as the asset spells them, or nothing of it. */
    sort(topic: string, capture: Capture): Refusal | Sorted {
      const refusal = assetRefusal(topic)
      if (refusal) return refusal
      const { asset, words } = matchOf(topic)!
      const { id: assetId, name, sensors } = asset!
      const unknown: string[] = []

      function renamed<Reading extends { sensor: string; kind: WaveformKind }>(reading: Reading) {
        if (!isPoint(reading)) return reading
        // A message may name its own channels, such as three axes at the topic's point.
        const isOwn = !words.sensor || nameKey(words.sensor) === nameKey(reading.sensor)
        const word = isOwn ? reading.sensor : `${words.sensor} ${reading.sensor}`
        const { sensorNamed } = matcherNow()
        const sensor = sensorNamed(asset!, word) ?? sensorNamed({ ...asset!, sensors: [] }, word)!
        if (!sensors.includes(sensor)) unknown.push(word)
        return { ...reading, sensor }
      }

      const [waveforms, values] = [capture.waveforms.map(renamed), capture.values?.map(renamed)]
      const [word] = unknown
      if (!word || setUp.addsSensors) {
        return { assetId, capture: { ...capture, waveforms, values }, hasNewSensor: Boolean(word) }
      }
      return { need: 'sensor', word, asset: name, reason: `"${name}" has no sensor "${word}".` }
    },
  }
}

interface Sorted {
  assetId: number
  capture: Capture
  hasNewSensor: boolean
}
