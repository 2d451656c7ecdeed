import { expect, onTestFinished, test, vi } from 'vitest'
import { readMessage } from '../../../src-main/acquisition/mqtt/message.ts'
import { ensureAsset, listSensors, updateAsset } from '../../../src-main/history/assets.ts'
import { setWatchedFolder } from '../../../src-main/history/inbox.ts'
import { placeOfPassword } from '../../../src-main/history/passwords.ts'
import * as history from '../../../src-main/history/plant-broker.ts'
import { openWorkspace } from '../../../src-main/history/workspace.ts'
import { createPlantIngest } from '../../../src-main/workflows/broker/plant-ingest.ts'
import { filterOf } from '../../../src-main/workflows/broker/topics.ts'
import { forgetUnused } from '../../../src-main/workflows/monitor/set-up.ts'
import { importer } from '../../support/importing.ts'
import { scratchFolder } from '../../support/scratch.ts'
import { openService } from '../../support/service.ts'
import { hasMosquitto, LOGIN, startBroker } from '../../support/stand-ins/broker.ts'

const topics = 'plant/{asset}/{sensor}'
const velocity = (value) => ({ unit: 'mm/s', value })

test('a pattern subscribes to no more than it can fit', () => {
  expect(filterOf('Plant/{area}/m-{asset}/*/{sensor}')).toBe('Plant/+/+/+/+')
  expect(filterOf('plant/**/{asset}')).toBe('plant/#')
  expect(() => filterOf('plant/+/{asset}')).toThrow(/holds \+/)
  expect(() => filterOf('plant/{sensor}')).toThrow(/no \{asset\}/)
})

test('a machine in zone D raises one alarm, and its neighbour none', async () => {
  const { workspace } = importer()
  const setUp = { url: 'mqtt://127.0.0.1', topics, fields: {}, units: [], addsSensors: true }
  for (const name of ['calm', 'rough']) {
    updateAsset(workspace, ensureAsset(workspace, name, false).id, { machineClass: 'small' })
  }
  const alarms = []
  const ingest = createPlantIngest(workspace, setUp, ({ alarm }) => alarm && alarms.push(alarm))
  for (const hour of [10, 11, 12, 13]) {
    for (const [name, value] of Object.entries({ calm: 1, rough: 30 })) {
      const message = { ...velocity(value), sensor: 'DE', time: `2024-03-05T${hour}:00:00Z` }
      const mapping = { fields: {}, stated: {} }
      ingest.take(
        `plant/${name}/DE`,
        readMessage(Buffer.from(JSON.stringify(message)), mapping).capture,
      )
    }
  }
  await ingest.close()
  expect(alarms).toMatchObject([{ asset: 'rough' }])
})

test('500 sensors, a message each, give each asset one graded measurement', async () => {
  const { workspace, count } = importer()
  const setUp = { url: 'mqtt://127.0.0.1', topics, fields: {}, units: [], addsSensors: true }
  history.savePlantBroker(workspace, setUp)
  for (let at = 0; at < 50; at++) ensureAsset(workspace, `Pump ${at}`, false)
  const ingest = createPlantIngest(workspace, setUp, () => {})
  for (let at = 0; at < 500; at++) {
    const topic = `plant/pump-${at % 50}/P${Math.floor(at / 50)}`
    const message = Buffer.from(JSON.stringify(velocity(2)))
    const { capture } = readMessage(message, { fields: {}, stated: ingest.statedBy(topic) })
    expect(ingest.take(topic, capture)).toBeNull()
  }
  await ingest.close()
  expect(['sensors', 'measurements', 'verdicts'].map(count)).toEqual([500, 50, 50])
  expect(history.readPlantBroker(workspace)).toMatchObject({ stored: 500, notStored: 0 })

  const refusal = { need: null, word: '', asset: null, reason: 'It is not JSON.' }
  workspace.transaction(() => {
    for (let at = 0; at < 1010; at++) history.noteUnstored(workspace, `other/${at}`, refusal)
  })
  expect(history.listUnstored(workspace)).toHaveLength(history.MOST_UNSTORED_TOPICS)
  expect(history.readPlantBroker(workspace).notStored).toBe(1010)
})

test.skipIf(!hasMosquitto)(
  'topics are assigned once, and listening outlasts restarts',
  async () => {
    const broker = await startBroker({ secure: true })
    onTestFinished(() => broker.stop())
    const workspaceFolder = scratchFolder()
    const workspace = openWorkspace(workspaceFolder)
    ensureAsset(workspace, 'Fan 1', false)
    onTestFinished(workspace.close)
    let service = openService({ workspaceFolder })
    onTestFinished(() => service.close())
    const { feeds } = service.api
    const until = (expected) =>
      vi.waitFor(
        async () => expect(await service.api.feeds.broker()).toMatchObject(expected),
        60_000,
      )

    const login = { url: broker.url, username: LOGIN.username }
    const passwords = [{ ...login, password: LOGIN.password, unencrypted: true }]
    const saved = await feeds.saveBroker({
      setUp: { ...login, caFile: broker.caFile, topics },
      passwords,
    })
    expect(saved).toMatchObject({ isListening: false, password: 'file' })
    expect(JSON.stringify(saved)).not.toContain(LOGIN.password)
    await feeds.switchBroker({ isOn: true })
    await until({ isConnected: true })

    const topic = 'plant/F-001/de'
    const needs = async (need, messages) => {
      await broker.publish(topic, 30)
      await until({ stored: 0, unstored: [{ topic, need, messages, isSettled: false }] })
    }
    await needs('asset', 1)
    await feeds.assignTopic({ topic, asset: 'Fan 1' })
    await needs('unit', 2)
    await feeds.assignTopic({ topic, unit: 'mm/s' })
    await needs('sensor', 3)
    await feeds.assignTopic({ topic, sensor: 'Drive end' })
    await broker.publish(topic, 30)
    await until({ stored: 1, notStored: 3, unstored: [{ isSettled: true }] })

    await broker.stop()
    await until({ isConnected: false, trouble: expect.stringMatching(/cannot be reached/) })
    expect(await feeds.troubles()).toEqual([expect.stringMatching(/broker.*cannot be reached/)])
    await broker.start()
    await until({ isConnected: true, outage: { until: expect.any(Number) } })
    expect(await feeds.troubles()).toEqual([])

    await service.close()
    await broker.publish(topic, velocity(31))
    service = openService({ workspaceFolder })
    await service.resumeRecording()
    await until({ stored: 2 })
    await service.api.feeds.switchBroker({ isOn: false })
    expect(listSensors(workspace, 1)).toMatchObject([{ name: 'Drive end' }])
    await service.resumeRecording()
    expect(service.recordingAssets()).toEqual([])
  },
)

test('broken feeds are told to any process, and a password goes only with its broker', async () => {
  const { workspace } = importer()
  const service = openService({ workspaceFolder: workspace.folder })
  onTestFinished(() => service.close())
  const { feeds } = service.api
  const login = { url: 'mqtt://127.0.0.1:1', username: 'plant' }
  const passwords = [{ ...login, password: 'secret', unencrypted: true }]
  await feeds.saveBroker({ setUp: { ...login, topics }, passwords })
  expect(await feeds.troubles()).toEqual([])
  history.beginOutage(workspace, 1000, 'It cannot be reached.')
  setWatchedFolder(workspace, `${workspace.folder}-gone`)
  expect((await feeds.troubles()).join()).toMatch(/broker\. It cannot.*There is no folder/)

  forgetUnused(workspace, [login])
  expect(placeOfPassword(workspace.folder, login)).not.toBeNull()
  await feeds.removeBroker()
  expect(placeOfPassword(workspace.folder, login)).toBeNull()
})
