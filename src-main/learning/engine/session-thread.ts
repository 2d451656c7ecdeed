import { once } from 'node:events'
import { createRequire } from 'node:module'
import { Worker } from 'node:worker_threads'
import type * as Runtime from 'onnxruntime-node'
import { sessionOptions, shapeFor, type Arrays, type Program } from './session.ts'
import type { Shape } from './shape.ts'

interface Setup {
  runtimePath: string
  bytes: Uint8Array
  options: Runtime.InferenceSession.SessionOptions
  /** One shared number: the jobs that the thread has yet to finish. */
  jobs: Int32Array
}

/** The inputs lie end to end in `values`, which both threads share. */
interface Layout {
  values: Float32Array<SharedArrayBuffer>
  inputs: { name: string; shape: number[]; start: number; end: number }[]
}

/** Describing hundreds of inputs takes far longer than copying them, so it is done on change only. */
interface Request {
  layout?: Layout
}

/** Far longer than a step. */
const EXIT_WAIT_MS = 5000

/**
 * A session on a thread of its own, because ONNX Runtime blocks the thread that calls it.
 * It takes one run at a time. A free axis has length −1 in `shapes`.
 */
export function openSessionThread(
  bytes: Uint8Array,
  shapes: Record<string, Shape>,
  threads: number,
): Program {
  // Opening the session is the first job.
  const jobs = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)).fill(1)
  const workerData: Setup = {
    runtimePath: createRequire(import.meta.url).resolve('onnxruntime-node'),
    bytes,
    options: sessionOptions(threads),
    jobs,
  }
  const worker = new Worker(`(${serve})()`, { eval: true, workerData, execArgv: [] })
  // A failure between runs is reported by the next run.
  let failure: unknown
  worker.on('error', (error) => (failure = error))
  worker.unref()
  finishBeforeExit(worker, jobs)

  let layout: Layout | undefined

  function send(request: Request | null): void {
    Atomics.add(jobs, 0, 1)
    worker.postMessage(request)
  }

  return {
    async run(inputs) {
      if (failure) throw failure
      const isSame = layout?.inputs.every(
        ({ name, start, end }) => inputs[name].length === end - start,
      )
      if (!layout || !isSame) layout = layOut(inputs, shapes)
      for (const { name, start } of layout.inputs) layout.values.set(inputs[name], start)
      send(isSame ? {} : { layout })
      worker.ref()
      try {
        const [outputs] = await once(worker, 'message')
        return outputs as Arrays
      } finally {
        worker.unref()
      }
    },
    dispose: () => send(null),
  }
}

/** A process that exits while one of its threads is inside ONNX Runtime aborts. */
function finishBeforeExit(worker: Worker, jobs: Int32Array): void {
  function wait(): void {
    for (let left; (left = Atomics.load(jobs, 0)) > 0;) {
      if (Atomics.wait(jobs, 0, left, EXIT_WAIT_MS) === 'timed-out') return
    }
  }
  process.on('exit', wait)
  worker.once('exit', () => process.off('exit', wait))
}

function layOut(arrays: Arrays, shapes: Record<string, Shape>): Layout {
  let end = 0
  const inputs = Object.entries(shapes).map(([name, shape]) => {
    const start = end
    end += arrays[name].length
    return { name, shape: shapeFor(arrays[name], shape), start, end }
  })
  const memory = new SharedArrayBuffer(end * Float32Array.BYTES_PER_ELEMENT)
  return { values: new Float32Array(memory), inputs }
}

/** The thread's program. Sent as text, it needs no file in a bundle, and can use no imports. */
function serve(): void {
  const { parentPort, workerData } = process.getBuiltinModule('node:worker_threads')
  const { runtimePath, bytes, options, jobs } = workerData as Setup
  const load = process.getBuiltinModule('node:module').createRequire(runtimePath)
  const { InferenceSession, Tensor } = load(runtimePath) as typeof Runtime
  const opening = InferenceSession.create(bytes, options).finally(finishJob)
  let readFeeds: () => Record<string, Runtime.Tensor>
  const port = parentPort!
  port.on('message', (request: Request | null) =>
    (request ? run(request) : close()).finally(finishJob),
  )

  function finishJob(): void {
    Atomics.sub(jobs, 0, 1)
    Atomics.notify(jobs, 0)
  }

  async function close(): Promise<void> {
    await (await opening).release()
    port.close()
  }

  /** The tensors view a copy, since ONNX Runtime does not promise to read shared memory. */
  function readerOf({ values, inputs }: Layout): typeof readFeeds {
    const copy = new Float32Array(values.length)
    const feeds = Object.fromEntries(
      inputs.map(({ name, shape, start, end }) => [
        name,
        new Tensor(copy.subarray(start, end), shape),
      ]),
    )
    return () => {
      copy.set(values)
      return feeds
    }
  }

  async function run({ layout }: Request): Promise<void> {
    if (layout) readFeeds = readerOf(layout)
    const results = Object.entries(await (await opening).run(readFeeds()))
    const outputs = results.map(
      ([name, { data }]) => [name, data as Float32Array<ArrayBuffer>] as const,
    )
    port.postMessage(
      Object.fromEntries(outputs),
      outputs.map(([, data]) => data.buffer),
    )
  }
}
