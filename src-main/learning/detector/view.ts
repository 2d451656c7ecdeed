import type { Box } from '../../vocabulary.ts'
import { boxAround, centreOf, type Size } from './boxes.ts'
import type { Heat } from './heat.ts'
import { VIEW, VIEW_CHANNELS } from './layout.ts'

/** How a frame is shown to the network. Training varies it. */
export interface View {
  /** The point of the frame at the view's middle. */
  x: number
  y: number
  /** View pixels to a frame pixel, along the frame's axes. Below zero mirrors. */
  zoomX: number
  zoomY: number
  /** Whether the frame's rows become columns. */
  isTransposed: boolean
  /** Brightness is raised to the power `gamma`, multiplied by `gain`, and clipped. */
  gamma: number
  gain: number
}

export const VIEW_LENGTH = VIEW.width * VIEW.height * VIEW_CHANNELS

/** A frame with a narrower range of brightness is not stretched in full: it shows only noise. */
const LEAST_RANGE = 0.08

/** Shades are interpolated to this many steps each. */
const STEPS_A_SHADE = 4

/** The zoom of a view from further away. */
const FURTHER = 0.8

/** The whole frame, as large as fits. */
export function plainView({ width, height }: Size): View {
  const zoom = Math.min(VIEW.width / width, VIEW.height / height)
  const middle = { x: width / 2, y: height / 2 }
  return { ...middle, zoomX: zoom, zoomY: zoom, isTransposed: false, gamma: 1, gain: 1 }
}

/** The whole frame, mirrored, turned and made smaller in eight ways. The first is the plain one. */
export function everyView(size: Size): View[] {
  const plain = plainView(size)
  const turned = plainView({ width: size.height, height: size.width })
  const views = (zoom: number, isTransposed: boolean, signY: number) =>
    [1, -1].map((signX) => ({ ...plain, zoomX: signX * zoom, zoomY: signY * zoom, isTransposed }))
  return [
    ...views(plain.zoomX, false, 1),
    ...views(turned.zoomX, true, 1),
    ...views(plain.zoomX, false, -1),
    ...views(FURTHER * plain.zoomX, false, 1),
  ]
}

export function intoView(box: Box, view: View): Box {
  const centre = centreOf(box)
  const [x, y] = [(centre.x - view.x) * view.zoomX, (centre.y - view.y) * view.zoomY]
  const [width, height] = [box.width * Math.abs(view.zoomX), box.height * Math.abs(view.zoomY)]
  return view.isTransposed
    ? boxAround(VIEW.width / 2 + y, VIEW.height / 2 + x, height, width)
    : boxAround(VIEW.width / 2 + x, VIEW.height / 2 + y, width, height)
}

export function outOfView(box: Box, view: View): Box {
  const centre = centreOf(box)
  const [right, down] = [centre.x - VIEW.width / 2, centre.y - VIEW.height / 2]
  const [x, y, width, height] = view.isTransposed
    ? [down, right, box.height, box.width]
    : [right, down, box.width, box.height]
  return boxAround(
    view.x + x / view.zoomX,
    view.y + y / view.zoomY,
    width / Math.abs(view.zoomX),
    height / Math.abs(view.zoomY),
  )
}

/** Writes the network's input, [height, width, channels], with zeros beyond the frame. */
export function render(heat: Heat, view: View, out: Float32Array): void {
  const { shades, block } = heat
  const [columns, rows] = [Math.floor(heat.width / block), Math.floor(heat.height / block)]
  const alongX = (count: number) => taps(count, view.x / block, view.zoomX * block, columns, 1)
  const alongY = (count: number) => taps(count, view.y / block, view.zoomY * block, rows, columns)
  const across = (view.isTransposed ? alongY : alongX)(VIEW.width)
  const down = (view.isTransposed ? alongX : alongY)(VIEW.height)
  const channels = channelTable(heat, view)
  out.fill(0)
  for (const row of down) {
    for (const { place, near, far, share } of across) {
      const upper = shades[row.near + near] * (1 - share) + shades[row.near + far] * share
      const lower = shades[row.far + near] * (1 - share) + shades[row.far + far] * share
      const shade = upper + row.share * (lower - upper)
      const from = VIEW_CHANNELS * ((shade * STEPS_A_SHADE + 0.5) | 0)
      const to = VIEW_CHANNELS * (row.place * VIEW.width + place)
      out[to] = channels[from]
      out[to + 1] = channels[from + 1]
      out[to + 2] = channels[from + 2]
    }
  }
}

/** For each place of the view that shows the frame, the two shades that it lies between. */
function taps(count: number, middle: number, zoom: number, length: number, stride: number) {
  const found = []
  for (let place = 0; place < count; place++) {
    const position = middle + (place + 0.5 - count / 2) / zoom
    if (position < 0 || position > length) continue
    const between = Math.max(0, position - 0.5)
    const near = Math.floor(between)
    const far = Math.min(near + 1, length - 1)
    found.push({ place, near: near * stride, far: far * stride, share: between - near })
  }
  return found
}

function channelTable({ darkest, brightest }: Heat, { gamma, gain }: View): Float32Array {
  const steps = 255 * STEPS_A_SHADE
  const brightnessAt = (step: number) =>
    Math.min(1, gain * (darkest + ((brightest - darkest) * step) / steps) ** gamma)
  const low = brightnessAt(0)
  const span = Math.max(LEAST_RANGE, brightnessAt(steps) - low)
  const table = new Float32Array((steps + 1) * VIEW_CHANNELS)
  for (let step = 0; step <= steps; step++) {
    const brightness = brightnessAt(step)
    const stretched = (brightness - low) / span
    table[step * VIEW_CHANNELS] = 2 * brightness - 1
    table[step * VIEW_CHANNELS + 1] = 3 * stretched - 1.5
    table[step * VIEW_CHANNELS + 2] = 3 * stretched ** 8
  }
  return table
}
