import '../no-telemetry.ts'
import { extname, join } from 'node:path'
import { runCommandLine } from './program.ts'

// Built, this file and the worker lie in out/main, beside out/renderer.
await runCommandLine(process.argv, {
  worker: join(import.meta.dirname, `worker${extname(import.meta.filename)}`),
  rendererFolder: join(import.meta.dirname, '../../out/renderer'),
})
