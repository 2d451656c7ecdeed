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

/** A finding starts at a confidence of 0.5. From this one up, it is sure enough to act on. */
export const CONFIDENT_FINDING = 0.7

/** What one sensor's record says. */
export interface Diagnosis {
  /** The asset's speed, refined from the record where its lines show. */
  rpm: number | null
  /** Strongest first. */
  findings: Finding[]
  /** Deep, regular impacts that no confident finding names. They need no bearing and no speed. */
  impacts: { hz: number; summary: string } | null
  /** In plain words, what cannot be concluded and why. */
  limits: string[]
}

export interface MeasurementDiagnosis {
  sensors: (Diagnosis & { sensor: string })[]
}

export const FAULT_TITLES: Record<Fault, string> = {
  'outer-race': 'Bearing outer race',
  'inner-race': 'Bearing inner race',
  'rolling-element': 'Bearing rolling element',
  cage: 'Bearing cage',
  unbalance: 'Unbalance',
  misalignment: 'Misalignment',
  looseness: 'Looseness',
  'gear-mesh': 'Gear mesh',
}
