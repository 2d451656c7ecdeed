import type {} from 'electron'
import type { JobRequest } from '../workflows/jobs/job.ts'
import { serveJob } from '../workflows/jobs/serve-job.ts'

const { parentPort } = process

// Unlike Node, a utility process only warns of these, and the job would never end.
process.on('unhandledRejection', (error) => {
  console.error(error)
  process.exit(1)
})

parentPort.on('message', ({ data }) =>
  serveJob(data as JobRequest, (message) => parentPort.postMessage(message)),
)
