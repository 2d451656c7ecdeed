import { counted, type Method } from '../src-main/api/constants.ts'

export { counted, fileName, shortDay, shortMoment } from '../src-main/api/constants.ts'

const WHOLE = new Intl.NumberFormat('en-GB')

export const whole = (count: number) => WHOLE.format(count)

export function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`
}

/** Exactly, such as "7 h 46 min 50 s". */
export function elapsed(ms: number): string {
  const parts = {
    d: Math.floor(ms / 86_400_000),
    h: Math.floor(ms / 3_600_000) % 24,
    min: Math.floor(ms / 60_000) % 60,
    s: Math.round(ms % 60_000) / 1000,
  }
  return Object.entries(parts)
    .flatMap(([unit, count]) => (count > 0 ? `${count} ${unit}` : []))
    .join(' ')
}

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1)

export const METHOD_NAMES: Record<Method, string> = {
  joint: 'Network (joint)',
  mvda: 'Sensor fusion (mvda)',
  spectral: 'Yardstick (spectral)',
}

export const COMPARISON_NAMES = {
  modalities: 'Fusion against each alone',
  optimizers: 'Adam, SGD and Adadelta',
}

/** A log with bad rows is rejected only in part, however many of them are listed. */
export function rejectedCount(rejected: { file: string; line?: number | null }[]): string {
  const inFull = rejected.filter(({ line }) => !line).length
  const inPart = new Set(rejected.flatMap(({ file, line }) => (line ? file : []))).size
  if (inPart === 0) return counted(inFull, 'file')
  return `${counted(inFull + inPart, 'file')}${inFull > 0 ? `, ${inPart}` : ''} in part`
}
