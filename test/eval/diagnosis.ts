import { ensureAsset, updateAsset } from '../../src-main/history/assets.ts'
import { storeMeasurement } from '../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { FAULTS } from '../../src-main/vocabulary.ts'
import { diagnoseMeasurement } from '../../src-main/workflows/diagnosis/measurement.ts'
import { ensureSimulatedAsset } from '../../src-main/workflows/set-up/simulated-asset.ts'
import { rigCase } from '../support/fault-cases.ts'
import { manifestOf } from '../support/labelled-records.ts'
import { publicData } from '../support/public-data.ts'
import { openService } from '../support/service.ts'
import { ORDERS_6205, textbookCase } from '../support/textbook-signals.ts'

const BEARING_FAULTS = FAULTS.slice(0, 4)
const CASES = 30
/** Apart from the seeds that the tests use. */
const FIRST_SEED = 1001

/** Diagnosis without training, on public recordings and on two kinds of simulated ones. */
export async function evalDiagnosis(record) {
  const service = openService()
  const real = await diagnoseRecordings(service.api)
  await service.close()

  const faulty = real.filter(({ truth }) => truth !== 'normal')
  const healthy = real.filter(({ truth }) => truth === 'normal')
  const isRight = ({ truth, named }) => named[0] === truth
  const percent = (items, test) => (100 * items.filter(test).length) / items.length
  const row = (name, value, target) => record(`diagnosis, ${name}`, value, target)
  row(
    'diagnosable CWRU records named rightly, of 24',
    faulty.filter((one) => one.diagnosable && isRight(one)).length,
    22,
  )
  row(`${faulty.length} faulty records: right name first (%)`, percent(faulty, isRight), 65)
  row(
    `${faulty.length} faulty records: no wrong name first (%)`,
    percent(faulty, (one) => one.named.length === 0 || isRight(one)),
    90,
  )
  row(
    `${healthy.length} healthy records: no finding (%)`,
    percent(healthy, ({ named }) => named.length === 0),
    100,
  )

  const workspace = openWorkspace(service.workspaceFolder)
  for (const [source, name] of Object.entries(simulatedSources(workspace))) {
    const seeds = Array.from({ length: CASES }, (_, at) => FIRST_SEED + at)
    for (const fault of FAULTS) {
      const share = percent(seeds, (seed) => name(fault, seed)[0] === fault)
      row(`${source}: ${fault} first (%)`, share, BEARING_FAULTS.includes(fault) ? undefined : 90)
    }
    row(
      `${source}: healthy, no finding (%)`,
      percent(seeds, (seed) => name(null, seed).length === 0),
      100,
    )
  }
  workspace.close()
}

/** Each file on its own, as `analyze` reads it. */
export async function diagnoseRecordings(api) {
  const cwru = manifestOf('cwru').map((row) => ({
    ...row,
    path: publicData('cwru', row.file),
    truth: row.fault,
    faultOrders: ORDERS_6205,
    channel: { source: '*_DE_time', unit: 'g' },
  }))
  const others = manifestOf('other-rigs').map((row) => ({
    ...row,
    path: publicData('other-rigs', row.file),
    truth: row.condition,
    faultOrders: {
      bpfo: row.bpfo_order,
      bpfi: row.bpfi_order,
      bsf: row.bsf_order,
      ftf: row.ftf_order,
    },
    channel: row.file.startsWith('mfpt')
      ? { source: '*gs', unit: 'g' }
      : { source: '1', unit: 'unknown' },
  }))
  const results = []
  for (const { path, rate, rpm, faultOrders, channel, truth, diagnosable } of [
    ...cwru,
    ...others,
  ]) {
    const { channels } = await api.diagnosis.file({
      path,
      reading: { rateHz: rate, channels: [{ ...channel, name: 'drive', kind: 'vibration' }] },
      settings: { rpm, faultOrders },
    })
    const named = channels[0].findings.map(({ fault }) => fault)
    results.push({ truth, named, diagnosable: diagnosable === 'yes' })
  }
  return results
}

/** For each source, stores a case and gives the faults that are named. */
function simulatedSources(workspace) {
  const gearbox = ensureSimulatedAsset(workspace, 'gearbox')
  const plain = ensureAsset(workspace, 'no gears or class', true)
  updateAsset(workspace, plain.id, { faultOrders: ORDERS_6205 })

  function named(asset, rpm, waveform) {
    const unstated = { time: null, spaced: false, file: null, load: null, group: null, frames: [] }
    const { id } = storeMeasurement(workspace, asset.id, {
      ...unstated,
      rpm,
      waveforms: [waveform],
    })
    return diagnoseMeasurement(workspace, id).sensors[0].findings.map(({ fault }) => fault)
  }
  const onRig = (asset) => (fault, seed) => {
    const { rpm, waveforms } = rigCase(fault, seed)
    return named(asset, rpm, waveforms[0])
  }
  return {
    'simulated gearbox': onRig(gearbox),
    'simulated gearbox, gears and class unstated': onRig(plain),
    'simulated textbook signals': (fault, seed) => {
      const { rpm, waveform } = textbookCase(fault, seed)
      return named(plain, rpm, waveform)
    },
  }
}
