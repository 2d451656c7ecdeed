import fc from 'fast-check'
import { describe, expect, onTestFinished, test } from 'vitest'
import { cutFrames } from '../../src-main/acquisition/cameras/ffmpeg.ts'
import { MODELS } from '../../src-main/acquisition/cameras/models.ts'
import { koffi } from '../../src-main/acquisition/native.ts'
import { discoverDevices } from '../../src-main/acquisition/registry.ts'
import { celsiusOf } from '../../src-main/signal/radiometry.ts'
import { PLAIN_JPEG, startFlirCamera } from '../support/stand-ins/flir-camera.ts'
import { buildStandIn } from '../support/stand-ins/libraries.ts'
import { listenTo, useEnv } from '../support/stand-ins/listen.ts'
import { hasFfmpeg, leptonFrame, p2Frame, plugInCamera } from '../support/stand-ins/usb-camera.ts'

const settings = (model) => ({ kind: 'camera', model, device: null, sensor: 'thermal' })
const markOf = ({ frame }) => frame.counts[1] - frame.counts[0]

function watch(model, frames, options) {
  const camera = plugInCamera(model, frames, options)
  useEnv(camera.env)
  return { camera, source: listenTo(settings(model)) }
}

describe.runIf(hasFfmpeg)('through ffmpeg', () => {
  test('a Lepton gives temperatures without its telemetry, and a gap for its shutter', async () => {
    const shut = [leptonFrame(7, { shutter: 2 }), leptonFrame(8, { shutter: 2 })]
    const film = [leptonFrame(1), ...shut, leptonFrame(9, { sinceShutterMs: 900 }), leptonFrame(2)]
    const { source } = watch('lepton', film)
    const { frame } = await source.next('frame')
    expect([frame.width, frame.height, frame.counts.length]).toEqual([160, 120, 19_200])
    expect(celsiusOf(frame).at(-1)).toBeCloseTo(30, 3)
    expect((await source.next('gap')).cause).toBe('shutter')
    await source.next('resumed')
    expect(markOf(await source.next('frame'))).toBe(2)
    expect(source.all('connected')).toHaveLength(1)
    expect((await discoverDevices()).devices).toMatchObject([{ id: 'usb-1-4', model: 'lepton' }])
  })

  test('a P2 Pro’s filler and frozen frames are dropped, and it comes back when plugged in', async () => {
    const { source, camera } = watch('p2', [0, 0, 0, 0, 1, 2, 2, 2, 2, 3].map(p2Frame))
    expect(celsiusOf((await source.next('frame')).frame)[0]).toBeCloseTo(25.006, 3)
    expect((await source.next('gap')).cause).toBe('shutter')
    await source.next('frame')
    expect(source.all('frame').slice(0, 3).map(markOf)).toEqual([1, 2, 3])
    camera.unplug()
    while ((await source.next('gap')).cause !== 'unplugged');
    camera.plugIn()
    await source.next('connected')
    expect(markOf(await source.next('frame'))).toBe(1)
  })

  test('a picture that stays frozen is a stall', async () => {
    const { source } = watch('p2', [p2Frame(1)])
    const { since } = await source.next('gap')
    expect(await source.next('gap', 200)).toMatchObject({ cause: 'stalled', since })
  })

  test('another camera is never taken for the chosen one', async () => {
    useEnv(plugInCamera('p2', [p2Frame(1)]).env)
    const gap = await listenTo({ ...settings('p2'), device: 'usb-1-2' }).next('gap')
    expect(gap).toMatchObject({ cause: 'unplugged', remedy: expect.stringContaining('usb-1-4') })
  })

  test('another frame size is refused', async () => {
    const { source } = watch('lepton', [leptonFrame(1), leptonFrame(2)], { size: '160x120' })
    expect((await source.next('gap')).reason).toMatch(/160×122/)
    expect(source.all('frame')).toEqual([])
  })

  test('a missing ffmpeg says what to install', async () => {
    const { env } = plugInCamera('p2', [])
    useEnv({ ...env, MILLWRIGHT_FFMPEG: `${env.MILLWRIGHT_FFMPEG}-absent` })
    expect((await listenTo(settings('p2')).next('gap')).remedy).toMatch(/install ffmpeg/)
  })

  test('the pipe may come in any pieces', () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.uint8Array({ maxLength: 20 })), async (arrays) => {
        const pieces = arrays.map((array) => Buffer.from(array))
        const all = Buffer.concat(pieces)
        const frames = await Array.fromAsync(cutFrames(pieces, 7))
        expect(Buffer.concat(frames)).toEqual(all.subarray(0, all.length - (all.length % 7)))
      }),
    ))

  test('a Lepton’s own scale is followed, and one without temperatures is refused', () => {
    expect(celsiusOf(MODELS.lepton.decode(leptonFrame(1, { fine: 0 })))[0]).toBeCloseTo(30.05, 3)
    expect(() => MODELS.lepton.decode(leptonFrame(1, { linear: 0 }))).toThrow(/not sending temp/)
  })
})

test('Media Foundation gives frames, recovers, and releases every object', async () => {
  const windows = buildStandIn('media-foundation')
  useEnv(windows.env)
  expect((await discoverDevices()).devices).toMatchObject([{ model: 'p2', rateHz: 25 }])
  const source = listenTo(settings('p2'))
  expect(celsiusOf((await source.next('frame')).frame)[0]).toBeCloseTo(25.006, 3)
  for (const trouble of ['unplugged', 'stalled']) {
    windows.cause(trouble)
    expect((await source.next('gap', trouble === 'stalled' ? 200 : 0)).cause).toBe(trouble)
    windows.cause('')
    await source.next('resumed')
  }
  await source.stop()
  expect(koffi.load(windows.path).func('int standInObjects()')()).toBe(0)
  windows.cause('permission')
  expect((await listenTo(settings('p2')).next('gap')).remedy).toMatch(/Privacy/)
})

describe('FLIR over HTTP', () => {
  async function watchCamera(password) {
    const camera = await startFlirCamera()
    onTestFinished(camera.stop)
    const { url } = camera
    const flir = { kind: 'flir', url, username: 'admin', sensor: 'thermal', intervalSeconds: 1 }
    return { camera, source: listenTo(flir, { password }) }
  }

  test('it gives temperatures, and recovers from each fault', async () => {
    const { camera, source } = await watchCamera('secret')
    expect(celsiusOf((await source.next('frame')).frame)[500]).toBeCloseTo(
      celsiusOf(camera.frame)[500],
      2,
    )
    const faults = {
      unreachable: (response) => response.destroy(),
      settings: (response) => response.end(PLAIN_JPEG),
      shutter: (response) => response.end(camera.lastPicture()),
      failed: (response) => response.writeHead(503).end(),
      stalled: () => {},
    }
    for (const [cause, answer] of Object.entries(faults)) {
      camera.answer = answer
      expect((await source.next('gap', cause === 'stalled' ? 200 : 0)).cause).toBe(cause)
      camera.answer = null
      await source.next('resumed')
    }
  })

  test('a wrong password is named and never repeated', async () => {
    const { source } = await watchCamera('tr0ub4dor')
    expect((await source.next('gap')).cause).toBe('permission')
    expect(JSON.stringify(source.events)).not.toContain('tr0ub4dor')
  })
})
