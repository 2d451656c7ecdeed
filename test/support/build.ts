import { execSync } from 'node:child_process'

/** The doors are tested as they ship, so the bundles must be those of today's source. */
export default function buildOnce() {
  // The test runner sets NODE_ENV to "test", which would make a development build.
  execSync('npm run --silent build', {
    stdio: 'inherit',
    env: { ...process.env, NODE_ENV: 'production' },
  })
}
