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
}

/** The inputs lie end to end in `values`, since one array is far cheaper to send than hundreds. */
interface Request {
  values: Float32Array<ArrayBuffer>
  shapes: [name: string, shape: number[]][]
}

/**
 * A session on a thread of its own, because ONNX Runtime blocks the thread that calls it.
 * It takes one run at a time. A free axis has length −1 in `shapes`.
 */
export function openSessionThread(
  bytes: Uint8Array,
  shapes: Record<string, Shape>,
  threads: number,
): Program {
  const workerData: Setup = {
    runtimePath: createRequire(import.meta.url).resolve('onnxruntime-node'),
    bytes,
    options: sessionOptions(threads),
  }
  const worker = new Worker(`(${serve})()`, { eval: true, workerData, execArgv: [] })
  // A failure between runs is reported by the next run.
  let failure: unknown
  worker.on('error', (error) => (failure = error))
  worker.unref()

  return {
    async run(inputs) {
      if (failure) throw failure
      const request = pack(inputs, shapes)
      worker.ref()
      worker.postMessage(request, [request.values.buffer])
      try {
        const [outputs] = await once(worker, 'message')
        return outputs as Arrays
      } finally {
        worker.unref()
      }
    },
    dispose: () => worker.postMessage(null),
  }
}

function pack(inputs: Arrays, shapes: Record<string, Shape>): Request {
  const names = Object.keys(shapes)
  const values = new Float32Array(names.reduce((total, name) => total + inputs[name].length, 0))
  let offset = 0
  for (const name of names) {
    values.set(inputs[name], offset)
    offset += inputs[name].length
  }
  return { values, shapes: names.map((name) => [name, shapeFor(inputs[name], shapes[name])]) }
}

/** The thread's program. It is sent as text, which needs no file in a bundle but allows no imports. */
function serve(): void {
  const { parentPort, workerData } = process.getBuiltinModule('node:worker_threads')
  const { runtimePath, bytes, options } = workerData as Setup
  const load = process.getBuiltinModule('node:module').createRequire(runtimePath)
  const { InferenceSession, Tensor } = load(runtimePath) as typeof Runtime
  const opening = InferenceSession.create(bytes, options)
  const port = parentPort!

  port.on('message', async (request: Request | null) => {
    const session = await opening
    if (!request) return session.release().then(() => port.close())
    let offset = 0
    const feeds = request.shapes.map(([name, shape]) => {
      const size = shape.reduce((product, length) => product * length, 1)
      return [name, new Tensor(request.values.subarray(offset, (offset += size)), shape)]
    })
    const results = Object.entries(await session.run(Object.fromEntries(feeds)))
    const outputs = results.map(
      ([name, { data }]) => [name, data as Float32Array<ArrayBuffer>] as const,
    )
    port.postMessage(
      Object.fromEntries(outputs),
      outputs.map(([, data]) => data.buffer),
    )
  })
}
