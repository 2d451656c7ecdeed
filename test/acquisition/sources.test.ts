import { appendFileSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { openSource } from '../../src-main/acquisition/registry.ts'
import {
  calibrationInName,
  checkAgainstCalibrator,
} from '../../src-main/acquisition/sound/calibration.ts'
import { parseSourceText } from '../../src-main/acquisition/source-text.ts'
import { follows } from '../../src-main/acquisition/source.ts'
import { supervise } from '../../src-main/acquisition/supervise.ts'
import { ensureAsset } from '../../src-main/history/assets.ts'
import { storeMeasurement } from '../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { indicators } from '../../src-main/signal/indicators.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { UserError } from '../../src-main/user-error.ts'
import { measurement } from '../support/histories.ts'
import { scratchFolder } from '../support/scratch.ts'
import { joined, listenTo, testClock, until } from '../support/stand-ins/listen.ts'

const settingsOf = (text, given) => parseSourceText(text, given).settings
const sine = (hz, peak, rateHz = 48_000) =>
  Float32Array.from(
    { length: rateHz },
    (_, at) => peak * Math.sin((2 * Math.PI * hz * at) / rateHz),
  )

describe('recovery', () => {
  test('retries back off, and one outage is one gap', async () => {
    const [waits, events] = [[], []]
    const base = testClock()
    const wait = (ms, signal) => (waits.push(ms), base.wait(ms === 1000 ? ms : 0, signal))
    const run = () => Promise.reject(new Error('broken'))
    const source = supervise(
      async () => ({ run }),
      (event) => void events.push(event),
      { ...base, wait },
    )
    await until(() => waits.length > 20)
    await source.stop()
    expect([...new Set(waits)].sort((a, b) => a - b)).toEqual([
      250, 500, 1000, 2000, 4000, 8000, 15_000,
    ])
    expect(events).toMatchObject([{ type: 'gap', cause: 'failed', reason: 'broken' }])
  })

  test('a listener that never answers holds the source back, but not its stopping', async () => {
    let count = 0
    const source = openSource(settingsOf('rig'), () => (count++, new Promise(() => {})))
    await until(() => count > 0)
    await source.stop()
    expect(count).toBe(1)
  })
})

describe('the simulated gearbox', () => {
  async function second(source) {
    const from = source.all('samples').length + 5
    await until(() => source.all('samples').length >= from + 20 || void source.clock.advance(20))
    const blocks = source.all('samples').slice(from, from + 20)
    return blocks[0].waveforms.map((one, at) => ({ ...one, samples: joined(blocks, at) }))
  }

  test('six channels and a 25 Hz camera run without a seam, and differ at each start', async () => {
    const source = listenTo(settingsOf('rig:camera=25,pace=5,fault=unbalance,severity=1'))
    const waveforms = await second(source)
    await source.stop()
    expect(waveforms.map(({ rateHz }) => rateHz)).toEqual(Array(6).fill(20_480))
    const blocks = source.all('samples')
    expect(blocks.slice(1).every((block, at) => follows(blocks[at], block))).toBe(true)
    expect(source.all('frame')[25].time - source.all('frame')[0].time).toBe(1000)

    // A jump of the shaft's angle would take power from its line.
    const { samples } = waveforms[0]
    const step = (2 * Math.PI * blocks[0].rpm) / 60 / 20_480
    const line = (length) => {
      const along = (wave) =>
        samples.slice(0, length).reduce((sum, one, at) => sum + one * wave(step * at), 0)
      return Math.hypot(along(Math.sin), along(Math.cos)) / length
    }
    expect(line(20_480) / line(4230)).toBeCloseTo(1, 1)
    const again = listenTo(settingsOf('rig:fault=unbalance,severity=1'))
    expect(joined([await again.next('samples', 20)])).not.toEqual(joined([blocks[0]]))
  })

  test('its controls inject a fault, break sensors, stop it and unplug it', async () => {
    const source = listenTo(settingsOf('rig:camera=0,pace=5'))
    const after = async (controls) => {
      source.send({ type: 'control', controls })
      return (await second(source)).map(indicators)
    }
    const healthy = await after({})
    expect(healthy.map(({ flaw }) => flaw)).toEqual(Array(6).fill(null))
    expect((await after({ fault: 'outer-race' }))[0].rms).toBeGreaterThan(2 * healthy[0].rms)
    const broken = await after({
      fault: null,
      broken: {
        'input-horizontal': 'dead',
        'input-vertical': 'clipping',
        'input-sound': 'clipping',
      },
    })
    expect(broken.map(({ flaw }) => flaw)).toEqual(['flat', 'clipped', null, null, 'clipped', null])
    expect((await after({ broken: {}, running: false }))[0].rms).toBeLessThan(healthy[0].rms / 10)
    source.send({ type: 'control', controls: { unplugged: true } })
    expect((await source.next('gap', 20)).cause).toBe('unplugged')
    source.send({ type: 'control', controls: { unplugged: false } })
    expect((await source.next('samples', 20)).firstIndex).toBe(0)
  })

  test.each([3_600_000, -3_600_000])('a jump of the clock by %d ms is a gap', async (jump) => {
    const source = listenTo(settingsOf('rig:camera=0'))
    await source.next('samples', 20)
    source.clock.advance(jump)
    expect((await source.next('gap')).cause).toBe('sleep')
    expect(await source.next('samples', 20)).toMatchObject({ run: 2, firstIndex: 0 })
  })
})

describe('sound cards', () => {
  test('blocks are calibrated, and a lost one starts a new run', async () => {
    const channels = [{ input: 1, sensor: 'drive', kind: 'vibration', unit: 'g', fullScale: 12 }]
    const source = listenTo({ kind: 'sound', deviceId: 'a', label: 'Mic', rateHz: 8000, channels })
    const inputs = [Float32Array.of(0, 0), Float32Array.of(0.5, -1)]
    let firstIndex = 0
    async function feedUntil(type, rateHz = 8000) {
      const count = source.all(type).length
      await until(() => {
        source.send({ type: 'sound', block: { firstIndex: (firstIndex += 2), rateHz, inputs } })
        return source.all(type).length > count
      })
      return source.all(type)[count]
    }
    const waveforms = [{ samples: Float32Array.of(6, -12) }]
    expect(await feedUntil('samples')).toMatchObject({ run: 1, clipped: [true], waveforms })
    firstIndex += 128
    expect((await feedUntil('gap')).cause).toBe('slow-reader')
    expect((await feedUntil('samples')).run).toBe(2)
    expect((await feedUntil('gap', 44_100)).reason).toMatch(/44100 Hz, not 8000/)
  })

  test('a Digiducer’s name gives its calibration', () => {
    expect(calibrationInName('Microphone (333D01 10544543667971972140623)')).toEqual({
      ...{ model: '333D01', serial: '054454', date: '2014-06-23', unit: 'g' },
      fullScales: [expect.closeTo(23.3212, 3), expect.closeTo(11.8852, 3)],
    })
    expect(calibrationInName('485B39 300012300419430041943200101').fullScales[0]).toBeCloseTo(10, 3)
    expect(calibrationInName('USB Audio Device')).toBeNull()
    for (const cut of ['TMS 333D', 'Microphone (333D01 105445436679']) {
      expect(() => calibrationInName(cut)).toThrow(/whole calibration/)
    }
  })

  test('a calibrator gives the correction, and any other sound is refused', () => {
    const check = (samples) =>
      checkAgainstCalibrator({ samples, rateHz: 48_000 }, { hz: 1000, rms: 1 })
    expect(check(sine(1010, Math.SQRT2))).toMatchObject({ passed: true })
    expect(check(sine(1000, Math.SQRT1_2))).toMatchObject({
      ...{ passed: false, correction: expect.closeTo(2, 3), errorDb: expect.closeTo(-6.02, 2) },
    })
    for (const other of [sine(250, 1), sine(1000, 0), sine(1000, 1).map(Math.sign)]) {
      expect(() => check(other)).toThrow(/clean tone/)
    }
  })
})

describe('files and stored measurements', () => {
  const capture = (seed) => ({
    time: null,
    rpm: null,
    load: null,
    frames: [],
    ...measurement(createRandom(seed), { rms: { drive: 1 } }),
  })

  async function readFile(path) {
    const rpm = Number(readFileSync(path, 'utf8'))
    if (Number.isNaN(rpm)) throw new UserError('It is no recording.', 'Remove it.')
    return { ...capture(rpm), rpm }
  }

  function filled(files) {
    const workspace = openWorkspace(scratchFolder())
    const { id } = ensureAsset(workspace, 'pump', false)
    for (const [at, file] of files.entries()) {
      storeMeasurement(workspace, id, { ...capture(at), rpm: at, file, spaced: false, group: null })
    }
    return workspace
  }

  test('a file is taken once it is complete, and a folder may go away', async () => {
    const folder = join(scratchFolder(), 'drop')
    mkdirSync(folder)
    writeFileSync(join(folder, 'a.csv'), '14')
    writeFileSync(join(folder, 'b.csv.part'), '1')
    const source = listenTo(settingsOf(`folder:${folder}`), { readFile })
    await source.next('connected')
    source.clock.advance(2900)
    appendFileSync(join(folder, 'a.csv'), '50')
    expect(await source.next('record', 500)).toMatchObject({
      capture: { rpm: 1450, time: null },
      writtenAt: expect.any(Number),
    })
    writeFileSync(join(folder, 'notes.txt'), 'hello')
    expect((await source.next('skipped', 500)).reason).toBe('It is no recording.')
    renameSync(folder, `${folder}-away`)
    expect((await source.next('gap')).cause).toBe('unreachable')
    renameSync(`${folder}-away`, folder)
    await source.next('resumed')
    renameSync(join(folder, 'b.csv.part'), join(folder, 'b.csv'))
    await source.next('record', 500)
    expect(source.all('record').map(({ file }) => basename(file))).toEqual(['a.csv', 'b.csv'])
  })

  test('a start passes over older files that the asset holds', async () => {
    const folder = scratchFolder()
    const paths = Array.from({ length: 24 }, (_, at) => join(folder, `${at}.csv`))
    for (const [at, path] of paths.entries()) writeFileSync(path, `${at}`)
    const workspace = filled(paths.slice(1))
    const source = listenTo(settingsOf(`folder:${folder}`), { readFile, workspace, asset: 'pump' })
    expect((await source.next('record', 500)).capture.rpm).toBe(0)
    expect((await source.next('record')).capture.rpm).toBe(4)
  })

  test('a replay gives each measurement in order, and ends', async () => {
    const workspace = filled(['a', 'b', 'c'])
    const source = listenTo(settingsOf('replay:pump'), { workspace, asset: 'copy' })
    await source.next('ended')
    expect(source.all('record').map((one) => one.capture.rpm)).toEqual([0, 1, 2])
    expect(source.all('record')[1].capture.waveforms).toEqual(capture(1).waveforms)
    const itself = listenTo(settingsOf('replay:pump'), { workspace, asset: 'pump' })
    expect((await itself.next('gap')).reason).toMatch(/into itself/)
  })
})

describe('the short form', () => {
  test('a password is kept apart from the settings', () => {
    expect(parseSourceText('mqtts://plant:p%40ss@broker:8883/site/+/#')).toMatchObject({
      settings: { url: 'mqtts://broker:8883', username: 'plant', topic: 'site/+/#' },
      password: 'p@ss',
    })
    expect(settingsOf('flir:admin:x@camera')).toMatchObject({
      url: 'http://camera',
      username: 'admin',
    })
  })

  test('an MCC device needs its wiring, given or remembered', () => {
    const given = settingsOf('mcc:3=drive:vibration:g:100,rate=10000,range=5')
    expect(given).toMatchObject({
      rateHz: 10_000,
      channels: [{ input: 3, rangeVolts: 5, millivoltsPerUnit: 100 }],
    })
    expect(settingsOf('mcc', { remembered: [given] })).toBe(given)
    const file = join(scratchFolder(), 'source.json')
    writeFileSync(file, JSON.stringify(given))
    expect(settingsOf(`settings:${file}`)).toEqual(given)
    expect(() => settingsOf('mcc:0=a:vibration:g:10.197,rate=25.600')).toThrow(/mean 25600 or/)
    expect(() => settingsOf('mcc')).toThrow(/which sensors/)
    expect(() => settingsOf('mcc:0=drive:vibration:g')).toThrow(/millivolts/)
  })

  test('any text is read or refused, and no password is repeated or kept', () => {
    const starts = fc.constantFrom(
      'rig:',
      'mcc:',
      'mcc:0=',
      'mqtt://u:hunter2@',
      'mqtt://u:hunter2/x@',
      'flir:u:hunter2@',
      'flir:u:hunter2/x@',
      'x://u:hunter2@',
      '',
    )
    fc.assert(
      fc.property(starts, fc.string(), (start, rest) => {
        let said
        try {
          said = JSON.stringify(settingsOf(start + rest))
        } catch (error) {
          expect(error).toBeInstanceOf(UserError)
          said = error.message
        }
        expect(said).not.toContain('hunter2')
      }),
      { numRuns: 200 },
    )
  })
})
