import { figure, LIVE_SECONDS, unitName } from '../../src-main/api/constants.ts'
import { clamp } from '../charts/scale.ts'
import { label, rule, steadyScale, type Sheet } from './drawing.ts'
import type { Trace } from './types.ts'

export const AXIS_HEIGHT = 18
const SCALE_WIDTH = 76

/** How far the right edge trails the newest sample: at least, by choice and at most. */
const LAG_SECONDS = [0, 0.2, 0.45]

/** Gives what draws each waveform in a lane of its own, scrolling evenly however they arrive. */
export function createTracePainter() {
  const lanes = new Map<string, { scale: number; shownUntil: number }>()
  let lastMs = 0

  function scrolled(before: number | undefined, end: number, seconds: number): number {
    const [least, usual, most] = LAG_SECONDS
    const free = before === undefined ? end - usual : before + seconds
    return clamp(free + 0.02 * (end - usual - free), [end - most, end - least])
  }

  return (sheet: Sheet, traces: Trace[], nowMs: number) => {
    const { pen, palette } = sheet
    const width = sheet.width - SCALE_WIDTH
    const laneHeight = (sheet.height - AXIS_HEIGHT) / traces.length
    const seconds = (nowMs - lastMs) / 1000
    lastMs = nowMs
    drawTimeAxis(sheet, traces, width)

    for (const [at, trace] of traces.entries()) {
      const { sensor, columns, columnSeconds, mean, endSeconds } = trace
      const before = lanes.get(sensor)
      let peak = 0
      for (const value of columns) peak = Math.max(peak, Math.abs(value - mean))
      const scale = steadyScale(before?.scale, peak)
      const shownUntil = endSeconds === null ? 0 : scrolled(before?.shownUntil, endSeconds, seconds)
      lanes.set(sensor, { scale, shownUntil })

      const perSecond = width / (endSeconds === null ? trace.seconds : LIVE_SECONDS)
      const left = width - (trace.seconds - ((endSeconds ?? 0) - shownUntil)) * perSecond
      const [middle, perUnit] = [(at + 0.5) * laneHeight, (0.46 * laneHeight) / scale]
      const step = columnSeconds * perSecond
      pen.fillStyle = trace.clipped || trace.dead ? palette.warning : palette.accent
      for (let column = 0; 2 * column < columns.length; column++) {
        const x = left + column * step
        if (x < 0 || x + step > width + 1) continue
        const [lowest, highest] = [columns[2 * column], columns[2 * column + 1]]
        const top = middle - (highest - mean) * perUnit
        const from = Math.round(x)
        pen.fillRect(
          from,
          top,
          Math.max(1, Math.round(x + step) - from),
          Math.max(1, (highest - lowest) * perUnit),
        )
      }
      rule(sheet, 0, (at + 1) * laneHeight, sheet.width, 1)
      const unit = trace.unit === 'unknown' ? '' : unitName(trace.unit)
      label(sheet, `±${figure(scale)} ${unit}`, sheet.width, middle, 'right')
    }
  }
}

function drawTimeAxis(sheet: Sheet, traces: Trace[], width: number) {
  const still = traces.every(({ endSeconds }) => endSeconds === null) ? traces[0] : undefined
  for (let tick = 0; tick <= 6; tick++) {
    const x = (tick * width) / 6
    const seconds = still ? (tick * still.seconds) / 6 : ((tick - 6) * LIVE_SECONDS) / 6
    rule(sheet, x, 0, 1, sheet.height - AXIS_HEIGHT)
    const text = `${figure(seconds).replace('-', '−')} s`
    label(sheet, text, x, sheet.height - 7, tick === 0 ? 'left' : 'center')
  }
}
