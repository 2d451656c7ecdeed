// Real pictures, taken again by a simulated hand: is a region followed, and is another scene refused?
import { readFileSync } from 'node:fs'
import { readFrames } from '../../src-main/formats/thermal/read-frames.ts'
import { align, moveBox } from '../../src-main/signal/align-frames.ts'
import { thermogramOf } from '../../src-main/signal/radiometry.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { outlineOfPicture } from '../../src-main/workflows/thermal/scenes.ts'
import { retaken } from '../support/hand-held.ts'
import { publicData } from '../support/public-data.ts'

const FIELD = 0.7
const TRIES = 4
/** A region is followed if it lands within this share of the picture's width. */
const NEAR = 0.02
const ONE_PANEL = /200_deg_neutral|Linear_load/
const POINTS = [0.25, 0.75].flatMap((x) => [0.25, 0.75].map((y) => [x, y]))

export function evalAlignment(record, { seed = 1 } = {}) {
  const names = Object.keys(
    JSON.parse(readFileSync(publicData('radiometric/expected.json'), 'utf8')),
  )
  const pictures = names.map((name) =>
    thermogramOf(readFrames(publicData('radiometric', name), {}).next().value.frame),
  )
  const random = createRandom(seed)
  const upTo = (most) => most * (2 * random.uniform() - 1)
  for (const tilt of [0, 4, 8, 12, 15]) {
    const errors = pictures.flatMap((picture) => {
      const first = outlineOfPicture(retaken(picture, { field: FIELD }))
      return Array.from({ length: TRIES }, (_, at) => {
        const view = { degrees: at % 2 ? tilt : -tilt, shift: [upTo(0.12), upTo(0.12)] }
        const next = retaken(picture, {
          ...view,
          zoom: 1.15 ** upTo(1),
          field: FIELD,
          seed: at + 2,
        })
        return errorOf(align(first, outlineOfPicture(next)), next)
      })
    })
    const share = (test) => (100 * errors.filter(test).length) / errors.length
    record(
      `tilted ${tilt}°: followed (%)`,
      share((error) => error !== null && error <= NEAR),
      85,
    )
    record(
      `tilted ${tilt}°: misplaced (%)`,
      share((error) => error > NEAR),
    )
  }

  const outlines = pictures.map((picture) => outlineOfPicture(atOneSize(picture)))
  const pairs = names.flatMap((_, one) =>
    [...names.keys()].flatMap((other) => (one === other ? [] : [[one, other]])),
  )
  const { same, unrelated } = Object.groupBy(pairs, (pair) =>
    pair.every((at) => ONE_PANEL.test(names[at])) ? 'same' : 'unrelated',
  )
  const matches = (among) =>
    among.filter(([one, other]) => align(outlines[one], outlines[other])).length
  record(`matches in ${same.length} ordered pairs of one panel, retaken by hand`, matches(same), 2)
  record(
    `false matches in ${unrelated.length} ordered pairs of unrelated pictures`,
    matches(unrelated),
  )
}

function errorOf(alignment, { width, height, placeOf }) {
  if (!alignment) return null
  const errors = POINTS.map(([across, down]) => {
    const point = { x: across * width, y: down * height, width: 0, height: 0 }
    const [found, [x, y]] = [moveBox(point, alignment), placeOf(point.x, point.y)]
    return Math.hypot(found.x - x, found.y - y) / width
  })
  return Math.max(...errors)
}

function atOneSize(source, width = 160, height = 120) {
  const celsius = Float32Array.from({ length: width * height }, (_, at) => {
    const row = Math.floor((Math.floor(at / width) * source.height) / height)
    return source.celsius[row * source.width + Math.floor(((at % width) * source.width) / width)]
  })
  return { width, height, celsius }
}
