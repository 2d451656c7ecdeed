/** The floor is the median of this many lines around a peak. */
const FLOOR_LINES = 64

/** In a single average of noise, one line in 500 stands this high over the median. */
const LEAST_RISE = 3

/** What lies 100 dB below the highest line is rounding. */
const LEAST_SHARE = 1e-5

/** The lines that stand clear of the floor and top all others within `reach`, ascending. */
export function peakLines(amplitudes: Float32Array, reach: number): number[] {
  const least = LEAST_SHARE * amplitudes.reduce((most, value) => Math.max(most, value), 0)
  const lines: number[] = []
  for (let start = 0; start < amplitudes.length; start += FLOOR_LINES / 2) {
    const around = amplitudes.slice(
      Math.max(0, start - FLOOR_LINES / 4),
      start + 0.75 * FLOOR_LINES,
    )
    const threshold = Math.max(least, LEAST_RISE * around.sort()[around.length >> 1])
    const end = Math.min(amplitudes.length - 1, start + FLOOR_LINES / 2)
    for (let line = Math.max(reach, start); line < end; line++) {
      if (amplitudes[line] > threshold && isSummit(amplitudes, line, reach)) lines.push(line)
    }
  }
  return lines
}

function isSummit(amplitudes: Float32Array, line: number, reach: number): boolean {
  for (let distance = 1; distance <= reach; distance++) {
    if (amplitudes[line - distance] >= amplitudes[line]) return false
    if (amplitudes[line + distance] > amplitudes[line]) return false
  }
  return true
}
