import { createCamera } from '../../src-main/acquisition/gearbox/camera.ts'
import { settledTemperatures } from '../../src-main/acquisition/gearbox/heat.ts'
import { createRandom } from '../../src-main/signal/random.ts'

/** By nearest neighbours. */
export function resized(frame, width, height) {
  const source = (pixel) =>
    Math.floor((Math.floor(pixel / width) * frame.height) / height) * frame.width +
    Math.floor(((pixel % width) * frame.width) / width)
  const size = { ...frame, width, height }
  if (frame.counts) {
    return {
      ...size,
      counts: new Uint16Array(width * height).map((_, at) => frame.counts[source(at)]),
    }
  }
  const byte = (_, at) => frame.rgb[3 * source(Math.floor(at / 3)) + (at % 3)]
  return { ...size, rgb: new Uint8Array(3 * width * height).map(byte) }
}

/** The simulated gearbox, settled. Friction, up to 1, heats its input bearing. */
export function gearboxFrame({ friction = 0, load = 0.7, rpm = 1500, seed = 1 } = {}) {
  const operation = { ambientC: 20, rpm, load, roughness: 1, damage: { friction } }
  const takePicture = createCamera('camera', createRandom(seed))
  return takePicture({ ambientC: 20, temperaturesC: settledTemperatures(operation) })
}

/** Where its parts stand, to within the camera's aim. */
export const GEARBOX_BOXES = {
  motor: { x: 5, y: 42, width: 42, height: 52 },
  housing: { x: 65, y: 32, width: 58, height: 62 },
  brake: { x: 131, y: 39, width: 23, height: 45 },
  inputBearing: { x: 68, y: 59, width: 18, height: 18 },
}

/** A radiometric frame as a picture. `colourOf` takes a share of its range to red, green, blue. */
export function inPalette({ counts, width, height, sensor }, colourOf) {
  const [low, high] = [Math.min(...counts), Math.max(...counts)]
  const colours = [...counts].flatMap((count) => colourOf((count - low) / (high - low)))
  return { sensor, width, height, rgb: Uint8Array.from(colours, (part) => 255 * part) }
}
