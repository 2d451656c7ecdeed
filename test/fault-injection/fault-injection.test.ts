import { beforeAll, describe, expect, test } from 'vitest'
import { createRandom } from '../../src-main/signal/random.ts'
import { JOBS } from './jobs.ts'
import { prepareTrials } from './trials.ts'

const random = createRandom(8)
let trial

// `npm run bench mishaps` does the same at many more points.
describe.runIf(process.platform === 'linux').each(Object.keys(JOBS))('%s loses nothing', (job) => {
  beforeAll(async () => void (trial ??= await prepareTrials()))

  test('when it is killed', async () => {
    expect(await trial(job, 'kill', 0.8 * random.uniform())).toMatchObject({ killed: true })
  })

  test('when the disk fills up', async () => {
    expect(await trial(job, 'full', 0.3 * random.uniform())).toMatchObject({ interrupted: true })
  })

  test('in a read-only folder', async () => {
    expect(await trial(job, 'read-only', 0)).toMatchObject({ interrupted: true })
  })
})
