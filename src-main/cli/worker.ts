import '../no-telemetry.ts'
import { serveParent } from '../workflows/jobs/serve.ts'

// A job whose parent has gone must not carry on changing the workspace.
const stop = () => process.kill(process.pid, 'SIGKILL')
process.once('disconnect', stop)
// Ctrl+C reaches the parent too, which records the cancellation and then ends this process.
process.on('SIGINT', () => {})

process.on(
  'message',
  serveParent((message) => process.send!(message, (error) => error && stop())),
)
