import type { Unit } from './sensors.ts'

/** The most that a typed number can mean, which settles whether "3.585" is in thousands. */
export const UNDER_A_THOUSAND = 999
export const FASTEST_RPM = 99_999
export const MOST_MILLIVOLTS_PER_UNIT = 10_000

/** Of an overall value. Only the smallest units run into thousands. */
export const mostIn = (unit: Unit) =>
  ['mg', 'mm/s²', 'µm', 'mV', 'rpm', 'A'].includes(unit) ? undefined : UNDER_A_THOUSAND
