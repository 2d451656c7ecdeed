import { UserError } from '../../user-error.ts'
import type { Capture } from '../../vocabulary.ts'
import type { PointReading } from './read-point.ts'
import type { Recorder } from './recorder.ts'

/** One portable sensor, moved from point to point. The readings become one measurement. */
export function createRound({ schedule, ingest, intake, state }: Recorder) {
  const taken = new Map<string, { capture: Capture; reading: PointReading }>()

  return {
    isOpen: () => taken.size > 0,
    readings: () => [...taken].map(([point, { reading }]) => ({ point, ...reading })),
    discard: () => taken.clear(),

    /** Records the input `sensor` under the name `point`, in place of any earlier reading there. */
    async measure(point: string, sensor: string) {
      if (state.scheduled) {
        throw new UserError(
          'A round cannot be taken while recording on a schedule.',
          'Stop recording first.',
        )
      }
      const whole = await schedule.ask()
      const capture = { ...whole, waveforms: [{ ...waveformOf(whole, sensor), sensor: point }] }
      taken.set(point, { capture, reading: await ingest.call('readPoint', capture) })
    },

    async finish() {
      const captures = [...taken.values()].map(({ capture }) => capture)
      if (captures.length === 0)
        throw new UserError('The round has no reading.', 'Measure a point.')
      // A point that was measured again keeps its place in the list, but not in time.
      captures.sort((a, b) => a.time! - b.time!)
      const waveforms = captures.map(({ time, rpm, load, waveforms: [waveform] }) => ({
        ...waveform,
        taken: { time, rpm, load },
      }))
      const capture = { ...captures[0], waveforms }
      const outcome = await intake.add({ capture, file: 'round', origin: 'round' })
      if ('trouble' in outcome) throw new UserError(outcome.trouble.reason, outcome.trouble.remedy)
      taken.clear()
      return outcome.recorded
    },
  }
}

export function waveformOf({ waveforms }: Capture, sensor: string) {
  const waveform = waveforms.find((one) => one.sensor === sensor)
  if (waveform) return waveform
  throw new UserError(`"${sensor}" gives no signal now.`, 'Check its device and cable.')
}
