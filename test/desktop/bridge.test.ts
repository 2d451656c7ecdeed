import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, test, vi } from 'vitest'
import { scratchFolder } from '../support/scratch.ts'
import { openDesktop } from './open-desktop.ts'
import { ADDRESS, callServer, copyOfBuild, startProgram } from './programs.ts'

const COUNT = 40
const PATIENTLY = { timeout: 60_000, interval: 20 }

let build, workspace, desktop, assetId

beforeAll(async () => {
  build = copyOfBuild()
  workspace = join(scratchFolder(), 'Halle Süd')
  desktop = await openDesktop(build, workspace)
  await desktop.call('imports.simulate', { asset: 'Gearbox', count: COUNT, seed: 1 })
  assetId = (await desktop.call('assets.find', { name: 'Gearbox' })).id
  await desktop.call('labels.cluster', { assetId })
})

const training = (epochs) => ({ assetId, target: 'level', method: 'joint', epochs })
const latestRun = async (door = desktop) => (await door.call('training.runs', { assetId }))[0]
const workersEnd = () => expect.poll(() => desktop.act('liveWorkers'), PATIENTLY).toBe(0)

const millwright = (...parameters) =>
  startProgram(process.execPath, [
    ...[join(build, 'bin/millwright.js'), ...parameters],
    ...['--workspace', workspace],
  ])

/** Starts a training that would last for minutes, and waits until its process has spawned. */
async function startLongTraining(door = desktop) {
  const reply = door.act('call', 'training.train', training(1000))
  await vi.waitUntil(async () => (await door.call('jobs.list')).length > 0, PATIENTLY)
  return { reply, workerId: await vi.waitUntil(() => door.act('workerId'), PATIENTLY) }
}

test('the main job runs through the bridge, and all three doors give the same PDF', async () => {
  expect(await desktop.call('assets.list')).toMatchObject({
    workspace,
    assets: [{ name: 'Gearbox', measurements: COUNT }],
  })
  expect(await desktop.call('training.train', training(2))).toMatchObject({
    status: 'finished',
    outcome: { method: 'joint' },
  })
  const assessments = await desktop.call('assessments.stored', { assetId })
  expect(assessments).toHaveLength(COUNT)
  expect(assessments.some(({ confidence }) => confidence > 0)).toBe(true)

  const { pdf } = await desktop.call('reports.pdf', { assetId })
  expect(atob(pdf)).toMatch(/^%PDF-/)
  const file = join(scratchFolder(), 'report.pdf')
  const command = millwright('report', '--asset', 'Gearbox', '--out', file)
  const [address] = await millwright('serve').printed(ADDRESS)
  const served = await callServer(address, 'reports.pdf', { assetId })
  await command.ended
  expect(served.result.pdf === pdf).toBe(true)
  expect(readFileSync(file, 'base64') === pdf).toBe(true)
  await workersEnd()
})

test('an error crosses with its reason and remedy, from the main process and from a job', async () => {
  const remedy = expect.stringMatching(/\w+.*\.$/)
  expect(await desktop.act('call', 'assets.find', { name: 'Pump' })).toEqual({
    failure: { reason: expect.stringContaining('Pump'), remedy, cancelled: false },
  })
  const path = join(scratchFolder(), 'empty.wav')
  writeFileSync(path, '')
  expect(await desktop.act('call', 'imports.inspect', { path, reading: {} })).toEqual({
    failure: { reason: expect.stringContaining('empty'), remedy, cancelled: false },
  })
})

test('a job reports progress, and cancelling ends its process', async () => {
  const { reply } = await startLongTraining()
  const listed = async () => (await desktop.call('jobs.list'))[0]
  await expect.poll(async () => (await listed()).stage, PATIENTLY).not.toBe('Starting')
  await desktop.call('jobs.cancel', { id: (await listed()).id })
  expect((await reply).failure.cancelled).toBe(true)
  expect((await latestRun()).status).toBe('cancelled')
  await workersEnd()
})

test('a job cancelled before its process has spawned never runs', async () => {
  const reply = await desktop.act('callAndCancel', 'imports.simulate', { asset: 'Pump', count: 1 })
  expect(reply.failure.cancelled).toBe(true)
  await workersEnd()
  expect((await desktop.call('assets.list')).assets).toHaveLength(1)
})

test.for([
  ['is killed', (workerId) => process.kill(workerId, 'SIGKILL')],
  ['runs out of memory', () => desktop.act('exhaustWorkerMemory')],
])('a worker that %s becomes a failed run with a message', async ([, crash]) => {
  const { reply, workerId } = await startLongTraining()
  await crash(workerId)
  const message = expect.stringContaining('stopped unexpectedly')
  expect((await reply).failure).toMatchObject({ reason: message, cancelled: false })
  expect(await latestRun()).toMatchObject({ status: 'failed', message })
  await workersEnd()
})

test('a rejection that nothing handles ends the job', async () => {
  const faulty = copyOfBuild()
  const worker = join(faulty, 'out/main/desktop-worker.js')
  writeFileSync(worker, `${readFileSync(worker)}\nPromise.reject(new Error('A bug'))`)
  const door = await openDesktop(faulty, scratchFolder())
  const { failure } = await door.act('call', 'imports.simulate', { asset: 'Pump', count: 1 })
  expect(failure.reason).toContain('stopped unexpectedly')
})

test.for(['closeWindow', 'chooseExit'])('%s cancels the training and quits', async (action) => {
  const second = await openDesktop(build, workspace)
  await startLongTraining(second)
  await second.act(action)
  expect((await second.ended).code).toBe(0)
  expect((await latestRun()).status).toBe('cancelled')
})
