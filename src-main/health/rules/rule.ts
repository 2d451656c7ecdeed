import type { Fault } from '../../vocabulary.ts'
import type { Candidate } from '../diagnosis/candidate.ts'
import type { RecordContext } from '../diagnosis/context.ts'

export interface RuleContext extends RecordContext {
  /** What the rules before it in the list found. `strength` is the record's own, with no baseline. */
  earlier: { fault: Fault; strength: number; named: boolean }[]
}

export interface Rule {
  fault: Fault
  title: string
  /** How soon is for the level to say, so this suits any level. */
  action: string
  /** The strongest sign of the fault, even where it is too faint to be named. */
  detect(context: RuleContext): Candidate | null
}
