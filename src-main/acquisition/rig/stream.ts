import type { Random } from '../../signal/random.ts'
import type { Waveform } from '../../vocabulary.ts'
import { GEARBOX, RECORD_SAMPLES } from '../gearbox/machine.ts'
import { createPath } from '../gearbox/paths.ts'
import type { Operation } from '../gearbox/state.ts'
import { renderWaveforms } from '../gearbox/waveforms.ts'

export const BLOCK_SAMPLES = 1024

/** The gearbox's sensors, block after block. */
export function createStream(specimen: Random, random: Random) {
  const paths = GEARBOX.sensors
    .filter((sensor) => sensor.kind !== 'thermal')
    .map((sensor) => createPath(sensor, 1, specimen))
  let record: Waveform[] = []
  let at = RECORD_SAMPLES
  return {
    fullScales: paths.map(({ range }) => range),
    next(operation: Operation): Waveform[] {
      if (at === RECORD_SAMPLES) [record, at] = [renderWaveforms(paths, operation, random), 0]
      at += BLOCK_SAMPLES
      return record.map((one) => ({ ...one, samples: one.samples.slice(at - BLOCK_SAMPLES, at) }))
    },
  }
}
