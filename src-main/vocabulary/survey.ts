import type { Limits } from './health.ts'
import { RISE_LIMITS_K, tenths } from './temperature-rise.ts'

/** What a part of one picture is held against. Each is an indicator, in kelvin. */
export type Difference = 'over-like' | 'over-air'

interface ScaleFacts {
  title: string
  differences: Record<Difference, { limitsK: Limits; source: string }>
}

const NETA = 'NETA Table 100.18, second-hand'

/** Electrical joints fail at differences that a healthy bearing shows every day. */
export const SURVEY_SCALES = {
  electrical: {
    title: 'Electrical',
    differences: {
      'over-like': { limitsK: [1, 3, 15], source: NETA },
      'over-air': { limitsK: [1, 10, 40], source: NETA },
    },
  },
  mechanical: {
    title: 'Mechanical',
    differences: {
      'over-like': { limitsK: [...RISE_LIMITS_K], source: 'Millwright’s own, for a bearing' },
      'over-air': {
        limitsK: [60, 70, 85],
        source: 'Millwright’s own: the absolute limits, less a room of 20 °C',
      },
    },
  },
} satisfies Record<string, ScaleFacts>

export type SurveyScale = keyof typeof SURVEY_SCALES

/** Until a scale is chosen the wider one holds, since what exceeds it exceeds both. */
export const differenceLimits = (scale: SurveyScale | null, difference: Difference) =>
  (SURVEY_SCALES[scale ?? 'mechanical'] as ScaleFacts).differences[difference]

/** How a thermal sensor's pictures are taken and judged. */
export interface Viewpoint {
  /** Null until the user has chosen. */
  scale: SurveyScale | null
  /** Its pictures come from surveys, so each decides by itself. */
  isHandHeld: boolean
}

export const kelvins = (differenceK: number) => `${tenths(differenceK)} K`
