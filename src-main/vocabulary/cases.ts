import { FAULT_TITLES, FAULTS, type Fault } from './faults.ts'
import { CASE_ENDINGS, type Case } from './health.ts'
import { TO_BE_MEASURED } from './plant-wording.ts'

/** How far the work on an open case has come, in order. */
export const CASE_PROGRESS = {
  new: 'New',
  accepted: 'Accepted',
  ordered: 'Work ordered',
  done: 'Work done',
} as const
export type CaseProgress = keyof typeof CASE_PROGRESS

export const CASE_OUTCOMES = {
  confirmed: 'Confirmed',
  'other-fault': 'Another fault',
  'false-alarm': 'False alarm',
} as const
export type CaseOutcome = keyof typeof CASE_OUTCOMES

export const MOST_CASE_CHARACTERS = 2000

/** Its base 64 must fit one request of the server. */
export const MOST_PHOTOGRAPH_MEGABYTES = 12

/** What the engineer adds to a case. Grading never changes their words. */
export interface CaseWork {
  progress: CaseProgress
  diagnosis: string | null
  recommendation: string | null
  workOrder: string | null
  /** It lapses when the case worsens, comes back, or is still raised after a repair. */
  reviewed: boolean
  /** It had been closed, and is open again by its readings. */
  cameBack: boolean
  outcome: CaseOutcome | null
  /** The fault that was there: one of `FAULTS`, or the engineer's own name for it. */
  found: string | null
  outcomeNote: string | null
  /** It was closed with a repair, and no reading has followed that yet. */
  awaitsCheck: boolean
  /** The readings have ended it, and nobody has said what was found. */
  awaitsOutcome: boolean
}

export const foundTitle = (found: string) =>
  FAULTS.includes(found as Fault) ? FAULT_TITLES[found as Fault] : found

export function outcomeText({ outcome, found }: Pick<CaseWork, 'outcome' | 'found'>) {
  return outcome && CASE_OUTCOMES[outcome] + (found ? `: ${foundTitle(found)}` : '')
}

/** Where a case stands, in a few words. */
export function caseStateText(one: CaseWork & Pick<Case, 'ending'>): string {
  if (one.awaitsCheck) return TO_BE_MEASURED
  if (one.awaitsOutcome) return 'Awaiting its outcome'
  if (one.ending) return CASE_ENDINGS[one.ending]
  return one.cameBack && one.progress === 'new' ? 'Came back' : CASE_PROGRESS[one.progress]
}

/** Simulated cases and routes count in a plant's figures only where nothing is real. */
export function countsInPlant(assets: { simulated: boolean }[]) {
  const isAllSimulated = assets.every(({ simulated }) => simulated)
  return ({ simulated }: { simulated: boolean }) => isAllSimulated || !simulated
}

/** What the outcomes of machines' closed cases add up to. */
export function tallyOutcomes(cases: (CaseWork & Pick<Case, 'status'>)[]) {
  const closed = cases.filter(({ status }) => status === 'closed')
  const count = (wanted: CaseOutcome) => closed.filter(({ outcome }) => outcome === wanted).length
  return {
    recorded: closed.filter(({ outcome }) => outcome).length,
    confirmed: count('confirmed'),
    otherFault: count('other-fault'),
    falseAlarm: count('false-alarm'),
    awaiting: closed.filter(({ awaitsOutcome }) => awaitsOutcome).length,
  }
}

export type OutcomeTally = ReturnType<typeof tallyOutcomes>
