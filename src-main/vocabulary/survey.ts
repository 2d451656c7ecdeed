import type { Indicator, Limits } from './health.ts'
import type { Level } from './levels.ts'
import { degrees, RISE_LIMITS_K, tenths } from './temperature-rise.ts'

/** What a part of one picture is held against. Each is an indicator, in kelvin. */
export type Difference = 'over-like' | 'over-air'

interface ScaleFacts {
  title: string
  /** A sound part under load stands no further over a picture's background. */
  usualWarmthK: number
  differences: Record<Difference, { limitsK: Limits; source: string }>
}

const NETA = 'NETA Table 100.18, second-hand'

/** Electrical joints fail at differences that a healthy bearing shows every day. */
export const SURVEY_SCALES = {
  electrical: {
    title: 'Electrical',
    usualWarmthK: 15,
    differences: {
      'over-like': { limitsK: [1, 3, 15], source: NETA },
      'over-air': { limitsK: [1, 10, 40], source: NETA },
    },
  },
  mechanical: {
    title: 'Mechanical',
    usualWarmthK: 60,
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

export const CHECK_TITLES = {
  'over-like': 'Over like parts',
  'over-air': 'Over the air',
  temperature: 'Hottest point',
  warming: 'Over the baseline',
}

/** One comparison of a picture, with the limits that the engine holds it against. */
export interface Check {
  indicator: keyof typeof CHECK_TITLES
  /** In °C for the temperature, and otherwise in kelvin. */
  value: number
  place: string | null
  limits: Limits
  /** Where the limits come from. */
  source: string
  level: Level
}

export const kelvins = (differenceK: number) => `${tenths(differenceK)} K`

export const checkUnit = (indicator: Indicator) => (indicator === 'temperature' ? '°C' : 'K')

export const checkValue = ({ indicator, value }: { indicator: Indicator; value: number }) =>
  indicator === 'temperature' ? degrees(value) : kelvins(value)

/** Such as "Over like parts: 59.0 K". */
export const checkText = (check: { indicator: Indicator; value: number }) =>
  `${CHECK_TITLES[check.indicator as Check['indicator']]}: ${checkValue(check)}`

/** Above which it is mild, moderate and a fault, such as "1 / 3 / 15 K". */
export const checkLimits = ({ indicator, limits }: Check) =>
  `${limits.map((limit) => limit ?? '–').join(' / ')} ${checkUnit(indicator)}`

export const scaleTitle = (scale: SurveyScale | null) =>
  scale ? SURVEY_SCALES[scale].title : 'Not chosen'

export interface Air {
  celsius: number
  from: 'typed' | 'region'
}

export const airText = (air: Air | null) =>
  air
    ? `${degrees(air.celsius)}, ${air.from === 'typed' ? 'as stated' : 'from a marked region'}`
    : 'Not stated'
