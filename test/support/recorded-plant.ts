import { expect, onTestFinished } from 'vitest'
import { DEFAULT_MONITORING, PLAIN_SET_UP } from '../../src-main/vocabulary.ts'
import { reading } from './plant-readings.ts'
import { scratchFolder } from './scratch.ts'
import { openService } from './service.ts'
import { startBroker } from './stand-ins/broker.ts'
import { until } from './stand-ins/listen.ts'
import { csvText, writeFile } from './write-files.ts'

/** An asset that records from one source, through the real child processes. */
async function recording(source, { limits, settings, publish = null, ...options }) {
  const service = openService(options)
  onTestFinished(() => service.close())
  const { api } = service
  const recorded = []
  service.listenToRecording((news) => news.recorded && recorded.push(news.recorded))
  const { assetId } = await api.machine.save({ setUp: { ...PLAIN_SET_UP, name: 'pump' } })
  if (settings) await api.assets.update({ assetId, settings })
  const changes = {
    sources: [source],
    publish,
    limits: { ...DEFAULT_MONITORING.limits, ...limits },
  }
  await api.monitoring.save({ assetId, changes })
  await api.monitoring.connect({ assetId, record: false })
  const live = () => api.monitoring.status({ assetId })
  await until(async () => (await live()).connection.sources[0].device)
  return {
    ...{ api, assetId, recorded, live },
    verdict: async () => (await api.assets.get({ assetId })).verdict,
    alarms: async () => (await api.alarms.history({ assetId })).alarms,
    active: async () =>
      (await api.alarms.open({ assetId }))
        .filter(({ endedAt }) => endedAt === null)
        .map(({ kind, severity }) => `${kind} ${severity}`),
    /** Settles once so many more readings have been stored and graded. */
    async taking(count, deliver) {
      const wanted = recorded.length + count
      await deliver()
      await until(() => recorded.length >= wanted)
      expect(recorded).toHaveLength(wanted)
    },
  }
}

const iso = (time) => new Date(time).toISOString()

/** `send` takes the options of `reading`, each for a message of one sensor's waveform. */
export async function overMqtt(options = {}) {
  const broker = await startBroker()
  onTestFinished(() => broker.stop())
  const published = { level: [], alarm: [] }
  const client = await broker.connect({}, (topic, text) =>
    published[topic.split('/').at(-1)].push(JSON.parse(text)),
  )
  onTestFinished(() => client.endAsync())
  await client.subscribeAsync('plant/pump/#')
  const plant = await recording(
    { kind: 'mqtt', url: broker.url, topic: 'sensors/#' },
    { ...options, publish: { url: broker.url, topic: 'plant' } },
  )
  const post = (messages) =>
    plant.taking(messages.length, () => broker.publish('sensors/pump', ...messages))
  function messageOf({ time, ...options }) {
    const [{ sensor, unit, rateHz, samples }] = reading(options).waveforms
    return { sensor, unit, rateHz, samples: [...samples], time: time && iso(time) }
  }
  return { ...plant, published, post, send: (all) => post(all.map(messageOf)) }
}

/** A table of one sensor's waveform, whose first column states its time. */
export function recordingText({ time, ...options }) {
  const [{ sensor, unit, rateHz, samples }] = reading(options).waveforms
  const times = Array.from(samples, (_, at) => (time / 1000 + at / rateHz).toFixed(6))
  return csvText({ time: times, [`${sensor} (${unit})`]: samples })
}

/** The same, with a file for each. */
export async function throughFolder(options = {}) {
  const folder = scratchFolder()
  const plant = await recording({ kind: 'folder', path: folder, settleSeconds: 0.1 }, options)
  let count = 0
  const write = (one) => writeFile(`${++count}.csv`, recordingText(one), folder)
  return { ...plant, folder, send: (all) => plant.taking(all.length, () => all.forEach(write)) }
}
