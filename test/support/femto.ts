import { readFileSync } from 'node:fs'
import Papa from 'papaparse'
import { storeHistory } from './histories.ts'
import { publicData } from './public-data.ts'

const channel = (source, name) => ({ source, name, kind: 'vibration', unit: 'g' })

const FEMTO_READING = {
  rateHz: 25_600,
  channels: [channel('5', 'horizontal'), channel('6', 'vertical')],
}

export const importBearing = (api, bearing) =>
  api.imports.run({
    asset: bearing,
    paths: [publicData('femto', bearing)],
    reading: FEMTO_READING,
    intervalSeconds: 10,
  })

/** For each life of `rms.csv`: its name, and each measurement's RMS by sensor. */
export function rmsLives() {
  const text = readFileSync(publicData('femto', 'rms.csv'), 'utf8')
  const { data } = Papa.parse(text, { header: true, dynamicTyping: true, skipEmptyLines: true })
  return [...Map.groupBy(data, ({ bearing }) => bearing)].map(([name, rows]) => [
    name,
    rows.map((row) => ({ horizontal: row.rms_horizontal_g, vertical: row.rms_vertical_g })),
  ])
}

/**
 * Labels each life of `rms.csv` by default, and says how it went. The file has no waveforms, so each
 * row becomes noise of its RMS.
 */
export async function labelLives({ api, workspaceFolder }) {
  const lives = []
  for (const [name, rmsByTime] of rmsLives()) {
    const specs = rmsByTime.map((rms) => ({ rms }))
    const { assetId } = storeHistory(workspaceFolder, specs, { name: `${name} RMS` })
    const levels = (await api.labels.cluster({ assetId })).points.map(({ level }) => level)
    const firstTenth = levels.slice(0, Math.floor(levels.length / 10))
    lives.push({
      name,
      normalAtFirst: firstTenth.filter((level) => level === 0).length / firstTenth.length,
      worstAtLast: Math.max(...levels.slice(-3)),
      lifeLeft: 1 - (levels.lastIndexOf(0) + 1) / levels.length,
    })
  }
  return lives
}
