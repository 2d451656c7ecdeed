import { statSync } from 'node:fs'
import { parentPort, Worker, workerData } from 'node:worker_threads'
import { openSource } from '../../formats/open-source.ts'
import { dequeued } from '../../formats/pieces.ts'
import { spoolWaveforms, type FileContent, type FileReading } from '../../formats/reading.ts'
import { createSpool } from '../../formats/spool.ts'
import { createChannel, type ChannelMessage } from '../jobs/channel.ts'

/** A file that is a measurement by itself. */
export interface Lone {
  path: string
  reading: FileReading
}

/** A compressed file may hold any number, and would not keep to the memory that its size promises. */
const MOST_SAMPLES_A_BYTE = 2

const ROLE = 'read ahead'

/** A thread that reads small recordings whole. If it dies, each call is rejected. */
export function startReader() {
  // This module itself, whether it runs as a source or as part of a bundle.
  const worker = new Worker(new URL(import.meta.url), {
    workerData: ROLE,
    execArgv: [],
    // Each file's bytes are garbage at once, and are only freed when this much has filled.
    resourceLimits: { maxYoungGenerationSizeMb: 8 },
  })
  const channel = createChannel<typeof handlers>((message) => worker.postMessage(message), {})
  worker.on('message', channel.receive).on('error', channel.close)
  return { call: channel.call, close: () => void worker.terminate() }
}

async function readWhole({ path, reading }: Lone): Promise<FileContent | null> {
  const source = await openSource(path, reading)
  if (!('recording' in source)) return null
  const spool = createSpool()
  try {
    const how = { opened: source.recording, spool, shared: false, onShare() {} }
    const content = await spoolWaveforms(path, reading, how)
    const samples = content.waveforms.reduce((sum, { length }) => sum + length, 0)
    if (samples > MOST_SAMPLES_A_BYTE * statSync(path).size) return null
    return { ...content, waveforms: content.waveforms.map(dequeued) }
  } finally {
    spool.close()
  }
}

let turn: Promise<unknown> = Promise.resolve()

const handlers = {
  /** Lots take turns, so that the earliest is ready first. */
  read(files: Lone[]) {
    const lot = turn.then(async () => {
      const contents = []
      for (const file of files) contents.push(await readWhole(file).catch(() => null))
      return contents
    })
    return (turn = lot)
  },
}

if (workerData === ROLE) {
  const send = (message: ChannelMessage) => parentPort!.postMessage(message)
  parentPort!.on('message', createChannel(send, handlers).receive)
}
