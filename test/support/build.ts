import { execSync } from 'node:child_process'
import module from 'node:module'
import { join } from 'node:path'

/** The doors are tested as they ship, so the bundles must be those of today's source. */
export default function buildOnce() {
  // CI builds once for all its stages.
  if (!process.env.MILLWRIGHT_BUILT) {
    // The test runner sets NODE_ENV to "test", which would make a development build.
    execSync('npm run --silent build', {
      stdio: 'inherit',
      env: { ...process.env, NODE_ENV: 'production' },
    })
  }
  // The tests start hundreds of workers, and each takes a second longer from the sources.
  process.env.MILLWRIGHT_TEST_WORKER = join(import.meta.dirname, '../../out/main/worker.js')
  process.env.NODE_COMPILE_CACHE ??= module.enableCompileCache().directory ?? ''
}
