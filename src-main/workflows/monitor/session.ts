import type { SourceCommand } from '../../acquisition/source.ts'
import type { Asset } from '../../history/assets.ts'
import { UserError } from '../../user-error.ts'
import type { RigControls } from '../../vocabulary.ts'
import type { Recorded } from './intake.ts'
import { startRecorder, type RecorderOptions } from './recorder.ts'
import { createSignals } from './signals.ts'

/** Devices that are only being watched are released once nobody has looked for this long. */
const ABANDONED_MS = 5 * 60_000

/** Another page may feed a sound card only once the first has been silent for this long. */
const FEEDER_MS = 4000

interface SessionOptions extends RecorderOptions {
  asset: Asset
  lock: Disposable
  onAbandoned(): void
}

export type Session = ReturnType<typeof openSession>

/** A recorder, with what the engineer does with it from the screens. */
export function openSession({ lock, onAbandoned, ...options }: SessionOptions) {
  let last: Recorded | undefined
  const recorder = startRecorder({
    ...options,
    onNews(news) {
      if ('recorded' in news) last = news.recorded
      options.onNews(news)
    },
  })
  const { state, schedule, intake } = recorder
  const feeders = new Map<string, { page: string; time: number }>()
  const closed = Promise.withResolvers<void>()
  const abandonment = setTimeout(() => {
    if (state.scheduled) abandonment.refresh()
    else onAbandoned()
  }, ABANDONED_MS).unref()

  return {
    ...recorder,
    asset: options.asset,
    setUp: options.setUp,
    signals: createSignals(recorder),
    closed: closed.promise,
    lastRecorded: () => last,
    noteLook: () => void abandonment.refresh(),

    setScheduled(scheduled: boolean) {
      if (scheduled && !state.scheduled) schedule.restart()
      state.scheduled = scheduled
    },

    async captureNow() {
      const capture = await schedule.ask()
      const outcome = await intake.add({ capture, file: null, origin: 'stream' })
      if ('trouble' in outcome) throw new UserError(outcome.trouble.reason, outcome.trouble.remedy)
      return outcome.recorded
    },

    /** A record that is not stored. */
    async listenTo(sensor: string) {
      const waveform = (await schedule.ask()).waveforms.find((one) => one.sensor === sensor)
      if (waveform) return waveform
      throw new UserError(`"${sensor}" gives no signal now.`, 'Check its device and cable.')
    },

    /** The controls outlast a restart of the simulation's process, but are not remembered. */
    controlRig(controls: Partial<RigControls>) {
      for (const { status, send } of recorder.sources) {
        const { settings } = status
        if (settings.kind !== 'rig') continue
        status.settings = { ...settings, controls: { ...settings.controls, ...controls } }
        send({ type: 'control', controls })
      }
    },

    feedSound(deviceId: string, page: string, heard: SourceCommand): boolean {
      const source = recorder.sources.find(
        ({ status: { settings } }) => settings.kind === 'sound' && settings.deviceId === deviceId,
      )
      const [feeder, time] = [feeders.get(deviceId), performance.now()]
      if (!feeder || feeder.page === page || time - feeder.time > FEEDER_MS) {
        feeders.set(deviceId, { page, time })
        source?.send(heard)
      }
      return source !== undefined
    },

    async close() {
      clearTimeout(abandonment)
      await recorder.stop()
      lock[Symbol.dispose]()
      closed.resolve()
    },
  }
}
