import type { Outlook } from '../../vocabulary.ts'
import type { Verdict } from '../verdict/verdict.ts'
import type { smallTrend } from './small-trend.ts'

/** What is kept of an asset's whole history for the overview. */
export interface Summary {
  labelled: number
  /** Null where no clock time is known. */
  lastMeasured: number | null
  /** The same, of what the level is judged by: a picture is no vibration round. */
  lastRound: number | null
  /** Nothing has been measured since the last repair, or ever. */
  unmeasured: boolean
  verdict: Verdict
  forecast: Outlook | null
  trend: ReturnType<typeof smallTrend>
}

/** Up to this many measurements, surveying an asset takes less than starting a job. */
export const SHORT_HISTORY = 1000

export const withoutVerdict = (reason: string): Summary => ({
  labelled: 0,
  lastMeasured: null,
  lastRound: null,
  unmeasured: false,
  forecast: null,
  trend: null,
  verdict: {
    level: null,
    cause: null,
    action: null,
    since: null,
    dueBy: null,
    confidence: null,
    condition: null,
    findings: [],
    stopped: false,
    measurementId: null,
    frameId: null,
    reasons: [reason],
    sources: [],
    disagreement: null,
    cautions: [],
    overrule: null,
    overruleLapsed: false,
  },
})
