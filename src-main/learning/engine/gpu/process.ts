import { spawn } from 'node:child_process'
import { createRequire } from 'node:module'
import type * as Runtime from 'onnxruntime-node'
import { sessionOptions, type Arrays } from '../session.ts'
import type { Shape } from '../shape.ts'

/** Runs one graph on each part of a batch. `ms` leaves out the time in transit. */
export interface Device {
  run(parts: Arrays[]): Promise<{ results: Arrays[]; ms: number }>
  dispose(): void
}

interface Setup {
  runtimePath: string
  onnx: Uint8Array
  shapes: Record<string, Shape>
  options: Runtime.InferenceSession.SessionOptions
}

/** In the order in which they are tried. */
export function gpuProviders(): string[] {
  if (process.env.MILLWRIGHT_GPU === 'off') return []
  return process.platform === 'win32' ? ['dml', 'webgpu'] : ['webgpu']
}

/** A session in a process of its own, so that a driver that crashes or hangs takes nothing with it. */
export function openDevice(provider: string, onnx: Uint8Array, shapes: Setup['shapes']): Device {
  const child = spawn(process.execPath, ['--eval', `(${serve})()`], {
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    serialization: 'advanced',
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    windowsHide: true,
  })
  let pending: PromiseWithResolvers<never> | undefined
  const fail = () => pending?.reject(new Error(`The ${provider} process has ended.`))
  child.on('error', fail).on('exit', fail)
  child.on('message', (reply) => pending?.resolve(reply as never))
  child.send({
    runtimePath: createRequire(import.meta.url).resolve('onnxruntime-node'),
    ...{ onnx, shapes },
    options: { ...sessionOptions(1), executionProviders: [provider] },
  } satisfies Setup)
  return {
    run(parts) {
      pending = Promise.withResolvers()
      // Sending to a process that has ended is an error too.
      child.send(parts)
      return pending.promise
    },
    dispose: () => void child.kill('SIGKILL'),
  }
}

/** The process's program. Sent as text, it needs no file in a bundle. Any error ends it. */
function serve(): void {
  process.once('disconnect', () => process.kill(process.pid, 'SIGKILL'))
  process.once('message', ({ runtimePath, onnx, shapes, options }: Setup) => {
    const load = process.getBuiltinModule('node:module').createRequire(runtimePath)
    const { InferenceSession, Tensor } = load(runtimePath) as typeof Runtime
    const opening = InferenceSession.create(onnx, options)
    process.on('message', async (parts: Arrays[]) => {
      const [session, start, results] = [await opening, performance.now(), [] as unknown[]]
      for (const part of parts) {
        const feeds = session.inputNames.map((name) => [name, new Tensor(part[name], shapes[name])])
        const outputs = Object.entries(await session.run(Object.fromEntries(feeds)))
        results.push(Object.fromEntries(outputs.map(([name, { data }]) => [name, data])))
      }
      process.send!({ results, ms: performance.now() - start })
    })
  })
}
