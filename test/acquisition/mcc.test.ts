import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { loadMcc } from '../../src-main/acquisition/mcc/driver.ts'
import { discoverDevices } from '../../src-main/acquisition/registry.ts'
import { follows } from '../../src-main/acquisition/source.ts'
import { findFlaw } from '../../src-main/signal/flaw.ts'
import { buildStandIn, mccSettings } from '../support/stand-ins/libraries.ts'
import { joined, listenTo, until, useEnv } from '../support/stand-ins/listen.ts'

/** How far `samples` stray from one unbroken sine of 5 g. */
function strayFromSine(samples, hz, rateHz) {
  const step = (2 * Math.PI * hz) / rateHz
  // The filter's first output lies 32 samples into the scan.
  return samples.reduce(
    (most, value, at) => Math.max(most, Math.abs(value - 5 * Math.sin(step * (at + 32)))),
    0,
  )
}

describe.each(['libuldaq', 'cbw64'])('%s', (name) => {
  let device
  beforeAll(() => void (device = buildStandIn(name)))
  beforeEach(() => {
    device.cause('')
    useEnv(device.env)
  })
  const gather = (source, count) => until(() => source.all('samples').at(-1)?.firstIndex >= count)

  test('discovery gives the ranges and rates', async () => {
    expect((await discoverDevices()).devices).toContainEqual({
      ...{ kind: 'mcc', name: 'USB-1608FS-Plus', serial: '01F2A3B4', inputs: 8 },
      ...{ rangesVolts: [10, 5, 2, 1], highestRateHz: 1e5, highestTotalRateHz: 4e5 },
    })
  })

  test('six channels arrive whole, in g, at the true rate and without the alias', async () => {
    const source = listenTo(mccSettings([5, 0, 1, 2, 3, 4]))
    await gather(source, 5000)
    const blocks = source.all('samples')
    expect(blocks.slice(1).every((block, at) => follows(blocks[at], block))).toBe(true)
    for (const [at, { sensor, rateHz }] of blocks[0].waveforms.entries()) {
      expect(sensor).toBe(`point-${at}`)
      expect(rateHz).toBeCloseTo(20_481.3108, 3)
      expect(strayFromSine(joined(blocks, at), 100 * (at + 1), rateHz)).toBeLessThan(0.02)
    }
    expect(blocks.flatMap(({ clipped }) => clipped)).not.toContain(true)
  })

  test('a sine stays unbroken across the end of the ring', async () => {
    const source = listenTo(mccSettings([0, 1, 2], 1000))
    await gather(source, 6300)
    const blocks = source.all('samples')
    expect(strayFromSine(joined(blocks, 1), 200, blocks[0].waveforms[0].rateHz)).toBeLessThan(0.02)
  })

  test('clipping is still plain after the filter', async () => {
    const source = listenTo(mccSettings([0, 7]))
    await gather(source, 2000)
    expect(source.all('samples').at(-1).clipped[0]).toBe(false)
    expect(source.all('samples').some(({ clipped }) => clipped[1])).toBe(true)
    expect(findFlaw(joined(source.all('samples'), 1), 18)).toBe('clipped')
  })

  test.each([
    ['unplugged', 'unplugged', /unplugged/],
    ['overrun', 'overrun', /faster than USB/],
    ['leap', 'slow-reader', /did not collect/],
    ['stalled', 'stalled', /nothing new/],
    ['', 'sleep', /slept/],
  ])('"%s" leaves a gap of kind %s, and a new run', async (trouble, cause, reason) => {
    const source = listenTo(mccSettings([0]))
    const before = await source.next('samples')
    device.cause(trouble)
    if (cause === 'sleep') source.clock.advance(3_600_000)
    const gap = await source.next('gap', cause === 'stalled' ? 100 : 0)
    expect(gap).toMatchObject({ cause, reason: expect.stringMatching(reason) })
    device.cause('')
    expect((await source.next('resumed')).time).toBeGreaterThanOrEqual(gap.since)
    const after = await source.next('samples')
    expect(after.run).toBeGreaterThan(before.run)
    expect(after.firstIndex).toBe(0)
  })

  test('the count carries on past 2³¹ and 2³²', async () => {
    const library = loadMcc()
    const board = library.open(library.list()[0])
    const scan = board.scan(mccSettings([0]).channels, 1000, 4096)
    try {
      for (let leaps = 1; leaps <= 5; leaps++) {
        device.cause('leap')
        await until(() => scan.delivered() >= leaps * 2 ** 30)
        expect(scan.delivered() - leaps * 2 ** 30).toBeLessThan(1e6)
      }
    } finally {
      board.close()
    }
  })

  test('a device in use, a wrong serial and too high a rate are each named', async () => {
    const gapOf = async (settings) => {
      const source = listenTo(settings)
      const gap = await source.next('gap')
      await source.stop()
      return gap
    }
    expect((await gapOf(mccSettings(undefined, 70_000))).reason).toMatch(/66666 Hz at most/)
    expect((await gapOf({ ...mccSettings(), serial: 'X1' })).remedy).toMatch(/01F2A3B4/)
    device.cause('busy')
    expect((await gapOf(mccSettings())).cause).toBe('busy')
  })

  test.runIf(name === 'libuldaq')('a missing permission names the udev rule', async () => {
    device.cause('permission')
    expect((await listenTo(mccSettings()).next('gap')).remedy).toMatch(/50-uldaq.rules/)
  })

  test('a missing driver says what to install', async () => {
    useEnv({ MILLWRIGHT_MCC_LIBRARY: `${device.path}.absent` })
    const [problem] = (await discoverDevices()).problems
    expect(problem).toMatchObject({ kind: 'mcc', cause: 'driver-missing' })
    expect(problem.remedy).toMatch(name === 'cbw64' ? /InstaCal/ : /libuldaq/)
  })

  test.runIf(name === 'libuldaq')('the stand-in can crash its process, once', () => {
    device.cause('crash')
    const registry = import.meta.resolve('../../src-main/acquisition/registry.ts')
    const script = `(await import('${registry}')).openSource(${JSON.stringify(mccSettings())}, () => {})`
    const { signal } = spawnSync(process.execPath, ['--input-type=module', '-e', script], {
      timeout: 60_000,
    })
    expect(signal).toBe('SIGSEGV')
    expect(existsSync(device.trouble)).toBe(false)
  })
})
