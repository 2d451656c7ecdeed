import '../no-telemetry.ts'
import type {} from 'electron'
import { serveParent } from '../workflows/jobs/serve.ts'

const { parentPort } = process

// Unlike Node, a utility process only warns of these, and the job would never end.
process.on('unhandledRejection', (error) => {
  console.error(error)
  process.exit(1)
})

const receive = serveParent((message) => parentPort.postMessage(message))
parentPort.on('message', ({ data }) => receive(data))
