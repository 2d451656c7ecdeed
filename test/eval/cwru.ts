// The CWRU protocols: import, train with the defaults, and assess files that training never saw.
import { mean } from '../../src-main/signal/statistics.ts'
import { ordersOf } from '../../src-main/vocabulary.ts'
import {
  atLoad,
  CWRU_CHANNELS,
  cwruRecords,
  noisy,
  overlappingSplit,
  WINDOW,
} from '../support/cwru.ts'
import { assetOf, stretch, windowsOf } from '../support/labelled-records.ts'
import { openService } from '../support/service.ts'

const LOADS = [0, 1, 2]
const SIZES = [0.007, 0.014, 0.021]

const windowsIn = (records) => records.flatMap((record) => windowsOf(record, WINDOW))

const PROTOCOLS = {
  async overlapping(record, records, trained, seed) {
    const { training, test } = overlappingSplit(records, seed)
    record('cwru, overlapping (%)', await (await trained(training)).percentRight(test), 99.9)
  },

  async published(record, records, trained, seed) {
    const { training, test } = overlappingSplit(records, seed)
    const model = await trained(training, { preset: 'published' })
    record('cwru, overlapping, as published (%)', await model.percentRight(test), 99.32)
  },

  async later(record, records, trained, seed) {
    const cut = ({ samples }) => Math.floor(0.7 * samples[0].length)
    const model = await trained(atLoad(records, 1).map((one) => stretch(one, 0, cut(one))))
    const test = windowsIn(atLoad(records, 1).map((one) => stretch(one, cut(one))))
    const inNoise = (sensors) => model.percentRight(noisy(test, -4, sensors, seed))
    record('cwru, later (%)', await model.percentRight(test), 99.9)
    record('cwru, noise of −4 dB on the drive end (%)', await inNoise(1), 99.7)
    record('cwru, noise of −4 dB on both (%)', await inNoise(2), 99.7)
  },

  async load(record, records, trained) {
    const scores = []
    for (const learned of LOADS) {
      const model = await trained(atLoad(records, learned))
      for (const other of LOADS.filter((hp) => hp !== learned)) {
        scores.push(await model.percentRight(windowsIn(atLoad(records, other))))
      }
    }
    record('cwru, other load: mean (%)', mean(scores), 99.9)
    record('cwru, other load: worst pair (%)', Math.min(...scores))
  },

  async unseen(record, records, trained) {
    const byKind = records.map((one) => ({ ...one, condition: one.fault }))
    let [faulty, healthy] = [0, 0]
    for (const [hp, size] of SIZES.entries()) {
      const isHeld = (one) => (one.size_inch ? one.size_inch === size : one.load_hp === hp)
      const model = await trained(byKind.filter((one) => !isHeld(one)))
      const held = byKind.filter(isHeld)
      const results = await model.answer(held)
      const right = held.filter(({ condition }, at) => results[at].condition === condition)
      faulty += right.filter(({ size_inch }) => size_inch).length
      healthy += right.filter(({ size_inch }) => !size_inch).length
    }
    record('cwru, unseen bearing: faulty records named rightly, of 36', faulty, 30)
    record('cwru, unseen bearing: normal records named rightly, of 3', healthy)
  },
}

export async function evalCwru(record, { seed = 1, protocols = Object.keys(PROTOCOLS) } = {}) {
  const service = openService()
  const records = await cwruRecords()
  const faultOrders = ordersOf({ name: '6205' })
  async function trained(training, options = {}) {
    const asset = await assetOf(service, training, CWRU_CHANNELS, { faultOrders })
    await asset.train({ seed, ...options })
    return asset
  }
  for (const name of protocols) await PROTOCOLS[name](record, records, trained, seed)
  await service.close()
}
