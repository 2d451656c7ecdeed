import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { expect, onTestFinished, test, vi } from 'vitest'
import { saveGaps } from '../../../src-main/history/gaps.ts'
import { listMeasurements, loadWaveform } from '../../../src-main/history/measurements.ts'
import { migrate, MIGRATIONS } from '../../../src-main/history/migrate.ts'
import { sessionNameOf } from '../../../src-main/history/monitoring.ts'
import { openWorkspace } from '../../../src-main/history/workspace.ts'
import { PLAIN_SET_UP } from '../../../src-main/vocabulary.ts'
import { forkWorker } from '../../../src-main/workflows/jobs/fork-worker.ts'
import { scratchFolder } from '../../support/scratch.ts'
import { openService } from '../../support/service.ts'
import { hasMosquitto, LOGIN, startBroker } from '../../support/stand-ins/broker.ts'
import { buildStandIn, mccSettings } from '../../support/stand-ins/libraries.ts'
import { until, useEnv } from '../../support/stand-ins/listen.ts'
import { hasFfmpeg, leptonFrame, plugInCamera } from '../../support/stand-ins/usb-camera.ts'

function open(options) {
  const service = openService(options)
  onTestFinished(() => service.close())
  const [recorded, gaps] = [[], []]
  service.listenToRecording((news) => {
    if (news.recorded) recorded.push(news.recorded)
    if (news.gap) gaps.push(news.gap)
  })
  const oneMore = (count = recorded.length) => until(() => recorded.length > count)
  const gapOf = (cause, over) =>
    until(() => gaps.find((gap) => gap.cause === cause && (gap.until !== null) === over))
  return { ...service, recorded, gaps, oneMore, gapOf }
}

async function setUp({ api }, changes, passwords) {
  const { assetId } = await api.machine.save({ setUp: { ...PLAIN_SET_UP, name: 'pump' } })
  await api.monitoring.save({ assetId, changes, passwords })
  return assetId
}

/** For a pure sine, each sample follows from the two before it. A splice breaks that. */
function worstKink(samples) {
  let [across, along] = [0, 0]
  for (let at = 1; at < samples.length - 1; at++) {
    across += samples[at] * (samples[at - 1] + samples[at + 1])
    along += samples[at] ** 2
  }
  const kinks = samples
    .slice(2)
    .map((next, at) => Math.abs(next - (across / along) * samples[at + 1] + samples[at]))
  return Math.max(...kinks)
}

test('each fault leaves a recorded gap with a message, and recording recovers unspliced', async () => {
  const device = buildStandIn('cbw64')
  const skew = join(scratchFolder(), 'skew')
  writeFileSync(skew, '0')
  device.cause('')
  useEnv({ ...device.env, CLOCK_SKEW_FILE: skew })
  const startWorker = forkWorker(join(import.meta.dirname, '../../support/skewed-worker.ts'))
  const service = open({ startWorker })
  const { api, oneMore, gapOf } = service
  // At a round rate, the stand-in's sine would repeat and not be stored again.
  const sources = [mccSettings([0], 4127)]
  const assetId = await setUp(service, { sources, recordSeconds: 0.25, intervalSeconds: 0 })
  await api.monitoring.connect({ assetId, record: true })
  await oneMore()

  const reserve = (reserveMegabytes) =>
    api.monitoring.save({ assetId, changes: { reserveMegabytes } })
  const byDevice = (trouble) => [() => device.cause(trouble), () => device.cause('')]
  const faults = {
    unplugged: byDevice('unplugged'),
    overrun: byDevice('overrun'),
    'slow-reader': byDevice('leap'),
    crashed: byDevice('crash'),
    'disk-full': [() => reserve(1e9), () => reserve(0)],
    sleep: [() => writeFileSync(skew, '3600000'), () => {}],
  }
  for (const [cause, [begin, end]] of Object.entries(faults)) {
    service.gaps.length = 0
    await begin()
    await gapOf(cause, false)
    await end()
    await gapOf(cause, true)
    await oneMore()
  }
  await api.monitoring.disconnect({ assetId })

  const { gaps } = await api.alarms.history({ assetId })
  expect(gaps.map(({ cause }) => cause)).toEqual(expect.arrayContaining(Object.keys(faults)))
  for (const { since, until, reason, remedy } of gaps) {
    expect(until).toBeGreaterThanOrEqual(since)
    expect(`${reason} ${remedy}`).toMatch(/\S\. \w.*\.$/)
  }
  const workspace = openWorkspace(service.workspaceFolder)
  for (const { waveforms } of listMeasurements(workspace, assetId)) {
    expect(worstKink(loadWaveform(workspace, waveforms[0].id).samples)).toBeLessThan(0.02)
  }
  workspace.close()
})

test.runIf(hasFfmpeg)(
  'a camera’s shutter leaves a gap; recording is exclusive, and resumes after a restart',
  async () => {
    const film = [1, 2, 3, 4, 5, 6].map((mark) => leptonFrame(mark, { shutter: mark > 2 ? 2 : 3 }))
    useEnv(plugInCamera('lepton', film).env)
    const onRecordingChange = vi.fn()
    const first = open({ onRecordingChange })
    const assetId = await setUp(first, { sources: [{ kind: 'camera', model: 'lepton' }] })
    await first.api.monitoring.connect({ assetId, record: true })
    await Promise.all([first.oneMore(0), first.gapOf('shutter', true)])
    expect(first.recordingAssets()).toEqual(['pump'])
    await expect(first.api.safekeeping.restore({ file: 'any' })).rejects.toThrow(/is recording/)

    const second = open({ workspaceFolder: first.workspaceFolder })
    await expect(second.api.monitoring.acquire({ asset: 'pump' })).rejects.toThrow(/already being/)
    await first.close()
    expect(onRecordingChange.mock.calls).toEqual([[true], [false]])

    await second.resumeRecording()
    expect(second.recordingAssets()).toEqual(['pump'])
    const { gaps } = await second.api.alarms.history({ assetId })
    expect(gaps.map(({ cause }) => cause)).toEqual(expect.arrayContaining(['shutter', 'closed']))
    await second.api.monitoring.disconnect({ assetId })
    await second.resumeRecording()
    expect(second.recordingAssets()).toEqual([])
  },
)

test('a watched log gives each row once, also after a restart, and a spectrum is taken too', async () => {
  const folder = scratchFolder()
  const append = (...lines) => appendFileSync(join(folder, 'log.csv'), `${lines.join('\n')}\n`)
  const row = (hoursAgo, value) =>
    `${new Date(Date.now() - 3.6e6 * hoursAgo).toISOString()},${value}`
  append('time,drive (mm/s)', row(9, 1), row(8, 2), row(7, 3))
  const service = open()
  const { api, recorded } = service
  const assetId = await setUp(service, {
    sources: [{ kind: 'folder', path: folder, settleSeconds: 0.1 }],
  })
  const stored = (count) => until(() => recorded.length >= count)
  await api.monitoring.connect({ assetId, record: false })
  await stored(3)
  append(row(6, 4), '2000-01-01T00:00:10Z,5', '2000-01-01T01:00:10Z,6')
  await stored(6)
  await api.monitoring.disconnect({ assetId })
  append('2000-01-01T02:00:10Z,7')
  await api.monitoring.connect({ assetId, record: false })
  await stored(7)
  const lines = Array.from({ length: 400 }, (_, line) => `${2.5 * line},${line === 10 ? 8 : 0.01}`)
  const spectrum = ['Frequency (Hz),drive (mm/s RMS)', ...lines].join('\n')
  writeFileSync(join(folder, 'spectrum.csv'), spectrum)
  await stored(8)

  const { nearby } = await api.analysis.browse({ assetId, number: null })
  const held = await Promise.all(
    nearby.map(({ id }) => api.analysis.records({ measurementId: id })),
  )
  expect(held.map(({ values, records }) => values[0]?.value ?? records[0].holds)).toEqual([
    1,
    2,
    3,
    4,
    5,
    6,
    7,
    'spectrum',
  ])
})

test.skipIf(!hasMosquitto)(
  'one message a sensor makes one measurement, and a wrong clock is noted once',
  async () => {
    const broker = await startBroker()
    onTestFinished(() => broker.stop())
    const service = open()
    const { api, recorded, gaps } = service
    const sources = [{ kind: 'mqtt', url: broker.url, topic: 'sensors/#' }]
    const assetId = await setUp(service, { sources })
    await api.monitoring.connect({ assetId, record: false })
    await until(async () => (await api.monitoring.status({ assetId })).connection.sources[0].device)

    const began = Date.now()
    const value = (sensor, time) => ({ sensor, unit: 'mm/s', value: 2, time })
    const speed = { sensor: 'shaft', unit: 'rpm', value: 1480 }
    const reset = [value('a', 5), value('b', '2000-01-01T00:00:07Z')]
    await broker.publish('sensors/pump', ...reset, speed, value('c'), value('c'))
    await until(() => recorded.length === 4)
    expect(recorded.map(({ id }) => id)).toEqual([1, 1, 1, 2])
    expect(recorded[0].time).toBeGreaterThanOrEqual(began)
    expect(gaps.filter(({ cause }) => cause === 'clock').map(({ reason }) => reason)).toEqual([
      expect.stringMatching(/^sensors\/pump is dated years too early/),
      expect.stringMatching(/states no time/),
    ])
    const { values } = await api.analysis.records({ measurementId: 1 })
    expect(values.map(({ rpm }) => rpm)).toEqual([1480, 1480, 1480])
  },
)

test.skipIf(!hasMosquitto)(
  'a broker’s restart leaves a gap; levels are published; no password shows',
  async () => {
    const broker = await startBroker({ secure: true })
    onTestFinished(() => broker.stop())
    const service = open()
    const { api, oneMore, gapOf } = service
    const login = { url: broker.url, username: LOGIN.username }
    const access = { ...login, caFile: broker.caFile }
    const changes = {
      sources: [{ kind: 'mqtt', ...access, topic: 'sensors/#' }],
      publish: { ...access, topic: 'plant' },
    }
    const assetId = await setUp(service, changes, [{ ...login, password: LOGIN.password }])
    await api.monitoring.connect({ assetId, record: false })
    await until(async () => (await api.monitoring.status({ assetId })).connection.sources[0].device)

    const message = (id) => ({ id, sensor: 'drive', unit: 'g', rateHz: 100, samples: [id, 5, -1] })
    await broker.publish('sensors/pump', message(1), message(1))
    await oneMore(0)
    await broker.stop()
    await gapOf('unreachable', false)
    await broker.start()
    await gapOf('unreachable', true)
    const levels = []
    const client = await broker.connect({}, (_topic, text) => levels.push(JSON.parse(text)))
    await client.subscribeAsync('plant/pump/level')
    await broker.publish('sensors/pump', message(2))
    await until(() => levels.some(({ measurementId }) => measurementId === 2))
    await client.endAsync()

    const shown = await Promise.all([
      ...[api.monitoring.setUp({ assetId }), api.monitoring.status({ assetId })],
      ...[api.monitoring.connected(), api.alarms.history({ assetId }), api.safekeeping.log()],
    ])
    expect(shown[0].withPassword).toContainEqual({ ...login, place: 'memory' })
    expect(JSON.stringify(shown)).not.toContain(LOGIN.password)
    await service.close()
    expect(service.recorded).toHaveLength(2)
    const database = readFileSync(join(service.workspaceFolder, 'millwright.db'))
    expect(database.includes(LOGIN.password)).toBe(false)
    expect(existsSync(join(service.workspaceFolder, 'passwords.json'))).toBe(false)
  },
)

test.skipIf(!hasMosquitto)(
  'a renamed asset gets the messages that the broker kept for it',
  async () => {
    const broker = await startBroker()
    onTestFinished(() => broker.stop())
    const service = open()
    const { api } = service
    const assetId = await setUp(service, {
      sources: [{ kind: 'mqtt', url: broker.url, topic: 'a' }],
    })
    await api.monitoring.connect({ assetId, record: true })
    await until(async () => (await api.monitoring.status({ assetId })).connection.sources[0].device)
    await api.monitoring.disconnect({ assetId })

    await broker.publish('a', { sensor: 'drive', unit: 'mm/s', value: 2 })
    await api.machine.save({ assetId, setUp: { ...PLAIN_SET_UP, name: 'feed pump' } })
    await api.monitoring.connect({ assetId, record: true })
    await service.oneMore(0)
  },
)

test('an upgrade keeps the name that an asset’s session at the broker has had', () => {
  const folder = scratchFolder()
  const database = new Database(join(folder, 'millwright.db'))
  migrate(database, MIGRATIONS.slice(0, 14))
  database.exec("INSERT INTO assets (name, simulated) VALUES ('Pump', 0)")
  database.exec('INSERT INTO monitoring (asset_id) VALUES (1)')
  database.close()
  const workspace = openWorkspace(folder)
  expect(sessionNameOf(workspace, 1)).toBe('Pump')
  workspace.close()
})

test('a restart dates gaps by the last sign of life, and tells of no bad file again', async () => {
  const folder = scratchFolder()
  writeFileSync(join(folder, 'bad.wav'), 'RIFF, but no more')
  const first = open()
  const assetId = await setUp(first, {
    sources: [{ kind: 'folder', path: folder, settleSeconds: 0.1 }],
  })
  await first.api.monitoring.connect({ assetId, record: true })
  await first.gapOf('skipped', true)
  const closing = Date.now()
  await first.close()

  // As a kill leaves one.
  const workspace = openWorkspace(first.workspaceFolder)
  const lost = { source: 'A device', cause: 'unplugged', reason: 'Gone.', remedy: '' }
  saveGaps(workspace, assetId, [{ ...lost, since: closing - 5000, until: null }])
  workspace.close()

  // Files are read in the order of their times, so this one is told of last.
  writeFileSync(join(folder, 'worse.wav'), 'RIFF, and no more either')
  const second = open({ workspaceFolder: first.workspaceFolder })
  await second.resumeRecording()
  await until(() => second.gaps.some(({ reason }) => reason.includes('worse.wav')))
  await second.api.monitoring.disconnect({ assetId })
  const { gaps } = await second.api.alarms.history({ assetId })
  const { closed, unplugged, skipped } = Object.groupBy(gaps, ({ cause }) => cause)
  expect(closed[0].since).toBeGreaterThanOrEqual(closing)
  expect(unplugged[0].until).toBe(closed[0].since)
  expect(skipped).toHaveLength(2)
})
