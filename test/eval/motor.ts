// The Ottawa motors: train at one load, and assess windows of 0.25 s at the other.
import { mean } from '../../src-main/signal/statistics.ts'
import { assetOf, readRecords, windowsOf } from '../support/labelled-records.ts'
import { openService } from '../support/service.ts'

const CHANNELS = [
  { source: '1', name: 'vibration', kind: 'vibration', unit: 'm/s²' },
  { source: '2', name: 'sound', kind: 'sound', unit: 'V' },
]

const SENSORS = { vibration: ['vibration'], sound: ['sound'], fused: ['vibration', 'sound'] }

export async function evalMotor(record, { seed = 1, methods = ['mvda', 'joint'] } = {}) {
  const service = openService()
  const byLoad = Object.groupBy(await readRecords('ottawa-motor', CHANNELS), ({ loaded }) => loaded)
  const directions = []
  for (const loaded of [0, 1]) {
    directions.push({
      asset: await assetOf(service, byLoad[loaded], CHANNELS),
      test: byLoad[1 - loaded].flatMap((one) => windowsOf(one, one.rate / 4)),
    })
  }
  for (const method of methods) {
    const scores = {}
    for (const [name, sensors] of Object.entries(SENSORS)) {
      const each = []
      for (const { asset, test } of directions) {
        await asset.train({ method, sensors, seed })
        each.push(await asset.percentRight(test))
      }
      scores[name] = mean(each)
    }
    // One method must reach the targets.
    const targets = method === 'mvda' ? [60, 0.01] : []
    const lead = scores.fused - Math.max(scores.vibration, scores.sound)
    record(`motor, ${method}: vibration (%)`, scores.vibration)
    record(`motor, ${method}: sound (%)`, scores.sound)
    record(`motor, ${method}: fused (%)`, scores.fused, targets[0])
    record(`motor, ${method}: fused less the better alone (points)`, lead, targets[1])
  }
  await service.close()
}
