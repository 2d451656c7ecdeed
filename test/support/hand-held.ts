import { createRandom } from '../../src-main/signal/random.ts'

/**
 * What a camera sees of `source` when it is tilted, shifted by shares of its picture and moved
 * nearer. It sees the share `field` of each side, so that a tilt finds scene in its corners.
 */
export function retaken(source, options = {}) {
  const { degrees = 0, shift = [0, 0], zoom = 1, field = 1, noiseK = 0.05, seed = 1 } = options
  const [width, height] = [source.width, source.height].map((side) => Math.round(field * side))
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180))
  const random = createRandom(seed)
  const within = (value, side) => Math.min(side - 1.001, Math.max(0, value))
  const celsius = Float32Array.from({ length: width * height }, (_, at) => {
    const right = ((at % width) + 0.5 - width * (0.5 + shift[0])) / zoom
    const down = (Math.floor(at / width) + 0.5 - height * (0.5 + shift[1])) / zoom
    const x = within(cos * right + sin * down + source.width / 2 - 0.5, source.width)
    const y = within(cos * down - sin * right + source.height / 2 - 0.5, source.height)
    const corner = Math.floor(y) * source.width + Math.floor(x)
    const along = (from) =>
      source.celsius[from] * (1 - (x % 1)) + source.celsius[from + 1] * (x % 1)
    const value = along(corner) * (1 - (y % 1)) + along(corner + source.width) * (y % 1)
    return value + noiseK * random.normal()
  })
  /** Where a point of the unmoved picture lies in this one. */
  function placeOf(x, y) {
    const [right, down] = [zoom * (x - width / 2), zoom * (y - height / 2)]
    return [
      cos * right - sin * down + width * (0.5 + shift[0]),
      sin * right + cos * down + height * (0.5 + shift[1]),
    ]
  }
  return { width, height, celsius, placeOf }
}
