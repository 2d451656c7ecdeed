import { figure, unitName } from '../../src-main/api/constants.ts'
import { label, roundUp, rule, steadyScale, type Sheet } from './drawing.ts'
import type { Spectrum } from './types.ts'

const MARGIN = { left: 44, right: 24, top: 22, bottom: 18 }

/** Gives what draws a spectrum up to `topHz`, and names its highest line. */
export function createSpectrumPainter() {
  let scale: number | undefined

  return (sheet: Sheet, { amplitudes, stepHz, unit }: Spectrum, topHz: number) => {
    const { pen, palette } = sheet
    const lines = amplitudes.subarray(0, Math.ceil(topHz / stepHz))
    const width = sheet.width - MARGIN.left - MARGIN.right
    const bottom = sheet.height - MARGIN.bottom
    const height = bottom - MARGIN.top
    const highest = lines.reduce((best, value, at) => (value > lines[best] ? at : best), 0)
    scale = steadyScale(scale, lines[highest])

    const spanHz = lines.length * stepHz
    for (let hz = 0; hz <= spanHz; hz += roundUp(spanHz / 6)) {
      const x = MARGIN.left + (hz / spanHz) * width
      rule(sheet, x, MARGIN.top, 1, height)
      label(sheet, `${figure(hz, 6)} Hz`, x, sheet.height - 7, 'center')
    }
    for (const share of [0, 0.5, 1]) {
      rule(sheet, MARGIN.left, bottom - share * height, width, 1)
      label(sheet, figure(share * scale), MARGIN.left - 5, bottom - share * height, 'right')
    }

    // Each pixel shows the highest of its lines.
    pen.fillStyle = palette.accent
    const perPixel = lines.length / width
    for (let x = 0; x < width; x++) {
      const first = Math.floor(x * perPixel)
      const value = Math.max(...lines.subarray(first, Math.max(first + 1, (x + 1) * perPixel)))
      pen.fillRect(MARGIN.left + x, bottom, 1, (-height * value) / scale)
    }
    label(sheet, `Peak, ${unitName(unit)}`, 0, 7, 'left')
    const text = `Highest: ${figure(lines[highest])} at ${Math.round(highest * stepHz)} Hz`
    if (lines[highest] > 0) label(sheet, text, MARGIN.left + width, 7, 'right')
  }
}
