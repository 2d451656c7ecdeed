import { CENTIKELVIN, type Frame } from '../../vocabulary.ts'
import { HEIGHT, paint, WIDTH, type Canvas } from './canvas.ts'
import type { Dice } from './dice.ts'
import { bar, type Point, type Shape } from './shapes.ts'

const PICTURE = { sensor: 'generated', width: WIDTH, height: HEIGHT }
const ROOM_K = 293

/** Adds a camera's blur and noise to the scene, and gives the extremes of what it then sees. */
function expose({ rises }: Canvas, dice: Dice, contrast: number) {
  const softness = dice.between(0.03, 0.3)
  blur(rises, 1, softness)
  blur(rises, WIDTH, softness)
  const noise = Math.min(dice.size(0.05, 0.5), 0.08 * contrast)
  const columns = new Float32Array(WIDTH).map(() => 0.2 * noise * dice.normal())
  let [coldest, hottest] = [Infinity, -Infinity]
  for (let pixel = 0; pixel < rises.length; pixel++) {
    rises[pixel] += noise * (dice.uniform() - 0.5) + columns[pixel % WIDTH]
    coldest = Math.min(coldest, rises[pixel])
    hottest = Math.max(hottest, rises[pixel])
  }
  return { coldest, hottest }
}

function temperaturesOf({ rises }: Canvas): Frame {
  const counts = new Uint16Array(rises.length)
  for (let at = 0; at < counts.length; at++)
    counts[at] = (ROOM_K + rises[at]) / CENTIKELVIN.kelvinPerCount
  return { ...PICTURE, counts, scale: CENTIKELVIN }
}

/** What a camera that measures makes of a scene. */
export function thermogram(canvas: Canvas, dice: Dice, contrast: number): Frame {
  expose(canvas, dice, contrast)
  return temperaturesOf(canvas)
}

/** What some camera makes of a scene: temperatures, or a picture whose span may clip them. */
export function photograph(canvas: Canvas, dice: Dice, contrast: number): Frame {
  const { rises } = canvas
  const { coldest, hottest } = expose(canvas, dice, contrast)
  if (dice.chance(0.35)) return temperaturesOf(canvas)

  const low = coldest + contrast * dice.between(-0.9, 0.4)
  const clipping = Math.min(hottest, contrast * dice.between(1.1, 1.8))
  const widest = hottest + (hottest - coldest) * dice.size(0.01, 2)
  const high = Math.max(low + 0.5 * contrast, dice.chance(0.55) ? clipping : widest)
  if (dice.chance(0.15)) paint(canvas, overlay(dice, low, high))
  const rgb = new Uint8ClampedArray(3 * rises.length)
  for (let at = 0; at < rgb.length; at += 3) {
    rgb[at] = rgb[at + 1] = rgb[at + 2] = (255 * (rises[at / 3] - low)) / (high - low)
  }
  return { ...PICTURE, rgb: new Uint8Array(rgb.buffer) }
}

/** Mixes each pixel with its neighbours, which lie `stride` away. */
function blur(image: Float32Array, stride: number, share: number): void {
  const sharp = image.slice()
  for (let at = stride; at < image.length - stride; at++) {
    image[at] += share * (sharp[at - stride] + sharp[at + stride] - 2 * sharp[at])
  }
}

/** The scale, cross hairs and lettering that cameras print on their pictures. */
function overlay(dice: Dice, low: number, high: number): Shape[] {
  const scale = { x: WIDTH - 6, y: HEIGHT / 2, length: 90, breadth: 5, angle: -Math.PI / 2 }
  const [x, y] = [WIDTH / 2, HEIGHT / 2]
  const words = dice.several(2, 5, () => {
    const corner = { x: dice.pick([3, WIDTH - 40]), y: dice.pick([3, 14, HEIGHT - 14]) }
    return lettering(dice, corner, high)
  })
  return [
    { ...scale, rise: (low + high) / 2, slope: (high - low) / 2 },
    bar({ x: x - 7, y }, { x: x + 7, y }, 0.8, high),
    bar({ x, y: y - 7 }, { x, y: y + 7 }, 0.8, high),
    ...words.flat(),
  ]
}

function lettering(dice: Dice, corner: Point, rise: number): Shape[] {
  const height = dice.between(4, 11)
  const letters = dice.several(3, 5, (letter) => {
    const node = () => ({
      x: corner.x + height * (0.8 * letter + 0.5 * dice.below(2)),
      y: corner.y + (height * dice.below(3)) / 2,
    })
    return dice.several(3, 4, () => bar(node(), node(), height / 6, rise))
  })
  return letters.flat()
}
