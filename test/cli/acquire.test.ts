import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { getMeasurement, loadWaveform } from '../../src-main/history/measurements.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { commandLine } from '../support/command-line.ts'
import { scratchFolder } from '../support/scratch.ts'

const CLI = join(import.meta.dirname, '../../out/main/cli.js')
const ACQUIRE = 'acquire --asset rig --interval 0 --seconds 0.2 --json'

test('killed at random moments, acquire has kept every measurement that it printed', async () => {
  const folder = scratchFolder()
  const random = createRandom(7)
  const printed = []
  for (let round = 0; round < 4; round++) {
    const words = [CLI, ...ACQUIRE.split(' '), '--source', 'rig', '--workspace', folder]
    const child = spawn(process.execPath, words, {
      detached: true,
      stdio: ['ignore', 'pipe', 'inherit'],
    })
    const lines = createInterface(child.stdout).on('line', (line) => printed.push(JSON.parse(line)))
    await once(lines, 'line')
    await setTimeout(300 * random.uniform())
    // Every other time its children die with it, as in a power cut.
    process.kill(
      round % 2 === 0 && process.platform !== 'win32' ? -child.pid : child.pid,
      'SIGKILL',
    )
    await once(child, 'close')
  }

  const workspace = openWorkspace(folder)
  expect(workspace.sql('PRAGMA integrity_check').get()).toEqual({ integrity_check: 'ok' })
  expect(new Set(printed.map(({ id }) => id)).size).toBe(printed.length)
  for (const { id, time } of printed) {
    const { time: stored, waveforms } = getMeasurement(workspace, id)
    expect(stored).toBe(Date.parse(time))
    const lengths = waveforms.map((one) => loadWaveform(workspace, one.id).samples.length)
    expect(lengths).toEqual(Array(6).fill(4096))
  }
  workspace.close()
})

test('acquire stores as many as asked, remembers its source, and its alarms are acknowledged', () => {
  const { run, json } = commandLine(scratchFolder())
  expect(json(ACQUIRE, 1).error).toMatch(/no remembered source/)
  const acquire = (more) =>
    run(`${ACQUIRE} ${more}`)
      .stdout.trim()
      .split('\n')
      .map((line) => JSON.parse(line))
  expect(acquire('--source rig:dead=output-sound --count 2')).toMatchObject([
    { asset: 'rig', simulated: true, id: 1, alarms: [] },
    { id: 2, alarms: [] },
  ])
  expect(acquire('--count 1')).toMatchObject([{ id: 3, alarms: [{ subject: 'output-sound' }] }])
  json('acknowledge --alarm 1 --by night --why cable')
  expect(json('alarms').alarms).toMatchObject([
    { asset: 'rig', kind: 'sensor', acknowledged: { by: 'night', why: 'cable' } },
  ])
  expect(json('monitoring --asset rig --change 3').limits.change).toBe(3)
  expect(json('monitoring --asset rig --velocity 2 --temperature 9').limits).toMatchObject({
    change: 3,
    velocityMmPerS: 2,
    temperatureK: 9,
  })
  expect(
    json('monitoring --asset rig --change auto --velocity auto --temperature auto').limits,
  ).toMatchObject({ change: null, velocityMmPerS: null, temperatureK: null })
})

test('acquire gives a measurement’s notes, once', () => {
  const { run } = commandLine(scratchFolder())
  const { stdout } = run(`${ACQUIRE.replace(' --json', '')} --source rig:camera=0 --count 3`)
  expect(stdout.match(/the readings so far are only the baseline/g)).toHaveLength(1)
})
