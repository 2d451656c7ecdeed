import { bestCut } from '../features/ramps.ts'
import { indexOfLargest, range } from '../../signal/statistics.ts'
import { seenBy, type LabelledRow, type Task } from './dataset.ts'

/** In log units. One sensor tells another's RMS to about 5%. */
const BLUR = 0.05

/**
 * Gives the class shares to learn for a row that has lost sensors. A level is often a cut in one
 * sensor's RMS, and without that sensor a measurement near the cut could as well lie on the other
 * side. Insisting on its label would teach noise. A label that the cut does not explain, such as an
 * engineer's correction, stays as it is.
 */
export function softLevels({ sensors, classes }: Task, labelled: LabelledRow[]) {
  const bySensor = sensors.map((_, sensor) => seenBy(labelled, sensor))
  const cuts = range(classes.length - 1).map((label) => {
    const candidates = bySensor.map((seen) => bestCut(seen, label))
    const sensor = indexOfLargest(
      candidates.map(({ misplaced }, at) => bySensor[at].length - misplaced),
    )
    return { sensor, logRms: candidates[sensor].logRms }
  })

  return ({ row, label }: LabelledRow): number[] => {
    const above = [1]
    cuts.forEach(({ sensor, logRms }, cut) => {
      const distance = (row[sensor]?.[0] ?? NaN) - logRms
      const explained = label > cut ? distance > 0 : distance <= 0
      const share = explained ? 1 / (1 + Math.exp(-distance / BLUR)) : Number(label > cut)
      above.push(Math.min(share, above[cut]))
    })
    return above.map((share, at) => share - (above[at + 1] ?? 0))
  }
}
