import { randomInt } from 'node:crypto'
import { createRandom } from '../../signal/random.ts'
import type { RigSettings, SensorBreak, Waveform } from '../../vocabulary.ts'
import { Outage, type Driver, type Link } from '../driver.ts'
import { createCamera } from '../gearbox/camera.ts'
import { settledTemperatures, warm } from '../gearbox/heat.ts'
import { RATE_HZ } from '../gearbox/machine.ts'
import { operationUnder } from './operation.ts'
import { BLOCK_SAMPLES, createStream } from './stream.ts'

const BLOCK_MS = (1000 * BLOCK_SAMPLES) / RATE_HZ

/** It is the same specimen at each start, so that a baseline holds. Only its noise is new. */
const SPECIMEN_SEED = 1

/** Heat moves this much faster than in iron, so that a fault shows while someone watches. */
const HEAT_PACE = 10

/** A failing amplifier cuts the signal off here, in m/s² or Pa: well inside a healthy signal. */
const CLIPPED_AT = { vibration: 0.5, sound: 0.1 }

export function rigDriver({ pace, cameraHz, controls: first }: RigSettings): Driver {
  const random = createRandom(randomInt(2 ** 32))
  const stream = createStream(createRandom(SPECIMEN_SEED), random)
  const takePicture = cameraHz > 0 ? createCamera('thermal', random) : null
  let controls = first
  let operation = operationUnder(controls)
  let temperaturesC = settledTemperatures(operation)
  let reached = 0

  function checkCable() {
    if (!controls.unplugged) return
    throw new Outage('unplugged', 'The simulated gearbox is unplugged.', 'Plug it in again.')
  }

  async function run(link: Link) {
    checkCable()
    await link.connected('Simulated gearbox')
    const began = link.now()
    const origin = pace > 1 ? Math.max(began, reached) : began
    let frames = 0
    for (let block = 0; ; block++) {
      const [fromMs, untilMs] = [block * BLOCK_MS, (block + 1) * BLOCK_MS]
      const due = began + untilMs / pace
      do await link.wait(Math.max(0, due - link.now()))
      while (link.now() < due)
      checkCable()

      const waveforms = stream.next(operation)
      for (const one of waveforms) breakSensor(one, controls.broken[one.sensor])
      await link.samples({
        firstIndex: block * BLOCK_SAMPLES,
        time: origin + fromMs,
        waveforms,
        fullScales: stream.fullScales,
        clipped: waveforms.map(({ sensor }) => controls.broken[sensor] === 'clipping'),
        rpm: Math.round(10 * operation.rpm) / 10,
        load: operation.load,
      })
      reached = origin + untilMs

      temperaturesC = warm(temperaturesC, operation, (HEAT_PACE * BLOCK_MS) / 1000)
      for (; takePicture && (1000 * frames) / cameraHz < untilMs; frames++) {
        const frame = takePicture({ ...operation, temperaturesC })
        await link.frame(frame, origin + (1000 * frames) / cameraHz)
      }
    }
  }

  return {
    run,
    quietSeconds: Infinity,
    receive(command) {
      if (command.type !== 'control') return
      controls = { ...controls, ...command.controls }
      operation = operationUnder(controls)
    },
  }
}

function breakSensor({ kind, samples }: Waveform, how: SensorBreak | undefined): void {
  if (how === 'dead') samples.fill(0)
  if (how !== 'clipping') return
  const limit = kind === 'sound' ? CLIPPED_AT.sound : CLIPPED_AT.vibration
  samples.forEach((value, index) => (samples[index] = Math.max(-limit, Math.min(limit, value))))
}
