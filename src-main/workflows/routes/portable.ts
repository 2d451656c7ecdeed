import { UserError } from '../../user-error.ts'
import { GAP_CAUSES, type MccSettings, type SoundSettings } from '../../vocabulary.ts'
import type { StartWorker } from '../jobs/job.ts'
import { createCutter } from '../monitor/cutter.ts'
import { createSchedule } from '../monitor/schedule.ts'
import { runSource, type ProcessEvent } from '../monitor/source-process.ts'

/** Blocks that may be on their way while the main process judges a reading. */
const WINDOW = 3000

export interface PortableOptions {
  startWorker: StartWorker
  workspaceFolder: string
  settings: MccSettings | SoundSettings
  recordSeconds: number
}

export type Portable = ReturnType<typeof openPortable>

/** A device that belongs to no asset. It stays open, so that the sensor's power has settled. */
export function openPortable({ startWorker, workspaceFolder, ...setUp }: PortableOptions) {
  const { settings, recordSeconds } = setUp
  const cutter = createCutter([0], recordSeconds)
  const schedule = createSchedule(cutter, { recordSeconds, intervalSeconds: 0 })
  let trouble: { reason: string; remedy: string } | null = null
  let refusal = Promise.withResolvers<UserError>()

  function hear(event: ProcessEvent) {
    if (event.type === 'samples') {
      if (trouble) [trouble, refusal] = [null, Promise.withResolvers()]
      cutter.addSamples(0, event)
      schedule.answer()
    }
    if (event.type === 'crashed') cutter.lose(0)
    if (event.type !== 'gap') return
    cutter.lose(0)
    trouble = { reason: event.reason, remedy: event.remedy }
    if (GAP_CAUSES[event.cause].needsUser || event.cause === 'unplugged') {
      refusal.resolve(new UserError(event.reason, event.remedy))
    }
  }

  const request = { settings, workspaceFolder, asset: '', sessionName: '', window: WINDOW }
  const source = runSource(startWorker, () => ({ ...request, password: undefined }), hear)

  return {
    ...source,
    setUp,
    state: () => ({ isLive: cutter.tracks.size > 0, trouble }),

    /** The record that begins now. */
    async record() {
      const outcome = await Promise.race([schedule.ask(), refusal.promise])
      if (outcome instanceof UserError) throw outcome
      return outcome.waveforms.find(({ sensor }) => sensor === settings.channels[0].sensor)!
    },
  }
}
