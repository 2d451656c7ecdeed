import { once } from 'node:events'
import { createRequire } from 'node:module'
import { Worker } from 'node:worker_threads'
import type * as Runtime from 'onnxruntime-node'
import { joined } from './arrays.ts'
import { sessionOptions, shapeFor, type Arrays, type Program } from './session.ts'
import type { Shape } from './shape.ts'

interface Setup {
  runtimePath: string
  bytes: Uint8Array
  options: Runtime.InferenceSession.SessionOptions
  /** One shared number: the jobs that the thread has yet to finish. */
  jobs: Int32Array
}

/** The inputs lie end to end in `values`, since one array is far cheaper to send than hundreds. */
interface Request {
  values: Float32Array<ArrayBuffer>
  shapes: [name: string, shape: number[]][]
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

  function send(request: Request | null): void {
    Atomics.add(jobs, 0, 1)
    worker.postMessage(request, request ? [request.values.buffer] : [])
  }

  return {
    async run(inputs) {
      if (failure) throw failure
      send(pack(inputs, shapes))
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

function pack(inputs: Arrays, shapes: Record<string, Shape>): Request {
  const names = Object.keys(shapes)
  const values = joined(names.map((name) => inputs[name]))
  return { values, shapes: names.map((name) => [name, shapeFor(inputs[name], shapes[name])]) }
}

/** The thread's program. Sent as text, it needs no file in a bundle, and can use no imports. */
function serve(): void {
  const { parentPort, workerData } = process.getBuiltinModule('node:worker_threads')
  const { runtimePath, bytes, options, jobs } = workerData as Setup
  const load = process.getBuiltinModule('node:module').createRequire(runtimePath)
  const { InferenceSession, Tensor } = load(runtimePath) as typeof Runtime
  const opening = InferenceSession.create(bytes, options).finally(finishJob)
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

  async function run({ values, shapes }: Request): Promise<void> {
    let offset = 0
    const feeds = shapes.map(([name, shape]) => {
      const size = shape.reduce((product, length) => product * length, 1)
      return [name, new Tensor(values.subarray(offset, (offset += size)), shape)]
    })
    const results = Object.entries(await (await opening).run(Object.fromEntries(feeds)))
    const outputs = results.map(
      ([name, { data }]) => [name, data as Float32Array<ArrayBuffer>] as const,
    )
    port.postMessage(
      Object.fromEntries(outputs),
      outputs.map(([, data]) => data.buffer),
    )
  }
}
