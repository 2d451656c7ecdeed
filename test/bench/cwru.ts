import { execFileSync } from 'node:child_process'
import { CWRU_CHANNELS, cwruRecords, overlappingSplit, WINDOW } from '../support/cwru.ts'
import { asFiles } from '../support/labelled-records.ts'
import { noPublicData } from '../support/public-data.ts'
import { scratchFolder } from '../support/scratch.ts'
import { writeFile } from '../support/write-files.ts'
import { timeCommand } from './commands.ts'

/** The first fit compiles it, and is not counted. */
const MINIROCKET = `
import sys, time, numpy as np
from sklearn.linear_model import RidgeClassifierCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sktime.transformations.panel.rocket import MiniRocketMultivariate

windows = np.fromfile(sys.argv[1], "f4").reshape(-1, 2, ${WINDOW})
labels = np.array(open(sys.argv[2]).read().split())
for count in (200, len(labels)):
    start = time.perf_counter()
    rocket = MiniRocketMultivariate(n_jobs=2, random_state=0)
    model = make_pipeline(rocket, StandardScaler(), RidgeClassifierCV(np.logspace(-3, 3, 10)))
    model.fit(windows[:count], labels[:count])
print(time.perf_counter() - start)`

/** The whole `train` command on the 2,800 overlapping windows, with no feature cached. */
export async function benchCwru() {
  if (noPublicData) return []
  const { training } = overlappingSplit(await cwruRecords())
  const folder = scratchFolder()
  const { manifest, reading } = asFiles(training, CWRU_CHANNELS)
  const channels = reading.channels.map(
    ({ source, name }) => `--channel ${source}=${name}:vibration:g`,
  )
  timeCommand(
    folder,
    `import --asset CWRU --bearing 6205 ${channels.join(' ')} --manifest`,
    manifest,
  )
  const ours = timeCommand(folder, 'train --asset CWRU --target condition')
  const job = `train on ${training.length} CWRU windows, beside MiniRocket`
  return [{ job, ...ours, peerSeconds: timePeer(process.env.MILLWRIGHT_PYTHON, training) }]
}

function timePeer(python, windows) {
  if (!python) return null
  const channels = windows.flatMap(({ samples }) =>
    samples.map((one) => Buffer.from(one.slice().buffer)),
  )
  const paths = [
    writeFile('windows', Buffer.concat(channels)),
    writeFile('labels', windows.map(({ condition }) => condition).join('\n')),
  ]
  return Number(
    Number(execFileSync(python, ['-W', 'ignore', '-c', MINIROCKET, ...paths])).toFixed(2),
  )
}
