import type { FaultOrders, Waveform } from '../../vocabulary.ts'
import { largest } from '../../signal/statistics.ts'
import { bearingSigns } from '../../health/diagnosis/bearing-signs.ts'
import { BEARING_FAULTS } from '../../health/diagnosis/families.ts'
import { spectraOf } from '../../health/diagnosis/spectra.ts'
import { refineSpeed } from '../../health/diagnosis/speed.ts'

const SHAFT_HARMONICS = [1, 2, 3, 4]

/** What each value of `orderEvidence` is. Saved models rely on this order and meaning. */
export const ORDER_EVIDENCE_NAMES = [
  ...BEARING_FAULTS.map((fault) => `${fault} prominence`),
  ...BEARING_FAULTS.map((fault) => `${fault} depth`),
  'rolling-element hump',
  'impulsiveness',
  ...SHAFT_HARMONICS.map((harmonic) => `${harmonic}× prominence`),
]

export const ORDER_EVIDENCE_LENGTH = ORDER_EVIDENCE_NAMES.length

/** A sound bearing's own lines modulate a band by about this much. */
const USUAL_DEPTH = 0.1

/**
 * The evidence that the rules weigh, for a model to learn from. Every value is a logarithm from 0
 * up, and none depends on the unit or the gain. Without `faultOrders` the bearing's are 0. `rpm`
 * is the speed of the bearing's own shaft. The longer the record, the better the evidence.
 */
export function orderEvidence(
  waveform: Waveform,
  { rpm, faultOrders }: { rpm: number; faultOrders: FaultOrders | null },
): Float32Array {
  const values = new Float32Array(ORDER_EVIDENCE_LENGTH)
  if (!(rpm > 0) || waveform.samples.length < 2) return values

  const spectra = spectraOf(waveform, rpm / 60, faultOrders)
  const { direct, bands } = spectra
  const shaftHz = refineSpeed(spectra, rpm / 60, faultOrders) ?? rpm / 60
  if (faultOrders && bands.length > 0) {
    const { families, humps } = bearingSigns(spectra, faultOrders, { shaftHz, othersHz: [] })
    const best = BEARING_FAULTS.map((fault) =>
      families[fault].reduce((one, other) => (other.score > one.score ? other : one)),
    )
    values.set([
      ...best.map(({ score }) => score),
      ...best.map(({ depth }) => Math.log1p(depth / USUAL_DEPTH)),
      Math.log(largest(humps.map(({ ratio }) => ratio))),
    ])
  }
  const rest = [
    largest([0, ...bands.map(({ spectralKurtosis }) => spectralKurtosis)]),
    ...SHAFT_HARMONICS.map(
      (harmonic) => direct.lineAt(harmonic * shaftHz, direct.resolutionHz / 2).prominence,
    ),
  ]
  values.set(rest.map(Math.log1p), ORDER_EVIDENCE_LENGTH - rest.length)
  return values
}
