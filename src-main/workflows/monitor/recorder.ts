import { setImmediate, setTimeout as wait } from 'node:timers/promises'
import { describeSource } from '../../acquisition/source-text.ts'
import { bringsRecords, VISIT_MS } from '../../vocabulary.ts'
import type { Capture, Gap, MonitoringSetUp, SourceSettings } from '../../vocabulary.ts'
import type { StartWorker } from '../jobs/job.ts'
import { CLOCK_FAULTS, type ClockFault } from './arrival.ts'
import { createCutter } from './cutter.ts'
import { createGapLog } from './gap-log.ts'
import { createIntake, type Recorded } from './intake.ts'
import { runIngestWorker } from './ingest-process.ts'
import { createSchedule } from './schedule.ts'
import { runSource, type ProcessEvent } from './source-process.ts'

/** Half a minute or more of any device's blocks: the main process may be that busy without loss. */
const WINDOW = 3000

/** For a simulation that makes its samples only as they are needed. */
const SHORT_WINDOW = 20

/** After a crash or a power cut, the gap begins at most this much too early. */
const HEARTBEAT_MS = 10_000

export type News = { recorded: Recorded } | { gap: Gap } | { ended: true }

export interface RecorderOptions {
  workspaceFolder: string
  startWorker: StartWorker
  asset: { id: number; name: string }
  sessionName: string
  setUp: Pick<MonitoringSetUp, 'sources' | 'recordSeconds' | 'intervalSeconds'>
  /** For each source. */
  passwords: (string | undefined)[]
  /** It stores no more than this many. */
  count?: number
  /** For a simulation that runs faster than time: the wall clock sets the times and the interval. */
  onDemand?: boolean
  onNews(news: News): void
}

export type Recorder = ReturnType<typeof startRecorder>

/** Connects an asset's sources. Whole records are stored as they come; streams only if scheduled. */
export function startRecorder(options: RecorderOptions) {
  const { workspaceFolder, startWorker, asset, setUp, onNews } = options
  const stopping = new AbortController()
  const ingest = runIngestWorker(startWorker, workspaceFolder, asset.id)
  const gaps = createGapLog(ingest, (gap) => onNews({ gap }))
  const markAlive = () => ingest.call('markAlive').catch(() => {})
  const heartbeat = setInterval(markAlive, HEARTBEAT_MS).unref()
  const intake = createIntake(ingest, gaps, {
    count: options.count,
    onRecorded: (recorded) => onNews({ recorded }),
  })
  const streaming = setUp.sources.flatMap((one, at) => (bringsRecords(one) ? [] : at))
  const cutter = createCutter(streaming, setUp.recordSeconds)
  const schedule = createSchedule(
    cutter,
    options.onDemand ? { ...setUp, intervalSeconds: 0 } : setUp,
  )
  const outrunsTime = setUp.sources.some((one) => one.kind === 'rig' && one.pace > 1)
  const hasRecords = streaming.length < setUp.sources.length
  const state = { scheduled: false, lastRecord: null as Capture | null }
  let lastTime = 0
  let visit = { time: -Infinity, readings: new Set<string>() }

  async function cutWhatIsDue() {
    if (schedule.answer() || !state.scheduled) return
    // Beside a source of records, a camera's frames go with those.
    if (hasRecords && cutter.tracks.size === 0) return
    while (outrunsTime && intake.isFull() && !stopping.signal.aborted) await rest(50)
    for (let capture; !intake.isFull() && (capture = schedule.takeDue());) {
      if (options.onDemand) capture.time = await nextTurn()
      if (stopping.signal.aborted) return
      const before = intake.drained()
      void intake.add({ capture, file: null, origin: 'stream' })
      if (outrunsTime) await before
    }
  }

  const rest = (ms: number) => wait(ms, undefined, { signal: stopping.signal }).catch(() => {})

  async function nextTurn(): Promise<number> {
    const stepMs = Math.max(1, 1000 * setUp.intervalSeconds)
    await rest(Math.min(stepMs, Math.max(0, lastTime + stepMs - Date.now())))
    return (lastTime = Math.max(Date.now(), lastTime + 1))
  }

  /** The cameras' frames go with the first record of a visit: a second frame would end the visit. */
  function framesFor(
    { time: stated, waveforms, spectra = [], values = [] }: Capture,
    writtenAt?: number,
  ) {
    const time = stated ?? writtenAt ?? Date.now()
    const readings = [...waveforms, ...spectra, ...values]
      .filter(({ kind }) => kind !== 'speed' && kind !== 'load')
      .map(({ sensor, unit }) => `${sensor} ${unit}`)
    if (readings.length === 0) return []
    const isNew =
      Math.abs(time - visit.time) > VISIT_MS || readings.some((one) => visit.readings.has(one))
    if (isNew) visit = { time, readings: new Set() }
    for (const reading of readings) visit.readings.add(reading)
    return isNew ? cutter.takeFrames(time) : []
  }

  function connect(settings: SourceSettings, at: number) {
    const twin = setUp.sources.findIndex((one) => describeSource(one) === describeSource(settings))
    const name = describeSource(settings) + (twin < at ? ` (${at + 1})` : '')
    const status = { name, settings, device: null as string | null, ended: false }
    let heardAt = Date.now()

    const noted = new Set<ClockFault>()

    function noteOnce(doubt: ClockFault, file: string | null) {
      // A replay is meant to take the present time.
      if (noted.has(doubt) || settings.kind === 'replay') return
      noted.add(doubt)
      const now = Date.now()
      gaps.note({
        source: name,
        since: now,
        until: now,
        cause: 'clock',
        reason: `${file} ${CLOCK_FAULTS[doubt]}, so the time of arrival stands in, also for any more like it.`,
        remedy: 'Set the clock of the logger or gateway, and have it state the time.',
      })
    }

    async function takeRecord({ id, capture, file, writtenAt }: ProcessEvent & { type: 'record' }) {
      while (intake.isFull() && !stopping.signal.aborted) await rest(50)
      if (stopping.signal.aborted) return
      state.lastRecord = { ...capture, time: capture.time ?? Date.now() }
      const frames = capture.frames.length > 0 ? capture.frames : framesFor(capture, writtenAt)
      const arrival = { capture: { ...capture, frames }, file, writtenAt }
      const outcome = await intake.add({ ...arrival, origin: 'record' })
      if ('doubt' in outcome && outcome.doubt) noteOnce(outcome.doubt, file)
      const later = 'trouble' in outcome && outcome.trouble.cause !== 'settings'
      child.send({ type: later ? 'postpone' : 'acknowledge', id })
    }

    function hear(event: ProcessEvent) {
      const since = heardAt
      heardAt = Date.now()
      switch (event.type) {
        case 'connected':
          status.device = event.device
          return bringsRecords(settings) ? gaps.end(name, event.time) : undefined
        case 'samples':
        case 'frame':
          gaps.end(name, event.time)
          if (event.type === 'samples') cutter.addSamples(at, event)
          else cutter.addFrame(at, event.frame, event.time)
          return cutWhatIsDue()
        case 'record':
          return takeRecord(event)
        case 'gap':
          if (event.cause !== 'shutter') cutter.lose(at)
          return gaps.begin(name, event.since, event)
        case 'crashed':
          cutter.lose(at)
          return gaps.begin(
            name,
            bringsRecords(settings) ? Math.max(since, event.aliveAt) : since,
            crash(event.how),
          )
        case 'resumed':
          return gaps.end(name, event.time)
        case 'skipped': {
          const { time, what, reason, remedy, writtenAt } = event
          const span = { source: name, since: time, until: time }
          return gaps.note(
            { ...span, cause: 'skipped', reason: `${what}: ${reason}`, remedy },
            writtenAt,
          )
        }
        case 'ended':
          status.ended = true
          if (sources.every((one) => one.status.ended)) onNews({ ended: true })
      }
    }

    const child = runSource(
      startWorker,
      () => ({
        settings: status.settings,
        password: options.passwords[at],
        workspaceFolder,
        asset: asset.name,
        sessionName: options.sessionName,
        window: outrunsTime ? SHORT_WINDOW : WINDOW,
      }),
      hear,
    )
    return { ...child, status }
  }

  const sources = setUp.sources.map(connect)

  return {
    sources,
    ingest,
    gaps,
    intake,
    cutter,
    schedule,
    state,
    /** What has been captured is still stored, and acknowledged to its source. */
    async stop() {
      stopping.abort()
      await intake.drained()
      await setImmediate()
      await Promise.all(sources.map((source) => source.stop()))
      await intake.drained()
      await gaps.close()
      clearInterval(heartbeat)
      await markAlive()
      await ingest.stop()
    },
  }
}

const crash = (how: string) => ({
  cause: 'crashed' as const,
  reason: `The process that reads this device stopped unexpectedly (${how}).`,
  remedy: 'Millwright starts it again by itself. If this recurs, reinstall the device’s driver.',
})
