import { createRandom } from '../../src-main/signal/random.ts'

export const ORDERS = { bpfo: 3.5848, bpfi: 5.4152, bsf: 2.3567, ftf: 0.3983 }

export const TWO_ENDS = ['drive', 'fan'].map((name) => ({ name, kind: 'vibration', unit: 'g' }))

const ORDER_OF = { normal: 0, 'outer-race': ORDERS.bpfo, 'inner-race': ORDERS.bpfi }

/** A simulated bearing whose impacts ring at `ringHz`: strongly at the drive end, faintly at the fan. */
export function bearingRecord(
  condition,
  ringHz,
  { rpm = 1800, rate = 12_000, seconds = 1.5, seed = ringHz } = {},
) {
  const random = createRandom(seed + rpm)
  const impactsHz = (ORDER_OF[condition] * rpm) / 60
  const samples = [2, 0.25].map((strength) =>
    Float32Array.from({ length: rate * seconds }, (_, at) => {
      const since = (at / rate) % (1 / impactsHz)
      const ring = impactsHz ? Math.exp(-900 * since) * Math.sin(2 * Math.PI * ringHz * since) : 0
      return strength * ring + 0.1 * Math.sqrt(rate / 12_000) * random.normal()
    }),
  )
  return { condition, group: `${condition} ${ringHz}`, rpm, rate, samples }
}
