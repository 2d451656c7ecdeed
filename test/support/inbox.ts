import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { createRandom } from '../../src-main/signal/random.ts'
import { scratchFolder } from './scratch.ts'

/** Writes files, given by their paths within it, into a folder. */
export function folderOf(files, folder = join(scratchFolder(), 'October')) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
  return folder
}

/** A velocity at 25 Hz, of this RMS in mm/s, as CSV. Each seed gives other samples. */
export function waveformCsv(seed, { rms = 1, count = 512, above = '', isBare = false } = {}) {
  const random = createRandom(seed)
  const rows = Array.from({ length: count }, (_, at) => {
    const value =
      rms * (Math.SQRT2 * Math.sin((2 * Math.PI * 25 * at) / 1000) + 0.1 * random.uniform())
    return isBare ? value.toFixed(5) : `${(at / 1000).toFixed(3)},${value.toFixed(5)}`
  })
  return `${above}${isBare ? 'signal' : 'time (s),velocity (mm/s)'}\n${rows.join('\n')}\n`
}

/**
 * A register, and one round of it as Area/Asset/Point_date.csv with a manifest beside the folder.
 * Every tenth machine shakes far beyond its class's limit.
 */
export function writePlantMonth({ machines, points, count }) {
  const root = scratchFolder()
  const [register, manifest] = [['asset,area,tag,rpm,class,sensors'], ['file,asset,sensor,time']]
  const files = {}
  for (let number = 1; number <= machines; number++) {
    const [asset, area] = [`Pump ${number}`, `Hall ${number % 7}`]
    register.push(`${asset},${area},P-${100 + number},1500,medium-rigid,"${points.join(', ')}"`)
    for (const [at, point] of points.entries()) {
      const file = `October/${area}/${asset}/${point}_2024-10-16.csv`
      files[file] = waveformCsv(100 * number + at, { rms: number % 10 === 0 ? 12 : 1, count })
      manifest.push(
        `${file},${number % 2 ? asset : `P-${100 + number}`},${point},2024-10-16 09:${String(at).padStart(2, '0')}`,
      )
    }
  }
  return folderOf(
    { ...files, 'register.csv': register.join('\n'), 'manifest.csv': manifest.join('\n') },
    root,
  )
}
