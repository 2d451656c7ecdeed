import { describe, expect, test } from 'vitest'
import { ORDERS_6205 } from '../../support/textbook-signals.ts'
import { DAY, growingAsset, HOUR } from '../../support/plant.ts'
import { monthlyAsset, reading, readings, RPM, valueOf } from '../../support/plant-readings.ts'
import { NEEDS_DATA, noPublicData, publicData } from '../../support/public-data.ts'
import { testService } from '../../support/machines.ts'
import { frameOf, pumpScene } from '../../support/thermal.ts'

const MINUTE = 60_000
const levelOf = async (asset) => (await asset.verdict()).level

describe('each sensor is judged on its own', () => {
  const points = Array.from({ length: 12 }, (_, at) => `point ${at + 1}`)

  test.each([
    ['C', 3.5, 2],
    ['D', 9, 3],
  ])('one of twelve points, two minutes apart, in zone %s', async (_, velocity, level) => {
    const pump = monthlyAsset({ machineClass: 'medium-rigid' })
    const time = pump.now()
    pump.add(
      points.map((sensor, at) =>
        reading({ sensor, time: time + 2 * at * MINUTE, velocity: at === 3 ? velocity : 1 }),
      ),
    )
    expect(await pump.summary()).toMatchObject({
      measurements: 1,
      verdict: { level, sensor: 'point 4' },
      alarms: { open: 1 },
    })
  })

  test('one of three sensors that report apart is at 8×', async () => {
    const pump = growingAsset()
    const round = (gain) => {
      const time = pump.now()
      pump.add(
        ['a', 'b', 'c'].map((sensor, at) =>
          reading({ sensor, time: time + at * 1000, gain: sensor === 'a' ? gain : 1 }),
        ),
      )
    }
    for (const gain of [1, 1, 1, 1, 1, 1, 1, 8, 8, 8]) round(gain)
    expect((await pump.verdict()).sensors.map(({ level }) => level)).toEqual([3, 0, 0])
    expect(await pump.alarms()).toMatchObject([
      { severity: 3, message: expect.stringMatching(/at a\b/) },
    ])
  })

  test('a fault on every sensor is one case and one alarm, which names it', async () => {
    const pump = monthlyAsset({ faultOrders: ORDERS_6205, machineClass: 'small' })
    const visit = (blows) => {
      const waveforms = [
        ['far', 0.3],
        ['near', 1],
      ].flatMap(([sensor, share]) => reading({ sensor, blows: share * blows }).waveforms)
      pump.add({ waveforms })
    }
    for (const blows of [0, 0, 0, 0, 30, 90]) visit(blows)
    expect(await pump.cases(true)).toMatchObject([
      { sensor: 'near', fault: 'outer-race', status: 'open' },
    ])
    expect(await pump.alarms()).toMatchObject([
      { message: expect.stringMatching(/outer race at near/) },
    ])
  })
})

describe('a new sensor that comes in place of a known one', () => {
  function pumpWithVisits() {
    const pump = monthlyAsset()
    const visit = (gains) => {
      const points = Object.entries(gains).map(([sensor, gain]) => reading({ sensor, noise: gain }))
      return pump.add({ waveforms: points.flatMap(({ waveforms }) => waveforms) })
    }
    for (let month = 0; month < 4; month++) visit({ drive: 1, fan: 1 })
    return { pump, visit }
  }

  test('does not take its damage for a baseline, and merging shows it', async () => {
    const { pump, visit } = pumpWithVisits()
    for (let month = 0; month < 4; month++) {
      visit({ drvie: 4, fan: 1 })
      expect(await pump.verdict()).toMatchObject({
        level: null,
        cause: '“drvie” may be “drive”, and reads higher',
        action: expect.stringContaining('Merge “drvie” into “drive”'),
      })
    }
    const { assetId } = pump
    await pump.api.machine.renameSensor({ assetId, sensor: 'drvie', name: 'drive', merges: true })
    expect(await pump.verdict()).toMatchObject({ level: 2, sensor: 'drive' })
  })

  test('raises no doubt where it reads alike, or the known one was read beside it', async () => {
    for (const gains of [
      { drvie: 1.1, fan: 1 },
      { drive: 1, fan: 1, pump: 4 },
    ]) {
      const { pump, visit } = pumpWithVisits()
      visit(gains)
      expect(await levelOf(pump)).toBe(0)
    }
  })

  test('is another point once the known one is read again', async () => {
    const { pump, visit } = pumpWithVisits()
    visit({ pump: 4, fan: 1 })
    visit({ drive: 1, fan: 1 })
    expect(await levelOf(pump)).toBe(0)
  })

  test('is believed from a label of normal on', async () => {
    const { pump, visit } = pumpWithVisits()
    const measurementIds = visit({ pump: 4, fan: 1 })
    const correction = { field: 'level', value: 0 }
    await pump.api.labels.correct({ assetId: pump.assetId, measurementIds, correction })
    visit({ pump: 4, fan: 1 })
    expect(await levelOf(pump)).toBe(0)
  })
})

describe('time is when a reading was taken', () => {
  test.each([
    ['in the future', Date.UTC(2062, 2, 20), /future/],
    ['by a clock that was reset', Date.UTC(2000, 0, 1), /five years before/],
    ['not at all', null, /no date/],
  ])('a quiet reading that is dated %s is not the latest', async (_, time, words) => {
    const pump = monthlyAsset()
    pump.add(readings(4), readings(2, { gain: 10 }), reading({ time }))
    const { level, cautions } = await pump.verdict()
    expect(level).toBe(3)
    expect(cautions).toContainEqual(expect.stringMatching(words))
    const { measurements } = await pump.api.health.history(pump)
    expect(measurements.at(-1).level).toBe(3)
  })

  test('loud readings from a clock that was reset are not normal, until they are excluded', async () => {
    const pump = monthlyAsset()
    pump.add(readings(4))
    const measurementIds = pump.add(
      [1, 2].map((day) => reading({ gain: 10, time: Date.UTC(2000, 0, day) })),
    )
    expect(await pump.verdict()).toMatchObject({
      level: null,
      reasons: [expect.stringMatching(/reads Fault/)],
      action: expect.stringMatching(/^Correct that measurement’s time/),
      isInDoubt: true,
    })
    const correction = { field: 'excluded', value: true }
    await pump.api.labels.correct({ assetId: pump.assetId, measurementIds, correction })
    expect(await pump.verdict()).toMatchObject({ level: 0 })
  })

  test('old readings that arrive late neither clear an alarm nor raise one', async () => {
    const late = (asset, gain) =>
      asset.add(
        [1, 2, 3, 4].map((at) => reading({ gain, time: asset.now() - 6 * HOUR - at * 2 * MINUTE })),
      )
    const [failing, sound] = [growingAsset(), growingAsset()]
    failing.add(readings(14), readings(3, { gain: 8 }))
    const [alarm] = await failing.alarms()
    late(failing, 1)
    expect(await failing.alarms()).toEqual([alarm])

    sound.add(readings(17))
    await sound.verdict()
    late(sound, 8)
    expect([await levelOf(sound), await sound.alarms()]).toEqual([0, []])
  })
})

describe('absolute limits hold from the first reading', () => {
  test('a probe that goes from 50 to 130 °C', async () => {
    const pump = growingAsset()
    pump.add([50, 51, 50, 49, 50, 51, 50].map((value) => valueOf(value, '°C')))
    expect(await levelOf(pump)).toBe(0)
    pump.add([75, 75].map((value) => valueOf(value, '°C')))
    expect(await levelOf(pump)).toBe(2)
    pump.add([130, 130].map((value) => valueOf(value, '°C')))
    expect(await pump.verdict()).toMatchObject({ level: 3, cause: 'Running hot at probe' })
  })

  test('but a probe that warms up from cold, or with the room, is not hot', async () => {
    const cold = growingAsset({ stepMs: 10 * MINUTE })
    cold.add(Array.from({ length: 40 }, (_, at) => valueOf(55 - 35 * 0.6 ** at, '°C')))
    const summer = growingAsset()
    summer.add(
      Array.from({ length: 400 }, (_, at) => ({
        values: [valueOf(45 + at / 20, '°C'), valueOf(10 + at / 20, '°C', 'Ambient')].flatMap(
          ({ values }) => values,
        ),
      })),
    )
    expect([await cold.cases(true), await summer.cases(true)]).toEqual([[], []])
    expect([await levelOf(cold), await levelOf(summer)]).toEqual([0, 0])
  })

  test('nor is one that began half warm, and follows the day', async () => {
    const pump = growingAsset()
    const celsius = (hour) => 49 - 10 * 0.6 ** hour + 4 * Math.sin(hour / 3.82)
    pump.add(Array.from({ length: 400 }, (_, hour) => valueOf(celsius(hour), '°C')))
    expect(await pump.cases(true)).toEqual([])
    pump.add([66, 66, 66].map((value) => valueOf(value, '°C')))
    expect(await levelOf(pump)).toBe(1)
  })

  test('the sensor that is furthest over a limit is named, and no limit is shown out of order', async () => {
    const pump = monthlyAsset({ machineClass: 'medium-rigid' })
    const both = (near, far) => ({
      values: [valueOf(near, 'mm/s', 'near'), valueOf(far, 'mm/s', 'far')].flatMap(
        ({ values }) => values,
      ),
    })
    pump.add([both(2.4, 1), both(2.3, 1.1), both(2.4, 1), both(8.7, 6.9)])
    expect((await pump.verdict()).sensor).toBe('near')
    const [near] = await pump.api.health.sensors(pump)
    expect(near.indicators[0].limits).toEqual([null, 2.8, 4.5])
  })

  test('a part at 98 °C from the first picture on', async () => {
    const panel = monthlyAsset()
    for (const seed of [1, 2, 3]) {
      panel.add({ frames: [frameOf(pumpScene({ seed, extraK: { bearing: 60 } }))] })
      expect(await levelOf(panel)).toBe(2)
    }
  })

  test('a first reading with 14 g impacts and an outer-race finding', async () => {
    const pump = monthlyAsset({ faultOrders: ORDERS_6205 })
    pump.add(reading({ blows: 145 }))
    expect(await pump.verdict()).toMatchObject({
      level: 2,
      fault: 'outer-race',
      action: expect.stringMatching(/14 days.*bearing needs replacing/),
    })
  })

  test('a velocity that is zone D in every class is not normal for want of a class', async () => {
    const pump = monthlyAsset()
    pump.add([15, 15.2, 14.8].map((value) => valueOf(value)))
    expect(await pump.verdict()).toMatchObject({
      level: null,
      reasons: [expect.stringMatching(/class/)],
    })
  })

  test('the engineer’s limits replace the engine’s, for that sensor alone', async () => {
    const pump = monthlyAsset({ machineClass: 'small' })
    const both = (value) => ({
      values: ['a', 'b'].flatMap((name) => valueOf(value, 'mm/s', name).values),
    })
    pump.add([3, 3.1, 3].map(both))
    const [{ id: sensorId }] = await pump.api.health.sensors(pump)
    const set = (limits) =>
      pump.api.health.setLimits({ assetId: pump.assetId, sensorId, indicator: 'velocity', limits })
    const levels = async () => (await pump.verdict()).sensors.map(({ level }) => level)
    await set([4, null, 9])
    expect(await levels()).toEqual([0, 2])
    await set(null)
    expect(await levels()).toEqual([2, 2])
    await expect(set([4, 3, null])).rejects.toThrow(/do not ascend/)
  })
})

describe('normal is earned', () => {
  test('deep, regular impacts are not normal, though no bearing is known', async () => {
    const pump = monthlyAsset()
    pump.add(readings(7, { blows: 20 }))
    expect(await pump.verdict()).toMatchObject({
      level: 1,
      fault: null,
      cause: 'Impacts at drive',
      action: expect.stringMatching(/rolling bearing/),
      reasons: [expect.stringMatching(/repeating at .*3\.5\d×/)],
    })
  })

  test.skipIf(noPublicData)(
    `the seconds of one recording are no history${NEEDS_DATA}`,
    async () => {
      const { api } = testService()
      const channels = [{ source: '*_DE_time', name: 'drive', kind: 'vibration', unit: 'g' }]
      async function levelOfFile(asset, rateHz) {
        const reading = { rateHz, channels, splitSeconds: rateHz > 12_000 ? 0.5 : 1 }
        const { assetId } = await api.imports.run({
          asset,
          paths: [publicData('cwru', `${asset}.mat`)],
          reading,
        })
        return (await api.assets.get({ assetId })).verdict.level
      }
      expect([await levelOfFile('130', 12_000), await levelOfFile('97', 48_000)]).toEqual([1, null])
    },
  )

  test('a bearing that fails while the drive runs faster each month', async () => {
    const run = async (growth) => {
      const pump = monthlyAsset()
      pump.add(
        Array.from({ length: 9 }, (_, month) => {
          const pace = 1.07 ** month
          const rpm = 1000 * pace
          return reading({
            rpm,
            speed: rpm,
            velocity: 0.6 * pace ** 2,
            noise: 0.5 * pace ** 1.5 * growth ** month,
          })
        }),
      )
      return levelOf(pump)
    }
    expect(await run(1)).toBe(0)
    expect(await run(1.28)).toBeGreaterThanOrEqual(2)
  })

  test('a quiet machine that rises 24× was not stopped, as its shaft lines show', async () => {
    const pump = growingAsset({ rpm: RPM })
    pump.add(readings(10, { gain: 0.15 }), readings(4, { gain: 0.15 * 24 }))
    expect(await levelOf(pump)).toBe(3)
  })

  test.each([
    ['with the nameplate’s speed in its manifest', RPM + 1],
    ['with no speed', undefined],
  ])('a standby that its twin shakes has stopped, %s', async (_, speed) => {
    const visit = (options) => ({
      ...reading({ speed }),
      waveforms: ['a', 'b'].flatMap((sensor) => reading({ sensor, ...options }).waveforms),
    })
    const standing = { velocity: 0.06, noise: 0.03 }
    const failing = monthlyAsset({ machineClass: 'medium-rigid' })
    failing.add([{}, {}, {}, { velocity: 6 }, { velocity: 6 }, standing].map(visit))
    expect(await failing.verdict()).toMatchObject({ level: 3, stopped: true })
    expect(await failing.cases()).toMatchObject([{ kind: 'machine' }])
  })

  test('a damaged machine that reads far under its healthy self has stopped, unless it was repaired', async () => {
    const pump = monthlyAsset({ machineClass: 'medium-rigid' })
    pump.add([1.2, 1.25, 1.15, 1.2, 8.5, 9, 0.45].map((value) => valueOf(value)))
    expect(await pump.verdict()).toMatchObject({
      level: 3,
      cautions: [expect.stringMatching(/far quieter/)],
    })
    await pump.repair()
    pump.add(valueOf(0.6))
    expect(await levelOf(pump)).toBe(0)
  })

  test('the current tells a stop from a dead sensor', async () => {
    const run = async (velocity, amperes) => {
      const pump = monthlyAsset()
      const both = (velocity, value) => ({
        values: [
          ...valueOf(velocity).values,
          { sensor: 'motor', kind: 'current', unit: 'A', value },
        ],
      })
      pump.add([both(1.2, 40), both(1.1, 41), both(1.2, 40), both(velocity, amperes)])
      const { stopped, sensors } = await pump.verdict()
      return [stopped, sensors[0].problem]
    }
    expect([await run(0.9, 0.2), await run(0, 41)]).toEqual([
      [true, null],
      [false, 'quiet'],
    ])
  })

  test('sensors that fail in the same way are told by it', async () => {
    const pump = monthlyAsset()
    for (const gain of [1, 1, 1, 0, 0]) {
      const time = pump.now()
      pump.add(['a', 'b'].map((sensor) => reading({ sensor, time, gain })))
    }
    expect((await pump.verdict()).cause).toBe('Each of 2 sensors gives no signal')
  })

  test('a probe that drops to 0 °C has failed, and leaves the baseline alone', async () => {
    const pump = monthlyAsset()
    pump.add([55, 56, 54, 0, 0].map((value) => valueOf(value, '°C')))
    expect(await pump.verdict()).toMatchObject({ level: null, sensors: [{ problem: 'flat' }] })
    pump.add(valueOf(56, '°C'))
    expect(await levelOf(pump)).toBe(0)
  })

  test.each([
    ['waits for the next minute’s, but is not normal', MINUTE, null],
    ['does not wait for the next shift’s', 8 * HOUR, 3],
  ])('one reading in zone D %s', async (_, stepMs, level) => {
    const pump = growingAsset({ machineClass: 'medium-rigid', stepMs })
    pump.add([1, 1.05, 1, 0.95, 1, 1, 14].map((value) => valueOf(value)))
    const verdict = await pump.verdict()
    expect(verdict.level).toBe(level)
    expect(verdict.reasons[0]).toMatch(/Zone D: 14 mm/)
  })

  test('a climb from the first visit on does not become the baseline', async () => {
    const fan = monthlyAsset()
    fan.add([1.23, 1.62, 2.08, 2.62].map((value) => valueOf(value)))
    expect(await levelOf(fan)).toBe(1)
    fan.add(valueOf(3.29))
    expect(await fan.cases()).toHaveLength(1)
  })

  test.each([undefined, RPM + 1])(
    'a noisy stop before steady running is no baseline, with %s rpm stated',
    async (speed) => {
      const pump = growingAsset({ rpm: RPM })
      pump.add(
        readings(10, { velocity: 0, noise: 0.5, speed }),
        readings(10, { velocity: 2, noise: 2.5, speed }),
      )
      expect([await levelOf(pump), await pump.cases(true)]).toEqual([0, []])
      const { points } = await pump.api.labels.cluster(pump)
      expect(points.map(({ stopped }) => stopped)).toEqual([
        ...Array(10).fill(true),
        ...Array(10).fill(false),
      ])
    },
  )

  test('where nothing tells a stop from a quiet machine, it asks', async () => {
    function unclear() {
      const pump = growingAsset()
      const ids = pump.add(
        [...Array(8).fill(0.03), ...Array(8).fill(0.6)].map((value, at) =>
          valueOf(value * (1 + (at % 3) / 100), 'g'),
        ),
      )
      return { ...pump, ids }
    }
    const [stood, ran, stopsAgain] = [unclear(), unclear(), unclear()]
    expect(await stood.verdict()).toMatchObject({
      level: null,
      reasons: [expect.stringMatching(/stood still/)],
    })

    const correction = { field: 'level', value: 0 }
    await stood.api.labels.correct({
      assetId: stood.assetId,
      measurementIds: stood.ids.slice(-1),
      correction,
    })
    await ran.api.labels.cluster({
      assetId: ran.assetId,
      baseline: { fromId: ran.ids[0], toId: ran.ids[7] },
    })
    stopsAgain.add(
      [0.03, 0.031, 0.6, 0.61, 0.6, 0.62, 0.6, 0.61].map((value) => valueOf(value, 'g')),
    )
    expect(await Promise.all([stood, ran, stopsAgain].map(levelOf))).toEqual([0, 3, 0])
  })

  test('a worn bearing that quietens for a while keeps its level and its date', async () => {
    const pump = monthlyAsset()
    pump.add(readings(5), readings(2, { noise: 3 }))
    const { level, dueBy } = await pump.verdict()
    pump.add(readings(3))
    expect(level).toBe(2)
    expect(await pump.verdict()).toMatchObject({
      level,
      dueBy,
      reasons: expect.arrayContaining([expect.stringMatching(/quieter/)]),
    })
  })

  test('a sensor that has been flat for months is a case of its own, and shows on the overview', async () => {
    const pump = monthlyAsset()
    const visit = (gain) => ({
      waveforms: [reading(), reading({ sensor: 'fan', gain })].flatMap(
        ({ waveforms }) => waveforms,
      ),
    })
    pump.add([1, 1, 1, 0, 0, 0].map(visit))
    const [{ verdict }] = await pump.api.assets.overview()
    expect(verdict).toMatchObject({
      cause: expect.stringMatching(/fan.*no signal/),
      action: expect.stringMatching(/Check the sensor/),
    })
    expect(await pump.cases()).toMatchObject([{ kind: 'sensor', sensor: 'fan' }])

    const [{ id }] = await pump.alarms()
    await pump.api.alarms.acknowledge({ id, by: 'shift A', why: 'Taken away', close: true })
    pump.add(visit(0))
    expect([await pump.cases(), (await pump.verdict()).cause]).toEqual([[], null])
  })

  test('so is one that stops reporting, or repeats one value for weeks', async () => {
    const pump = growingAsset({ stepMs: 8 * HOUR })
    pump.add(
      Array.from({ length: 40 }, (_, at) => ({
        values: [
          valueOf(1 + (at % 3) / 50, 'mm/s', 'live'),
          valueOf(1.2, 'mm/s', 'stuck'),
          ...(at < 9 ? [valueOf(1 + at / 99, 'mm/s', 'gone')] : []),
        ].flatMap(({ values }) => values),
      })),
    )
    expect((await pump.verdict()).sensors.map(({ problem }) => problem)).toEqual([
      null,
      'stuck',
      'silent',
    ])
  })

  test('a gateway that has gone silent shows on the overview', async () => {
    const pump = growingAsset({ start: Date.now() - 10 * DAY })
    pump.add(readings(8))
    expect((await pump.summary()).sourceTrouble).toBeNull()
    const sources = [{ kind: 'folder', path: pump.workspaceFolder, reading: {} }]
    await pump.api.monitoring.save({ assetId: pump.assetId, changes: { sources } })
    expect((await pump.summary()).sourceTrouble).toMatch(/silent for 10 days/)
  })
})

describe('a repair', () => {
  async function repaired() {
    const pump = monthlyAsset()
    pump.add(readings(4), readings(2, { gain: 7 }))
    const [alarm] = await pump.alarms()
    await pump.repair()
    return { ...pump, alarm }
  }

  test('clears nothing until a good reading follows', async () => {
    const pump = await repaired()
    expect(await pump.summary()).toMatchObject({
      verdict: { level: 3, action: expect.stringMatching(/see that the repair worked/) },
      round: { due: true },
    })
  })

  test('after which the machine is as loud as before leaves its case and alarm', async () => {
    const pump = await repaired()
    pump.add(readings(7, { gain: 7 }))
    expect([await levelOf(pump), await pump.alarms()]).toEqual([3, [pump.alarm]])
    expect((await pump.verdict()).cautions).toContainEqual(
      expect.stringMatching(/outlasted the repair/),
    )
  })

  test('that worked closes them at the first reading', async () => {
    const pump = await repaired()
    pump.add(reading())
    expect(await levelOf(pump)).toBe(0)
    expect(await pump.cases(true)).toMatchObject([{ status: 'closed', ending: 'repaired' }])
    expect(await pump.alarms()).toMatchObject([{ id: pump.alarm.id, ending: 'cleared' }])
  })

  test('of a machine that was bad when first seen gives it a healthy baseline', async () => {
    const pump = monthlyAsset({ machineClass: 'medium-rigid' })
    pump.add(readings(3, { gain: 6 }))
    await pump.repair()
    pump.add(readings(4))
    expect(await levelOf(pump)).toBe(0)
    pump.add(readings(2, { noise: 3 }))
    expect(await levelOf(pump)).toBe(2)
  })
})

describe('the action fits the evidence', () => {
  test('one reading with a badly seated magnet asks for another, and opens no case', async () => {
    const pump = monthlyAsset()
    pump.add(readings(5), reading({ hiss: 1.5 }))
    expect(await pump.verdict()).toMatchObject({
      level: 1,
      dueBy: null,
      action: expect.stringMatching(/^Measure again/),
    })
    pump.add(reading())
    expect([await levelOf(pump), await pump.cases(true)]).toEqual([0, []])
    pump.add(readings(2, { hiss: 1.5 }))
    expect(await pump.cases()).toMatchObject([{ level: 2 }])
  })

  test('a ski slope is the sensor’s problem, and stops no machine', async () => {
    const pump = monthlyAsset({ machineClass: 'medium-rigid' })
    pump.add(readings(5), reading({ rocking: 4 }))
    expect(await pump.verdict()).toMatchObject({ level: null, sensors: [{ problem: 'settling' }] })
    pump.add(reading())
    expect([await levelOf(pump), await pump.cases()]).toEqual([0, []])
  })

  test('one hard knock on a visit is not a bearing’s impacts, and asks for another reading', async () => {
    const pump = monthlyAsset()
    pump.add(readings(5), reading({ knock: 300 }))
    expect(await pump.verdict()).toMatchObject({
      level: 1,
      action: expect.stringMatching(/^Measure again/),
    })
  })

  test('knocks in a recording are pointed out, and count once every reading has one', async () => {
    const pump = growingAsset({ rpm: RPM })
    const knocked = (count) => readings(count, { knock: 300 })
    pump.add(readings(8), knocked(3), reading(), knocked(3))
    expect(await pump.verdict()).toMatchObject({
      level: 0,
      cautions: expect.arrayContaining([expect.stringMatching(/spiked/)]),
    })
    pump.add(knocked(5))
    expect(await levelOf(pump)).toBe(2)
  })

  test('a machine that grows louder in its first minutes is warming up, but later it is not', async () => {
    const gains = [1, 1.3, 1.55, 1.7, 1.8, 1.8, 1.8, 1.8]
    const run = (before) => {
      const pump = growingAsset({ stepMs: 40_000 })
      pump.add(
        readings(before),
        gains.map((gain) => reading({ gain })),
      )
      return levelOf(pump)
    }
    expect([await run(0), await run(20)]).toEqual([0, 1])
  })

  test('a mere rise stops the machine only once it has lasted', async () => {
    const pump = monthlyAsset()
    pump.add(readings(4), reading({ gain: 7 }))
    expect(await levelOf(pump)).toBe(2)
    pump.add(reading({ gain: 7 }))
    expect(await levelOf(pump)).toBe(3)
  })
})

describe('the engineer teaches it', () => {
  test.each([
    ['recorded', 90],
    ['not recorded', undefined],
  ])('a high-load state that is labelled normal, with its load %s', async (_, load) => {
    const pump = growingAsset({ rpm: RPM })
    const usual = { load: load && 30 }
    pump.add(readings(40, usual))
    const [taught] = pump.add(readings(4, { gain: 3.5, load }))
    expect(await levelOf(pump)).toBeGreaterThan(0)
    const correction = { field: 'level', value: 0 }
    await pump.api.labels.correct({ assetId: pump.assetId, measurementIds: [taught], correction })
    pump.add(readings(4, usual), readings(4, { gain: 3.5, load }))
    expect([await levelOf(pump), await pump.cases()]).toEqual([0, []])
    pump.add(readings(3, { gain: 12, load }))
    expect(await levelOf(pump)).toBeGreaterThanOrEqual(2)
  })

  test('a far quieter state that is labelled normal is the baseline from then on', async () => {
    const pump = monthlyAsset()
    const values = (...all) => all.map((value) => valueOf(value))
    pump.add(values(6, 6.1, 5.9, 6, 6.2, 6, 5.8, 6))
    const measurementIds = pump.add(values(1))
    expect((await pump.verdict()).cautions).toContainEqual(expect.stringMatching(/far quieter/))
    const correction = { field: 'level', value: 0 }
    await pump.api.labels.correct({ assetId: pump.assetId, measurementIds, correction })
    pump.add(values(1.05, 0.97))
    expect((await pump.verdict()).cautions.join()).not.toMatch(/far quieter/)
    pump.add(values(4, 4.1))
    expect(await levelOf(pump)).toBe(2)
  })

  test('a finding that is labelled normal is not said to be absent', async () => {
    const pump = monthlyAsset({ faultOrders: ORDERS_6205 })
    const measurementIds = pump.add(readings(4), reading({ blows: 20 })).slice(-1)
    expect((await pump.verdict()).fault).toBe('outer-race')
    const correction = { field: 'level', value: 0 }
    await pump.api.labels.correct({ assetId: pump.assetId, measurementIds, correction })
    const { sources } = await pump.verdict()
    expect(sources.find(({ source }) => source === 'finding').text).toMatch(/labelled normal/)
  })

  test('a false alarm joins the baseline, but no label outranks an absolute limit', async () => {
    const pump = monthlyAsset({ machineClass: 'medium-rigid' })
    pump.add(readings(5), readings(2, { noise: 3 }))
    const close = async () => pump.api.cases.close({ number: (await pump.cases())[0].number })
    expect(await close()).toMatchObject({ status: 'closed', ending: 'false-alarm' })
    pump.add(reading({ noise: 3 }))
    expect([await levelOf(pump), await pump.alarms()]).toEqual([0, []])

    pump.add(reading({ velocity: 6 }))
    await expect(close()).rejects.toThrow(/stays open.*Zone D/)
    expect(await pump.cases()).toMatchObject([{ level: 3 }])
  })
})

describe('a fan whose 1× grows from 1.1 to 5.5 mm/s', () => {
  const growing = (months) =>
    Array.from({ length: months }, (_, month) =>
      reading({ velocity: 1.1 * 5 ** (month / 11), noise: 1.5 }),
    )

  test('has a forecast from six monthly readings, which the truth falls in', async () => {
    const fan = monthlyAsset({ machineClass: 'medium-flexible' })
    const year = growing(12)
    fan.add(year.slice(0, 6))
    const { forecast } = await fan.summary()
    expect(['velocity', '1x']).toContain(forecast.indicator)
    fan.add(year.slice(6))
    const { measurements } = await fan.api.health.history(fan)
    const truth = measurements.find(({ level }) => level >= forecast.level).time - forecast.from
    expect(truth).toBeGreaterThan(forecast.earliestMs)
    expect(truth).toBeLessThan(forecast.latestMs)
  })

  test('but six readings that wander upward give none', async () => {
    const fan = monthlyAsset()
    fan.add([1, 1.12, 1.08, 1.3, 1.38, 1.62].map((value) => valueOf(value)))
    expect((await fan.summary()).forecast).toBeNull()
  })

  test('shows in its trend, and is not clustered as normal', async () => {
    const fan = monthlyAsset()
    fan.add(growing(12))
    const [{ id: sensorId }] = await fan.api.health.sensors(fan)
    const { points } = await fan.api.health.trend({
      assetId: fan.assetId,
      sensorId,
      indicator: '1x',
    })
    expect([points[0].value, points.at(-1).value]).toEqual([
      expect.closeTo(1.1, 0),
      expect.closeTo(5.5, 0),
    ])
    const levels = (await fan.api.labels.cluster(fan)).points.map(({ level }) => level)
    expect([levels[0], levels.at(-1) >= 2]).toEqual([0, true])
  })
})
