import { createRandom } from '../../src-main/signal/random.ts'
import { JOBS } from '../fault-injection/jobs.ts'
import { prepareTrials } from '../fault-injection/trials.ts'

/** For each of the five jobs. A folder is read-only from the start. */
const TRIALS = { kill: 40, full: 10, 'read-only': 1 }

/** Interrupts each job at random writes. It throws at the first loss. */
export async function benchMishaps() {
  const [trial, random] = [await prepareTrials(), createRandom(1)]
  const rows = []
  for (const job of Object.keys(JOBS)) {
    for (const [mishap, trials] of Object.entries(TRIALS)) {
      let interrupted = 0
      for (let done = 0; done < trials; done++) {
        const share = mishap === 'read-only' ? 0 : random.uniform()
        if ((await trial(job, mishap, share)).interrupted) interrupted++
      }
      rows.push({ job, mishap, trials, interrupted })
    }
  }
  return rows
}
