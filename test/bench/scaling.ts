import { fourStages, storeHistory } from '../support/histories.ts'
import { scratchFolder } from '../support/scratch.ts'
import { timeCommand } from './commands.ts'

const USUAL = 8382

const JOBS = {
  label: 'label --asset machine',
  'train, spectral': 'train --asset machine --target level --method spectral',
  assess: 'assess --asset machine',
  report: 'report --asset machine --out report.pdf',
  backup: 'backup --out plant.mwbackup',
  'train, by default': 'train --asset machine --target level --fresh',
}

/** A life of two sensors' records, 512 samples long to spare the disk. */
export function storeShortLife(folder, count) {
  const stages = fourStages()
  const specs = Array.from(
    { length: count },
    (_, at) => stages[Math.floor((at * stages.length) / count)],
  )
  storeHistory(folder, specs, { rpm: 1480 })
  return folder
}

/** Whole commands on the usual number of measurements, and on ten times as many. */
export function benchScaling() {
  const folders = [USUAL, 10 * USUAL].map((count) => storeShortLife(scratchFolder(), count))
  return Object.entries(JOBS).map(([job, line]) => {
    const [usual, tenfold] = folders.map((folder) => timeCommand(folder, line))
    return {
      job,
      seconds: usual.seconds,
      'tenfold seconds': tenfold.seconds,
      ratio: Number((tenfold.seconds / usual.seconds).toFixed(1)),
      peakMb: usual.peakMb,
      'tenfold peakMb': tenfold.peakMb,
    }
  })
}
