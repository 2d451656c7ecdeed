import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { median } from '../../src-main/signal/statistics.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { createIngestWorker } from '../../src-main/workflows/monitor/ingest-worker.ts'
import { fourStages, measurement, START, storeHistory } from '../support/histories.ts'
import { openService } from '../support/service.ts'
import { planckFrame, pumpScene } from '../support/thermal.ts'

const PARTS = 10
/** A frame costs more disk than many short records. */
const FRAME_EVERY = 20

/**
 * A month's measurements, 30 s apart, stored, assessed by a model and checked for alarms as the
 * recorder does it. The machine stops every night, and is rough for a while every third day.
 */
export async function benchMonth({ count = 86_400 } = {}) {
  const { api, close, workspaceFolder } = openService()
  const { assetId } = storeHistory(workspaceFolder, fourStages(), { rpm: 1450 })
  await api.labels.cluster({ assetId })
  await api.training.train({ assetId, target: 'level', method: 'spectral' })
  await close()

  setFlagsFromString('--expose-gc')
  const collectGarbage = runInNewContext('gc')
  const ingest = createIngestWorker(openWorkspace(workspaceFolder), assetId)
  const [random, frame] = [createRandom(2), planckFrame(pumpScene())]
  const rows = []
  let [times, alarms] = [[], 0]
  for (let at = 1; at <= count; at++) {
    const rms = at % 2880 > 2400 ? 0.004 : at % 8640 > 1000 && at % 8640 < 1200 ? 1.8 : 0.5
    const time = START + 86_400_000 + 30_000 * at
    const frames =
      at % FRAME_EVERY === 0
        ? [{ ...frame, counts: frame.counts.map((one) => one + 3 * random.uniform()) }]
        : []
    const capture = measurement(random, { rms: { drive: rms, fan: 0.8 * rms }, time, frames })

    const start = performance.now()
    const { id } = ingest.store({ capture, file: null, origin: 'stream' })
    alarms += (await ingest.examine({ id })).alarms.length
    times.push(performance.now() - start)

    if (at % Math.ceil(count / PARTS) !== 0) continue
    collectGarbage()
    const { heapUsed, rss } = process.memoryUsage()
    rows.push({
      measurements: at,
      'median ms': Number(median(times).toFixed(2)),
      'mean ms': Number((times.reduce((sum, one) => sum + one) / times.length).toFixed(2)),
      'heap MB': Number((heapUsed / 1e6).toFixed(1)),
      'resident MB': Math.round(rss / 1e6),
      'alarm changes': alarms,
    })
    times = []
  }
  await ingest.close()
  return rows
}
