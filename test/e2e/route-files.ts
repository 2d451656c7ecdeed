import { simulateVisit } from '../../src-main/acquisition/plant/route.ts'
import { scratchFolder } from '../support/scratch.ts'
import { csvText, wavBytes, writeFile } from '../support/write-files.ts'

/**
 * A simulated machine's monthly visits, one file a point, and the path of their manifest. From the
 * visit `dead.from` on, `dead.sensor` gives nothing.
 */
export function writeRoute(machine, visits, { dead = null, folder = scratchFolder() } = {}) {
  const rows = Array.from({ length: visits }, (_, visit) =>
    simulateVisit(machine, visit).map(({ time, rpm, load, waveforms }, point) => {
      const [{ sensor, rateHz, samples }] = waveforms
      const file = `${visit}-${point}.wav`
      if (sensor === dead?.sensor && visit >= dead.from) samples.fill(0)
      writeFile(file, wavBytes([samples], { rateHz, float: true, bits: 32 }), folder)
      return { file, time: new Date(time).toISOString(), sensor, unit: 'g', rpm, load }
    }),
  ).flat()
  const columns = Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])])
  return writeFile('manifest.csv', csvText(Object.fromEntries(columns)), folder)
}
