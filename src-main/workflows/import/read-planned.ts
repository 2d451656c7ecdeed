import { checkLimit } from '../../formats/limits.ts'
import { LEAST_STEP_MS } from '../../formats/log/layout.ts'
import type { BadRow } from '../../formats/log/left-out.ts'
import type { OpenedLog } from '../../formats/log/open-log.ts'
import { readLog, type Log } from '../../formats/log/read-log.ts'
import { openSource } from '../../formats/open-source.ts'
import { cutIntoPieces, dequeued, type QueuedWaveform } from '../../formats/pieces.ts'
import { openNumbers } from '../../formats/read-recording.ts'
import { spoolWaveforms, type FileContent, type FileReading } from '../../formats/reading.ts'
import { readSpectra, type OpenedSpectra } from '../../formats/spectrum.ts'
import { createSpool, type Spool } from '../../formats/spool.ts'
import type { ReadFrame } from '../../formats/thermal/read-frames.ts'
import { naming, onUserError, UserError } from '../../user-error.ts'
import { pieceName } from '../../vocabulary.ts'
import type { Capture, Reading, Spectrum, Waveform } from '../../vocabulary.ts'
import { readLogParts } from './log-parts.ts'
import { createOddFileCheck } from './odd-files.ts'
import { agreed, fileNames, type Planned, type Sources } from './plan.ts'

/** One measurement of those that some files give. */
export interface Part extends Capture {
  file: string
  /** For a piece of a recording: how long after the recording's start it begins. */
  offsetMs: number | null
  /** For a later frame of a sequence. */
  isLaterFrame: boolean
}

/** A file of frames, of which the first has been read. */
interface Sequence {
  file: string
  first: ReadFrame
  rest: Iterator<ReadFrame, void>
}

type ReadSpectra = OpenedSpectra & ReturnType<typeof readSpectra>

/** The files of one planned measurement, with every waveform read and checked. */
interface Contents extends Omit<Capture, 'waveforms' | 'frames'> {
  waveforms: QueuedWaveform[]
  sequences: Sequence[]
  spectra: Spectrum[]
  /** A log holds many measurements, and comes with nothing else. */
  logs: Log[]
  badRows?: BadRow[]
  /** What was assumed or left out. */
  notes: string[]
  whyUndated?: string
}

export function readingOf(reading: Reading, row: Planned[number]): FileReading {
  const { kinds, rateHz, sensor, unit, record } = row
  return {
    ...reading,
    ...row.reading,
    record,
    kinds,
    rateHz: rateHz ?? reading.rateHz,
    isOwnRate: rateHz !== null,
    sensor: sensor ?? undefined,
    unit: unit ?? undefined,
    frames: sensor ? { ...reading.frames, sensor } : reading.frames,
  }
}

/**
 * Makes a rate that was stated for all the files each one's own, unless some of them are waveforms
 * without it. It is then meant for those, and a log whose rows happen to fit it stays a log.
 */
export async function withOwnRates(planned: Planned[], { rateHz, dateOrder }: Reading) {
  if (rateHz === undefined || 1000 / rateHz < LEAST_STEP_MS) return planned
  for (const { path } of planned.flat().filter((row) => row.rateHz === null)) {
    const opened = await onUserError(
      () => openNumbers(path, dateOrder, { rateHz }),
      () => null,
    )
    if (opened && 'recording' in opened) return planned
  }
  return planned.map((rows) => rows.map((row) => ({ ...row, rateHz: row.rateHz ?? rateHz })))
}

/**
 * Reads each planned measurement of `sources` in turn, into a spool that the caller closes.
 * `ready` is what its only file holds, where that has been read already.
 */
export function contentsReader(among: Sources, checkNotOdd = createOddFileCheck(among)) {
  const { reading } = among
  return async (
    planned: Planned,
    spool: Spool,
    onShare: (share: number) => void,
    ready?: FileContent | null,
  ): Promise<Contents> => {
    if (ready) {
      const waveforms = ready.waveforms.map((waveform) => queued(waveform, spool))
      await checkNotOdd(planned[0], { ...ready, waveforms })
      return contentsOf(planned, [{ ...ready, waveforms }], [], [])
    }
    const named = <Result>(file: string, work: () => Result) =>
      planned.length > 1 ? naming(file, work) : work()
    const sources = []
    for (const row of planned) {
      const { file, path } = row
      const own = readingOf(reading, row)
      sources.push({ file, path, own, opened: await named(file, () => openSource(path, own)) })
    }
    const shared = sources.filter(({ opened }) => !('frames' in opened)).length > 1
    const recordings: FileContent<QueuedWaveform>[] = []
    const sequences: Sequence[] = []
    const spectra: ReadSpectra[] = []
    for (const { file, path, own, opened } of sources) {
      if ('frames' in opened) {
        const first = named(file, () => firstFrame(opened.frames))
        sequences.push({ file, first, rest: opened.frames })
        continue
      }
      if ('log' in opened) return logContents(planned, opened.log, own)
      if ('spectra' in opened) {
        const read = named(file, () => readSpectra(opened.spectra, path, own, shared))
        spectra.push({ ...opened.spectra, ...read })
        continue
      }
      const how = { opened: opened.recording, spool, shared, onShare }
      const content = await named(file, () => spoolWaveforms(path, own, how))
      await checkNotOdd({ file, path }, content)
      recordings.push(content)
    }
    return contentsOf(planned, recordings, spectra, sequences)
  }
}

function queued({ samples, ...rest }: Waveform, spool: Spool): QueuedWaveform {
  const queue = spool.newQueue()
  queue.add(samples)
  return { ...rest, length: samples.length, queue }
}

function contentsOf(
  planned: Planned,
  recordings: FileContent<QueuedWaveform>[],
  spectra: ReadSpectra[],
  sequences: Sequence[],
): Contents {
  const files = [...recordings, ...spectra]
  const dated = [...files, ...sequences.map(({ first }) => first)]
  const times = dated.map(({ time }) => time)
  const renames = new Map(planned.flatMap(({ renames = [] }) => renames))
  const renamed = <Own extends { sensor: string }>(one: Own) => ({
    ...one,
    sensor: renames.get(one.sensor) ?? one.sensor,
  })
  return {
    time: agreed(planned, 'time') ?? times.find((time) => time !== null) ?? null,
    rpm: agreed(planned, 'rpm') ?? files.find(({ rpm }) => rpm !== null)?.rpm ?? null,
    load: agreed(planned, 'load'),
    waveforms: recordings.flatMap(({ waveforms }) => waveforms.map(renamed)),
    sequences,
    spectra: spectra.flatMap((file) => file.spectra.map(renamed)),
    logs: [],
    notes: files.flatMap(({ notes = [] }) => notes),
    whyUndated: dated[0]?.whyUndated,
  }
}

/** A manifest's speed and load hold for the rows of a log that gives none. */
function logContents(planned: Planned, opened: OpenedLog, reading: FileReading): Contents {
  if (planned.length > 1) {
    throw new UserError(
      'A log has times of its own, so it cannot form one measurement with other files.',
      'Leave its time in the manifest empty.',
    )
  }
  const [{ path, rpm, load, logParts }] = planned
  const { logs, badRows, notes } = logParts
    ? readLogParts(opened, logParts, path, reading)
    : readLog(opened, path, reading)
  const steady = (value: number | null, { times }: Log) =>
    value === null ? null : times.map(() => value)
  return {
    ...contentsOf(planned, [], [], []),
    logs: logs.map((log) => ({
      ...log,
      rpm: log.rpm ?? steady(rpm, log),
      load: log.load ?? steady(load, log),
    })),
    badRows,
    notes,
  }
}

/** Reads each planned measurement whole, for work that neither splits nor stores it. */
export function captureReader(sources: Sources) {
  const readContents = contentsReader(sources)
  return async (planned: Planned): Promise<Capture> => {
    const spool = createSpool()
    try {
      const contents = await readContents(planned, spool, () => {})
      const { waveforms, sequences, spectra, time, rpm, load } = contents
      if (contents.logs.length > 0) {
        throw new UserError(
          'This is a log of overall values, not one measurement.',
          'Import it, which gives a measurement for each row.',
        )
      }
      if (sequences.some(({ rest }) => !rest.next().done)) {
        throw new UserError(
          'This is a sequence of frames, not one measurement.',
          'Import it, which gives a measurement for each frame.',
        )
      }
      checkLimit(
        waveforms.reduce((sum, { length }) => sum + length, 0),
        'samples',
      )
      return {
        time,
        rpm,
        load,
        ...(spectra.length > 0 && { spectra }),
        waveforms: waveforms.map(dequeued),
        frames: sequences.map(({ first }) => first.frame),
      }
    } finally {
      spool.close()
    }
  }
}

/** A measurement for each piece of the waveforms, then for each later frame of a sequence. */
export function partsOf(planned: Planned, contents: Contents, splitSeconds?: number) {
  const { waveforms, sequences, spectra, time, rpm, load } = contents
  const facts = { time, rpm, load }
  const cut = waveforms.length > 0 ? cutIntoPieces(waveforms, splitSeconds) : null
  const whole = { ...facts, file: fileNames(planned), offsetMs: null, isLaterFrame: false }
  const later = (ms: number | null) => (facts.time === null || ms === null ? null : facts.time + ms)

  function* parts(): Generator<Part> {
    let beside = { frames: sequences.map(({ first }) => first.frame), spectra }
    if (!cut) yield { ...whole, ...beside, waveforms: [] }
    for (const { fromSeconds, toSeconds, waveforms } of cut?.pieces ?? []) {
      const offsetMs = Math.round(1000 * fromSeconds)
      const file = pieceName(whole.file, offsetMs, 1000 * toSeconds)
      yield {
        ...whole,
        ...beside,
        waveforms,
        ...(cut!.count > 1 && { file, offsetMs, time: later(offsetMs) }),
      }
      beside = { frames: [], spectra: [] }
    }
    for (const { file, first, rest } of sequences) {
      for (let number = 2, next = rest.next(); !next.done; number++, next = rest.next()) {
        const { frame, time } = next.value
        const sinceFirst = time === null || first.time === null ? null : time - first.time
        const own = { file: `${file} (frame ${number})`, time: later(sinceFirst) ?? time }
        yield { ...whole, ...own, isLaterFrame: true, waveforms: [], frames: [frame] }
      }
    }
  }
  return { cut, parts: parts() }
}

export function firstFrame(frames: Iterator<ReadFrame, void>): ReadFrame {
  const { value } = frames.next()
  if (!value) throw new UserError('The file holds no frame.', 'Record or export it again.')
  return value
}
