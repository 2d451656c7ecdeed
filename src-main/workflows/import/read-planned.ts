import { checkLimit } from '../../formats/limits.ts'
import { openSource } from '../../formats/open-source.ts'
import { cutIntoPieces, dequeued, type QueuedWaveform } from '../../formats/pieces.ts'
import { spoolWaveforms, type FileContent } from '../../formats/reading.ts'
import { createSpool, type Spool } from '../../formats/spool.ts'
import type { ReadFrame } from '../../formats/thermal/read-frames.ts'
import { naming, UserError } from '../../user-error.ts'
import type { Capture, Reading, Waveform } from '../../vocabulary.ts'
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

/** The files of one planned measurement, with every waveform read and checked. */
interface Contents extends Omit<Capture, 'waveforms' | 'frames'> {
  waveforms: QueuedWaveform[]
  sequences: Sequence[]
  timeDoubt?: string
}

export const readingOf = (reading: Reading, { kinds, rateHz }: Planned[number]): Reading => ({
  ...reading,
  kinds,
  rateHz: rateHz ?? reading.rateHz,
})

/**
 * Reads each planned measurement of `sources` in turn, into a spool that the caller closes.
 * `ready` is what its only file holds, where that has been read already.
 */
export function contentsReader({ reading, manifest }: Sources) {
  const checkWidth = createWidthCheck(manifest)
  return async (
    planned: Planned,
    spool: Spool,
    onShare: (share: number) => void,
    ready?: FileContent | null,
  ): Promise<Contents> => {
    if (ready) {
      checkWidth(planned[0].file, ready.unnamedColumns)
      const waveforms = ready.waveforms.map((waveform) => queued(waveform, spool))
      return contentsOf(planned, [{ ...ready, waveforms }], [])
    }
    const named = <Result>(file: string, work: () => Result) =>
      planned.length > 1 ? naming(file, work) : work()
    const sources = []
    for (const row of planned) {
      const { file, path } = row
      const own = readingOf(reading, row)
      sources.push({ file, path, own, opened: await named(file, () => openSource(path, own)) })
    }
    const shared = sources.filter(({ opened }) => 'recording' in opened).length > 1
    const recordings: FileContent<QueuedWaveform>[] = []
    const sequences: Sequence[] = []
    for (const { file, path, own, opened } of sources) {
      if ('frames' in opened) {
        const first = named(file, () => firstFrame(opened.frames))
        sequences.push({ file, first, rest: opened.frames })
        continue
      }
      const how = { opened: opened.recording, spool, shared, onShare }
      const content = await named(file, () => spoolWaveforms(path, own, how))
      checkWidth(file, content.unnamedColumns)
      recordings.push(content)
    }
    return contentsOf(planned, recordings, sequences)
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
  sequences: Sequence[],
): Contents {
  const times = [...recordings, ...sequences.map(({ first }) => first)].map(({ time }) => time)
  return {
    time: agreed(planned, 'time') ?? times.find((time) => time !== null) ?? null,
    rpm: agreed(planned, 'rpm') ?? recordings.find(({ rpm }) => rpm !== null)?.rpm ?? null,
    load: agreed(planned, 'load'),
    waveforms: recordings.flatMap(({ waveforms }) => waveforms),
    sequences,
    timeDoubt: recordings[0]?.timeDoubt,
  }
}

/** Reads each planned measurement whole, for work that neither splits nor stores it. */
export function captureReader(sources: Sources) {
  const readContents = contentsReader(sources)
  return async (planned: Planned): Promise<Capture> => {
    const spool = createSpool()
    try {
      const { waveforms, sequences, time, rpm, load } = await readContents(planned, spool, () => {})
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
        ...{ time, rpm, load },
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
  const { waveforms, sequences, time, rpm, load } = contents
  const facts = { time, rpm, load }
  const cut = waveforms.length > 0 ? cutIntoPieces(waveforms, splitSeconds) : null
  const whole = { ...facts, file: fileNames(planned), offsetMs: null, isLaterFrame: false }
  const later = (ms: number | null) => (facts.time === null || ms === null ? null : facts.time + ms)

  function* parts(): Generator<Part> {
    let frames = sequences.map(({ first }) => first.frame)
    if (!cut) yield { ...whole, waveforms: [], frames }
    for (const { fromSeconds, toSeconds, waveforms } of cut?.pieces ?? []) {
      const offsetMs = Math.round(1000 * fromSeconds)
      const file = `${whole.file} (${offsetMs / 1000}–${Math.round(1000 * toSeconds) / 1000} s)`
      yield {
        ...whole,
        waveforms,
        frames,
        ...(cut!.count > 1 && { file, offsetMs, time: later(offsetMs) }),
      }
      frames = []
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

/** A folder may hold other logs too, in which the same column number means something else. */
function createWidthCheck(manifest: string | undefined) {
  let first: { file: string; columns: number } | undefined
  return (file: string, columns: number | null) => {
    if (manifest || !columns) return
    first ??= { file, columns }
    if (columns === first.columns) return
    throw new UserError(
      `It has no header and ${columns} columns, where ${first.file} has ${first.columns}, so it may hold something else.`,
      'If it is a recording of the same kind, import it on its own.',
    )
  }
}
