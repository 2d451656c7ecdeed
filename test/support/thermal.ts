import { createRandom } from '../../src-main/signal/random.ts'
import { CENTIKELVIN } from '../../src-main/vocabulary.ts'
import { scratchFolder } from './scratch.ts'
import { writeFile } from './write-files.ts'

export const [WIDTH, HEIGHT] = [96, 72]

/** Boxes of a pump set, each with its rise over the room in kelvin. */
export const PARTS = {
  bed: { x: 14, y: 52, width: 68, height: 5, riseK: 6 },
  motor: { x: 16, y: 26, width: 26, height: 26, riseK: 30 },
  shaft: { x: 42, y: 37, width: 10, height: 4, riseK: 10 },
  bearing: { x: 52, y: 33, width: 10, height: 12, riseK: 18 },
  pump: { x: 68, y: 22, width: 12, height: 30, riseK: 12 },
}

/** In °C, row by row. `extraK` is by part, and `gain` multiplies every part's own rise. */
export function pumpScene(options = {}) {
  const { roomC = 20, extraK = {}, gain = 1, shift = [0, 0], zoom = 1, seed = 1 } = options
  const parts = Object.entries(options.parts ?? PARTS)
  const random = createRandom(seed)
  return Float32Array.from({ length: WIDTH * HEIGHT }, (_, at) => {
    const x = ((at % WIDTH) - shift[0] - WIDTH / 2) / zoom + WIDTH / 2
    const y = (Math.floor(at / WIDTH) - shift[1] - HEIGHT / 2) / zoom + HEIGHT / 2
    const [name, part] =
      parts.findLast(
        ([, box]) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height,
      ) ?? []
    return roomC + gain * (part?.riseK ?? 0) + (extraK[name] ?? 0) + 0.06 * random.normal()
  })
}

export function frameOf(celsius, width = WIDTH) {
  const counts = Uint16Array.from(celsius, (value) => Math.round(100 * (value + 273.15)))
  return { sensor: 'camera', width, height: celsius.length / width, counts, scale: CENTIKELVIN }
}

export const frameAlone = (frame, facts = {}) => ({
  ...{ time: null, spaced: false, file: null, rpm: null, load: null, group: null },
  ...{ waveforms: [], frames: [frame], ...facts },
})

export const gridRows = (values, width = WIDTH) =>
  Array.from({ length: values.length / width }, (_, row) =>
    Array.from(values.subarray(row * width, (row + 1) * width), (value) => value.toFixed(2)),
  )

/** The constants of a FLIR SC660. */
export const PLANCK = {
  ...{ law: 'planck', r1: 21106.77, r2: 0.012545258, b: 1501, f: 1, o: -7340 },
  atmosphere: { alpha1: 0.006569, alpha2: 0.01262, beta1: -0.002276, beta2: -0.00667, x: 1.9 },
  conditions: {
    ...{ emissivity: 0.95, distanceM: 1, reflectedC: 20, airC: 20, humidity: 0.5 },
    ...{ windowTransmission: 1, windowC: 20 },
  },
}

/** What that camera counts for black bodies close by. */
export function planckFrame(celsius, conditions = {}) {
  const { r1, r2, b, f, o } = PLANCK
  const signal = (value) => r1 / (r2 * (Math.exp(b / (value + 273.15)) - f)) - o
  const counts = Uint16Array.from(celsius, (value) => Math.round(signal(value)))
  const stated = { ...PLANCK.conditions, emissivity: 1, distanceM: 0, ...conditions }
  return { ...frameOf(celsius), counts, scale: { ...PLANCK, conditions: stated } }
}

/** A folder with one grid in °C for each of `scenes`, a day apart. */
export function writeGrids(scenes) {
  const folder = scratchFolder()
  scenes.forEach((options, at) => {
    const rows = gridRows(pumpScene({ seed: at + 1, ...options })).join('\n')
    writeFile(`2026-03-${10 + at} 08.00.00.csv`, `Unit: °C\n${rows}\n`, folder)
  })
  return folder
}

export const FUSES = { L1: [16, 18, 8, 24], L2: [36, 18, 8, 24], L3: [56, 18, 8, 24] }

/** Three fuses at these temperatures on a wall at 24 °C, in 80 × 60 pixels. */
export function fuseScene(fusesC, seed = 1) {
  const random = createRandom(seed)
  const celsius = Float32Array.from({ length: 80 * 60 }, (_, at) => {
    const [column, row] = [at % 80, Math.floor(at / 80)]
    const fuse = Object.values(FUSES).findIndex(
      ([x, y, width, height]) => column >= x && column < x + width && row >= y && row < y + height,
    )
    return (fusesC[fuse] ?? 24) + 0.05 * random.normal()
  })
  return { width: 80, height: 60, celsius }
}

export const gridText = ({ celsius, width }) => `${gridRows(celsius, width).join('\n')}\n`
