export const FAULTS = [
  'outer-race',
  'inner-race',
  'rolling-element',
  'cage',
  'unbalance',
  'misalignment',
  'looseness',
  'gear-mesh',
] as const
export type Fault = (typeof FAULTS)[number]

/** What a finding rests on, as it can be marked on a spectrum. */
export interface Evidence {
  spectrum: 'envelope' | 'velocity' | 'acceleration'
  /** The band that was demodulated, for an envelope spectrum. */
  bandHz: [low: number, high: number] | null
  /** `label` is such as "2 × BPFO". */
  lines: { label: string; hz: number }[]
  /** In plain words. */
  summary: string
}

/** A rule-based diagnosis. */
export interface Finding {
  fault: Fault
  confidence: number
  evidence: Evidence
  action: string
}
