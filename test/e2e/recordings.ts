import { scratchFolder } from '../support/scratch.ts'
import { csvText, writeFile } from '../support/write-files.ts'

export const RATE_HZ = 8000

/** A shaft tone, and a bearing tone that takes over as `wear` grows from 1. */
export function pumpRecord(wear, serial) {
  const tone = (hz, at) => Math.sin((2 * Math.PI * hz * at) / RATE_HZ + serial)
  const hiss = (at) => (43758.5453 * Math.sin(at * 12.9898 + serial * 78.233)) % 1
  const drift = 1 + 0.04 * Math.sin(serial)
  const samples = Array.from({ length: 2048 }, (_, at) =>
    (drift * (0.1 * tone(50, at) + 0.2 * wear * tone(1730, at) + 0.05 * wear * hiss(at))).toFixed(
      5,
    ),
  )
  return csvText({ serial: samples.map(() => serial), samples }, { header: false })
}

/** One file for each wear, with no header, unit or rate: column 2 is the vibration. */
export function writeRecordings(wears) {
  const folder = scratchFolder()
  wears.forEach((wear, at) => writeFile(`pump-${at + 1}.csv`, pumpRecord(wear, at + 1), folder))
  return folder
}

/** 40 healthy measurements, then 20 at each of three steps of damage. */
export const LIFE = [1, 1, 2.2, 4.5, 10].flatMap((wear) => Array(20).fill(wear))
