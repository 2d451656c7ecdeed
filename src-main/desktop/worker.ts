import type {} from 'electron'
import type { JobRequest } from '../workflows/jobs/job.ts'
import { serveJob } from '../workflows/jobs/serve-job.ts'

const { parentPort } = process

parentPort.on('message', ({ data }) =>
  serveJob(data as JobRequest, (message) => parentPort.postMessage(message)),
)
