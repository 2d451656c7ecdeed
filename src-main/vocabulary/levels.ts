export type Level = 0 | 1 | 2 | 3

/** Indexed by level. The actions follow the health-level paper; the deadlines are our own. */
export const LEVELS = [
  { level: 0, name: 'Normal', action: 'No action. Measure as planned.', withinDays: null },
  {
    level: 1,
    name: 'Mild',
    action: 'Plan maintenance for the next stop, within 90 days.',
    withinDays: 90,
  },
  {
    level: 2,
    name: 'Moderate',
    action: 'Repair within 14 days, and measure more often.',
    withinDays: 14,
  },
  { level: 3, name: 'Fault', action: 'Stop the machine and repair it.', withinDays: 0 },
] as const

/** Indexed by level, and told apart with most kinds of colour blindness. Never the only sign. */
export const LEVEL_COLOURS = ['#2a9d78', '#e0b400', '#ee7519', '#d3293d'] as const
export const LEVEL_SYMBOLS = ['circle', 'triangle', 'diamond', 'rect'] as const
