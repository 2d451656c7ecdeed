import fc from 'fast-check'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { readMessage } from '../../src-main/acquisition/mqtt/message.ts'
import { openPublisher } from '../../src-main/acquisition/mqtt/publisher.ts'
import { UserError } from '../../src-main/user-error.ts'
import { MQTT_FIELDS } from '../../src-main/vocabulary.ts'
import { hasMosquitto, LOGIN, startBroker } from '../support/stand-ins/broker.ts'
import { listenTo, testClock, until } from '../support/stand-ins/listen.ts'

const message = (id, more) => ({
  id,
  sensor: 'drive',
  unit: 'g',
  rateHz: 100,
  samples: [id, 2],
  ...more,
})
const read = (json, mapping) =>
  readMessage(Buffer.from(JSON.stringify(json)), { fields: {}, stated: {}, ...mapping }).capture

describe('messages', () => {
  test('channels share what the message states once', () => {
    const channels = [
      { sensor: 'x', samples: [1] },
      { sensor: 'mic', unit: 'Pa', samples: [2] },
    ]
    expect(
      read({ time: '2027-01-02T10:00:00+01:00', rpm: 1450, unit: 'm/s2', rateHz: 8, channels }),
    ).toMatchObject({
      time: Date.UTC(2027, 0, 2, 9),
      rpm: 1450,
      waveforms: [
        { sensor: 'x', kind: 'vibration', unit: 'm/s²', rateHz: 8 },
        { sensor: 'mic', kind: 'sound', unit: 'Pa', rateHz: 8 },
      ],
    })
  })

  test('a gateway’s own fields can be mapped', () => {
    const fields = { samples: 'data.0.value', intervalSeconds: 'step', sensor: 'mac', time: 'at' }
    const json = { mac: 7, at: 1_798_884_000, step: 0.001, data: [{ value: [512, -256] }] }
    const { time, waveforms } = read(json, { fields, stated: { unit: 'g', scale: 1 / 512 } })
    expect(time).toBe(1_798_884_000_000)
    expect(waveforms).toMatchObject([
      { sensor: '7', rateHz: 1000, samples: Float32Array.of(1, -0.5) },
    ])
  })

  test.each([
    [{ value: 0.5, units: 'in/s' }, {}],
    [{ value: 0.5, UOM: 'in/s' }, {}],
    [{ data: { v: 0.5, Unit: 'in/s' } }, { value: 'data.v' }],
  ])('a message’s own unit outranks the stated one: %j', (json, fields) => {
    const { values } = read(json, { fields, stated: { sensor: 'drive', unit: 'mm/s' } })
    expect(values).toMatchObject([{ unit: 'in/s', value: 0.5 }])
  })

  test('overall values come singly, in a list, beside waveforms or as a bare number', () => {
    const drive = { sensor: 'drive', kind: 'vibration', unit: 'mm/s', value: 2.5, isPeak: false }
    const stated = { sensor: 'drive', unit: 'mm/s' }
    expect(read({ ...stated, value: 2.5 })).toMatchObject({ values: [drive], waveforms: [] })
    expect(read(2.5, { stated }).values).toEqual([drive])
    expect(
      read({ v: '25' }, { stated: { ...stated, scale: 0.1 }, fields: { value: 'v' } }).values,
    ).toEqual([drive])
    const values = [{ value: 2.5 }, { unit: 'g', value: 9, peak: true }]
    expect(read({ ...stated, values, channels: [message(1, { sensor: 'fan' })] })).toMatchObject({
      values: [drive, { unit: 'g', value: 9, isPeak: true }],
      waveforms: [{ sensor: 'fan' }],
    })
    expect(() => read(2.5)).toThrow(/"sensor"/)
    expect(() => read({ ...stated, value: 'high' })).toThrow(/"value"/)
    expect(() => read({ ...stated, values: [{ value: null }] })).toThrow(/"value"/)
    expect(() => read({ ...stated, values: [1, 2, 3] })).toThrow(/"sensor"/)
  })

  test.each([0, 86, '1970-01-01T00:01:26Z', '2000-01-01 00:01:26'])(
    'the time %s of a clock that was reset is no reason to refuse',
    (time) => expect(read(message(1, { time })).time).toBeLessThan(Date.UTC(2001, 0)),
  )

  test.each([
    [{ unit: null }, /"unit"/],
    [{ unit: 'gal' }, /"unit"/],
    [{ unit: 'V' }, /"kind"/],
    [{ kind: 'sound' }, /"kind"/],
    [{ rateHz: null }, /"rateHz"/],
    [{ rateHz: 0 }, /"rateHz"/],
    [{ intervalSeconds: 1 }, /contradict/],
    [{ samples: [1, null] }, /"samples"/],
    [{ samples: [1e30] }, /"samples"/],
    [{ time: '03/04/2027 10:00' }, /"time"/],
    [{ channels: [{}, {}] }, /same "sensor"/],
    [{ padding: 'x'.repeat(32e6) }, /32 MB/],
  ])('nothing is guessed (%#)', (change, reason) => {
    expect(() => read(message(1, change))).toThrow(reason)
  })

  test('any JSON is read or refused in plain words', () => {
    const changes = fc.dictionary(fc.constantFrom(...MQTT_FIELDS), fc.jsonValue(), { maxKeys: 2 })
    fc.assert(
      fc.property(
        fc.oneof(
          fc.jsonValue(),
          changes.map((one) => message(1, one)),
        ),
        (json) => {
          try {
            read(json)
          } catch (error) {
            expect(error).toBeInstanceOf(UserError)
          }
        },
      ),
    )
  })
})

describe.runIf(hasMosquitto)('with a real broker', () => {
  async function running(options) {
    const broker = await startBroker(options)
    onTestFinished(broker.stop)
    return broker
  }
  const settings = ({ url }, more) => ({
    ...{
      kind: 'mqtt',
      url,
      username: null,
      caFile: null,
      topic: 'plant/#',
      fields: {},
      stated: {},
    },
    ...more,
  })
  const idOf = ({ capture }) => capture.waveforms[0].samples[0]

  test('repeats are dropped, a bad message is skipped, and a restart loses nothing', async () => {
    const broker = await running()
    const source = listenTo(settings(broker))
    await source.next('connected')
    await broker.publish('plant/a', message(1), message(1), '{oops', message(2, { id: 1 }))
    expect(await source.next('skipped')).toMatchObject({ what: 'A message on plant/a' })
    await source.next('record')
    source.clock.advance(5000)
    // Only something that it hears makes sure that the source has looked at the clock.
    await broker.publish('plant/a', '{oops')
    await source.next('skipped')
    await broker.stop()
    expect(await source.next('gap')).toMatchObject({
      cause: 'unreachable',
      since: source.clock.now(),
    })
    await broker.start()
    await broker.publish('plant/a', message(1), message(3))
    await source.next('resumed')
    await source.next('record')
    expect(source.all('record').map(idOf)).toEqual([1, 2, 3])
  })

  test('a frozen broker’s gap begins when it was last heard, not when that is noticed', async () => {
    const broker = await running()
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
    onTestFinished(() => void vi.useRealTimers())
    const source = listenTo(settings(broker))
    const { time } = await source.next('connected')
    broker.freeze()
    source.clock.advance(5000)
    vi.advanceTimersByTime(60_000)
    const reason = expect.stringContaining('stopped answering')
    expect(await source.next('gap')).toMatchObject({ since: time, reason })
  })

  test('the broker keeps a message until it is stored', async () => {
    const broker = await running()
    const first = listenTo(settings(broker), { manual: true })
    await first.next('connected')
    await broker.publish('plant/a', message(1), message(2))
    first.send({ type: 'postpone', id: (await first.next('record')).id })
    expect(idOf(await first.next('record'))).toBe(1)
    await first.stop()
    const second = listenTo(settings(broker))
    expect([await second.next('record'), await second.next('record')].map(idOf)).toEqual([1, 2])
  })

  test('TLS and a password are checked', async () => {
    const broker = await running({ secure: true })
    const secure = settings(broker, { username: LOGIN.username, caFile: broker.caFile })
    const stranger = listenTo({ ...secure, caFile: null }, LOGIN)
    expect((await stranger.next('gap')).reason).toMatch(/not trusted/)
    await stranger.stop()
    const mistaken = listenTo(secure, { password: 'tr0ub4dor' })
    expect((await mistaken.next('gap')).cause).toBe('permission')
    expect(JSON.stringify(mistaken.events)).not.toContain('tr0ub4dor')
    await mistaken.stop()
    const source = listenTo(secure, LOGIN)
    await source.next('connected')
    await broker.publish('plant/a', message(4))
    expect(idOf(await source.next('record'))).toBe(4)
  })

  test('alarms and the latest level wait for a broker that is away', async () => {
    const broker = await running()
    const plant = { clientId: 'plant', clean: false }
    const subscriber = await broker.connect(plant)
    await subscriber.subscribeAsync('millwright/#', { qos: 1 })
    await subscriber.endAsync()
    await broker.stop()

    const events = []
    const listener = ({ type }) => void events.push(type)
    const publisher = openPublisher(settings(broker), { clock: testClock(), listener })
    onTestFinished(publisher.stop)
    publisher.publish('Fan #2/a', 'level', { level: 1 })
    publisher.publish('Fan #2/a', 'alarm', { state: 'raised' })
    publisher.publish('Fan #2/a', 'level', { level: 2 })
    await until(() => events.includes('gap'))
    await broker.start()
    const heard = []
    const again = await broker.connect(plant, (topic, json) =>
      heard.push([topic, JSON.parse(json)]),
    )
    onTestFinished(() => again.endAsync(true))
    await until(() => heard.length === 2)
    publisher.publish('Pump', 'level', { level: 0 })
    await until(() => heard.length === 3)
    expect(heard).toEqual([
      ['millwright/Fan %232%2Fa/alarm', { asset: 'Fan #2/a', state: 'raised' }],
      ['millwright/Fan %232%2Fa/level', { asset: 'Fan #2/a', level: 2 }],
      ['millwright/Pump/level', { asset: 'Pump', level: 0 }],
    ])
  })
})
