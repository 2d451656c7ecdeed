import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { forkWorker } from '../../../src-main/workflows/jobs/fork-worker.ts'
import { DAY, HOUR } from '../../support/plant.ts'
import { overMqtt, recordingText, throughFolder } from '../../support/recorded-plant.ts'
import { scratchFolder } from '../../support/scratch.ts'
import { hasMosquitto } from '../../support/stand-ins/broker.ts'
import { until, useEnv } from '../../support/stand-ins/listen.ts'
import { writeFile } from '../../support/write-files.ts'

const MINUTE = 60_000
const NOW = MINUTE * Math.floor(Date.now() / MINUTE)

/** One reading on each of these days before now. */
const onDays = (days, more) => days.map((ago) => ({ time: NOW - ago * DAY - HOUR, ...more }))

describe.for([
  ['MQTT', overMqtt, hasMosquitto],
  ['a watched folder', throughFolder, true],
])('from %s', ([, open, isPossible]) => {
  test.runIf(isPossible)('one sensor at 8× sets the level, and raises one alarm', async () => {
    const { send, verdict, alarms, recorded, live } = await open()
    const visit = (ago, gain = 1) =>
      ['motor', 'pump', 'fan'].map((sensor, at) => ({
        sensor,
        time: NOW - ago * DAY + 2 * at * MINUTE,
        gain: sensor === 'pump' ? gain : 1,
      }))
    await send([5, 4, 3].flatMap((ago) => visit(ago)))
    expect((await verdict()).level).toBe(0)
    await send([2, 1].flatMap((ago) => visit(ago, 8)))

    expect(await verdict()).toMatchObject({ level: 3, sensor: 'pump' })
    const levels = (await verdict()).sensors.map(({ name, level }) => [name, level])
    expect(Object.fromEntries(levels)).toEqual({ motor: 0, pump: 3, fan: 0 })
    expect((await live()).examination.level).toBe(3)
    expect((await alarms()).filter(({ ending }) => ending !== 'worsened')).toMatchObject([
      { severity: 3, endedAt: null, message: expect.stringContaining('pump') },
    ])
    const visits = Map.groupBy(recorded, ({ id }) => id)
    expect([...visits.values()].map(({ length }) => length)).toEqual([3, 3, 3, 3, 3])
  })

  test.runIf(isPossible).each([
    ['one reading dated in the future', [{ time: NOW + 400 * DAY }], () => undefined],
    ['a logger’s clock reset to 2000', [], (at) => Date.UTC(2000, 0, 1, at, 5)],
  ])('after %s, 10× is not normal', async (_, odd, timeOf) => {
    const { send, verdict, active } = await open()
    await send(onDays([4, 3, 2]))
    await send(odd)
    expect((await verdict()).level).toBe(0)
    await send([0, 1, 2, 3].map((at) => ({ gain: 10, time: timeOf(at) ?? Date.now() + 1000 * at })))
    expect((await verdict()).level).toBe(3)
    expect(await active()).toEqual(['level 3'])
  })

  test.runIf(isPossible)('one reading at 10× that is dated in the future counts', async () => {
    const { send, verdict } = await open()
    await send(onDays([4, 3, 2]))
    await send([{ gain: 10, time: NOW + 400 * DAY }])
    expect((await verdict()).level).toBeGreaterThanOrEqual(2)
  })

  test.runIf(isPossible)('old readings neither raise an alarm nor clear one', async () => {
    const { send, verdict, alarms, live, published } = await open()
    await send(onDays([20, 19, 18, 6, 5]))
    // An unbalance can pass. Signs of wear would outlast the quieter readings after them.
    await send(onDays([14, 13, 12], { velocity: 9 }))
    expect(await alarms()).toEqual([])
    expect((await verdict()).level).toBe(0)

    await send(onDays([3, 2], { gain: 8 }))
    const [raised, { examination }] = [await alarms(), await live()]
    expect(raised[0]).toMatchObject({ severity: 3, endedAt: null })
    const { measurementId } = examination
    if (published) await until(() => published.level.at(-1)?.measurementId === measurementId)
    published?.level.splice(0)
    await send(onDays([10, 9, 8]))
    expect(await alarms()).toEqual(raised)
    expect((await live()).examination).toMatchObject({ measurementId, level: 3 })
    if (!published) return
    await until(() => published.level.length > 0)
    for (const one of published.level) expect(one).toMatchObject({ measurementId, level: 3 })
  })
})

test('two rejected files that are mended later do not become the latest', async () => {
  const { send, taking, folder, verdict, active, api, assetId } = await throughFolder()
  await send(onDays([9, 8, 7]))
  const broken = onDays([6, 5]).map((one, at) => ({ ...one, name: `broken-${at}.csv` }))
  for (const { name } of broken) writeFile(name, 'time,drive (g)\nnothing,here\n', folder)
  await send(onDays([3, 2], { gain: 3.5 }))
  await until(async () => {
    const { gaps } = await api.alarms.history({ assetId })
    return broken.every(({ name }) => gaps.some(({ reason }) => reason.includes(name)))
  })
  expect((await verdict()).level).toBe(2)
  await taking(2, () => broken.map((one) => writeFile(one.name, recordingText(one), folder)))
  expect((await verdict()).level).toBe(2)
  expect(await active()).toEqual(['level 2'])
})

describe.runIf(hasMosquitto)('over MQTT', () => {
  test.each([
    ['state no time', () => undefined],
    ['state the right time', () => Date.now()],
  ])('with the laptop’s clock set back, messages at 10× that %s are not normal', async (_, now) => {
    const skew = writeFile('skew', '0', scratchFolder())
    useEnv({ CLOCK_SKEW_FILE: skew })
    const startWorker = forkWorker(join(import.meta.dirname, '../../support/skewed-worker.ts'))
    const { send, recorded, verdict, active } = await overMqtt({ startWorker })
    await send(onDays([2, 1, 0]))
    writeFileSync(skew, `${-30 * DAY}`)
    for (let count = 0; count < 3; count++) await send([{ gain: 10, time: now() }])
    expect(recorded.at(-1).examination.level).toBe(3)
    expect((await verdict()).level).toBe(3)
    expect(await active()).toEqual(['level 3'])
  })

  test('Live and the broker give the verdict of Status, with every released key', async () => {
    const { api, assetId, send, verdict, live, published, recorded } = await overMqtt()
    const levels = []
    let time = NOW - HOUR
    async function compare(gain) {
      await send([{ gain, time: (time += MINUTE) }])
      await until(() => published.level.length === recorded.length)
      const { level } = await verdict()
      expect([(await live()).examination.level, published.level.at(-1).level]).toEqual([
        level,
        level,
      ])
      levels.push(level)
    }
    for (const gain of [1, 1, 1, 1, 1, 1, 8, 1, 1, 3.5, 3.5, 3.5, 8, 8, 8, 1]) await compare(gain)
    expect(new Set(levels)).toEqual(new Set([null, 0, 2, 3]))
    expect(published.level.at(-1).basis).toBe('baseline')
    await api.plant.overrule({ assetId, level: 1, note: 'A loose guard' })
    expect((await live()).examination.level).toBe(1)
    await compare(8)
    expect(published.level.at(-1)).toMatchObject({ level: 1, basis: 'overrule' })

    const keys = (text) => expect.arrayContaining(text.split(/\s+/))
    expect(Object.keys(published.level.at(-1))).toEqual(
      keys(`simulated measurementId time stopped level basis condition confidence zone
        velocityMmPerS change temperatureRiseK findings faultySensors notes`),
    )
    expect(Object.keys(published.alarm[0])).toEqual(
      keys(`simulated id assetId kind subject severity message measurementId raisedAt endedAt
        ending acknowledged`),
    )
    expect(published.alarm.map(({ severity, ending }) => [severity, ending])).toEqual([
      [2, null],
      [2, 'worsened'],
      [3, null],
    ])
  })
})
