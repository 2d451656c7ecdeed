import type { Line, LineSpectrum } from '../../signal/lines.ts'
import type { Fault, FaultOrders } from '../../vocabulary.ts'
import { sum } from '../../signal/statistics.ts'
import { CLEAR, explainer, type Rotation } from './other-sources.ts'
import type { BandSpectrum } from './spectra.ts'

export const BEARING_FAULTS = ['outer-race', 'inner-race', 'rolling-element', 'cage'] as const
export type BearingFault = (typeof BEARING_FAULTS)[number]

export const isBearingFault = ({ fault }: { fault: Fault }) =>
  BEARING_FAULTS.some((part) => part === fault)

/** Slip and the contact angle move a line by up to this share. */
export const SLIP = 0.02

/** The lines that one kind of damage makes in an envelope. */
export interface Pattern {
  hz: number
  harmonics: number
  /** Blows in one turn of the damaged part. Where they differ, lines show between the harmonics. */
  blows?: number
  label(harmonic: number): string
  /** What carries the damage into the loaded zone and out of it, and so makes sidebands. */
  carrier?: { hz: number; name: string }
}

export interface Member extends Line {
  label: string
  harmonic: number
  /** −1 or 1 for a sideband, and 0 for the harmonic itself. */
  side: number
  /** The shaft, the mains or a drive explains it, so it counts for nothing. */
  discounted: boolean
}

/** A pattern as it shows in one band. */
export interface Family {
  band: BandSpectrum
  /** The fundamental comes first. */
  members: Member[]
  /** The log prominence of its lines, of which the fundamental weighs most. About 1 in noise. */
  score: number
  /** How deeply its clear lines together modulate the band. */
  depth: number
}

export function patternsOf(orders: FaultOrders, shaftHz: number): Record<BearingFault, Pattern> {
  const named = (name: string, times = 1) => ({
    label: (harmonic: number) => (harmonic * times === 1 ? name : `${harmonic * times} × ${name}`),
  })
  const shaft = { hz: shaftHz, name: '1×' }
  const cage = { hz: orders.ftf * shaftHz, name: 'FTF' }
  return {
    'outer-race': { hz: orders.bpfo * shaftHz, harmonics: 4, ...named('BPFO') },
    'inner-race': { hz: orders.bpfi * shaftHz, harmonics: 3, ...named('BPFI'), carrier: shaft },
    // A damaged element strikes both races in each of its turns.
    'rolling-element': {
      hz: 2 * orders.bsf * shaftHz,
      blows: 2,
      harmonics: 3,
      ...named('BSF', 2),
      carrier: cage,
    },
    cage: { hz: cage.hz, harmonics: 4, ...named('FTF') },
  }
}

/** The pattern's best fit to one band, at any slip. */
export function findFamily(band: BandSpectrum, pattern: Pattern, rotation: Rotation): Family {
  const { spectrum } = band
  const steps = Math.ceil((SLIP * pattern.hz * pattern.harmonics) / (spectrum.resolutionHz / 2))
  const explain = explainer(spectrum, rotation)
  let best: Family | undefined
  for (let step = -steps; step <= steps; step++) {
    const hz = pattern.hz * (1 + (SLIP * step) / steps)
    const members = membersAt(spectrum, pattern, hz)
    const isExplained = explain(hz, { spacingHz: pattern.carrier?.hz, blows: pattern.blows })
    for (const member of members) member.discounted = isExplained(member)
    const score = scoreOf(members)
    if (!best || score > best.score) best = { band, members, score, depth: depthOf(members) }
  }
  return best!
}

export const isClear = (member: Member) => !member.discounted && member.prominence >= CLEAR

function membersAt(spectrum: LineSpectrum, pattern: Pattern, fundamentalHz: number): Member[] {
  const { carrier } = pattern
  const members: Member[] = []
  for (let harmonic = 1; harmonic <= pattern.harmonics; harmonic++) {
    for (const side of carrier && harmonic <= 2 ? [0, -1, 1] : [0]) {
      const expectedHz = harmonic * fundamentalHz + side * (carrier?.hz ?? 0)
      const { hz, amplitude, prominence } = spectrum.lineAt(expectedHz, spectrum.resolutionHz / 3)
      const suffix = side === 0 ? '' : ` ${side < 0 ? '−' : '+'} ${carrier!.name}`
      const label = pattern.label(harmonic) + suffix
      members.push({ hz, amplitude, prominence, label, harmonic, side, discounted: false })
    }
  }
  return members
}

function scoreOf(members: Member[]): number {
  const logOf = ({ prominence, discounted }: Member) => (discounted ? 0 : Math.log1p(prominence))
  const fundamental = logOf(members[0])
  // A harmonic cannot vouch for a missing fundamental: it may be another source's line.
  const rest = members.slice(1).map((member) => Math.min(logOf(member), fundamental + 1))
  return (fundamental + (2 * sum(rest)) / rest.length) / 3
}

const depthOf = (members: Member[]) =>
  Math.hypot(...members.filter(isClear).map(({ amplitude }) => amplitude))
