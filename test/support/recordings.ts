import { createRandom } from '../../src-main/signal/random.ts'
import { signal } from './histories.ts'
import { csvText, writeFile } from './write-files.ts'

const random = createRandom(77)

/** A table with a column for each entry of `rms`, which is by sensor. It does not give its rate. */
export function writeRecording(folder, name, rms, { unit = 'g', ...shape } = {}) {
  const columns = Object.entries(rms).map(([sensor, value]) => [
    `${sensor} (${unit})`,
    signal(random, value, shape),
  ])
  return writeFile(name, csvText(Object.fromEntries(columns)), folder)
}
