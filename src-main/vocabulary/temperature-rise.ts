/** The rises in kelvin, over a part's own baseline, above which it is mild, moderate and a fault. */
export const RISE_LIMITS_K = [5, 20, 40] as const

/** A scale in common use among thermographers. Each holds for a rise above `aboveK`. */
export const RISE_PRIORITIES = [
  { priority: 1, aboveK: 40, action: 'Repair now' },
  { priority: 2, aboveK: 20, action: 'Repair as soon as possible' },
  { priority: 3, aboveK: 10, action: 'Schedule a repair' },
  { priority: 4, aboveK: RISE_LIMITS_K[0], action: 'Repair at the next planned stop' },
] as const
export type RisePriority = (typeof RISE_PRIORITIES)[number]

/** Null where the rise calls for nothing. */
export const priorityOfRise = (riseK: number): RisePriority | null =>
  RISE_PRIORITIES.find(({ aboveK }) => riseK > aboveK) ?? null

/** Without the scale's own action: the verdict alone says what to do by when. */
export const priorityText = (of: RisePriority | null) =>
  of
    ? `Priority ${of.priority} on the thermographers’ scale, where 1 is the most urgent`
    : 'No action'

/** To a tenth of a degree, without the "-0.0" that rounding gives. */
export const tenths = (value: number) =>
  (Math.round(10 * value) / 10 + 0).toFixed(1).replace('-', '−')

export const degrees = (celsius: number) => `${tenths(celsius)} °C`

export const riseText = (riseK: number) => `${riseK >= 0.05 ? '+' : ''}${degrees(riseK)}`
