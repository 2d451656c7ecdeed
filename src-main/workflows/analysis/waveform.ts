import { toBlob } from '../../history/blobs.ts'
import type { Workspace } from '../../history/workspace.ts'
import { aWeighting } from '../../signal/a-weighting.ts'
import { filtered } from '../../signal/filter.ts'
import { differentiated, integrated, unsettledPeriods } from '../../signal/integrate.ts'
import { moments, type Moments } from '../../signal/moments.ts'
import type { Display } from '../../vocabulary.ts'
import { openRecord, type RecordRequest } from './open-record.ts'
import { shownAs } from './shown-as.ts'

/** A longer record is shown in equal parts, which bounds the work and what the screen is sent. */
const LONGEST_PART = 2_000_000

/** The corner is raised until this many of its periods are left between the unsettled ends. */
const FEWEST_PERIODS = 4

/** The A curve's slowest pole, at 20.6 Hz, has died away by then. */
const A_RING_SECONDS = 0.05

export interface WaveformRequest extends RecordRequest {
  display: Display
  /** From 0. */
  part: number
}

/** Every sample of a part in the wanted quantity, so that the screen zooms and listens by itself. */
export function waveformOf(workspace: Workspace, request: WaveformRequest) {
  const { samples: whole, rateHz, unit, cornerHz, shaftHz } = openRecord(workspace, request)
  const shown = shownAs(unit, request.display)
  const parts = Math.ceil(whole.length / LONGEST_PART)
  const part = Math.min(request.part, parts - 1)
  const [first, end] = [part, part + 1].map((at) => Math.round((at * whole.length) / parts))
  let samples = whole.subarray(first, end)

  const unsettled = unsettledPeriods(shown.integrations)
  const leastHz = Math.ceil(((FEWEST_PERIODS + 2 * unsettled) * rateHz) / samples.length)
  const lowHz = shown.integrations > 0 ? Math.max(cornerHz, leastHz) : null
  if (shown.aWeighted)
    samples = filtered(samples, rateHz, { gain: aWeighting, ringSeconds: A_RING_SECONDS })
  if (shown.integrations < 0) samples = differentiated(samples, rateHz)
  if (lowHz) samples = integrated(samples, rateHz, { times: shown.integrations, lowHz })
  // A filter meets each end as a click, which would pass for the record's peak.
  const weightingCut = shown.aWeighted ? Math.min(A_RING_SECONDS * rateHz, samples.length / 4) : 0
  const cut = Math.floor(lowHz ? (unsettled * rateHz) / lowHz : weightingCut)
  samples = samples.subarray(cut, samples.length - cut).map((value) => value * shown.factor)

  return {
    shown,
    rateHz,
    lowHz,
    /** The corner is above the shaft's own line, which is most of a displacement. */
    losesShaft: lowHz !== null && shaftHz !== null && lowHz > shaftHz,
    part,
    parts,
    startSeconds: (first + cut) / rateHz,
    /** Little-endian float32, in base64. */
    samples: toBlob(samples).toString('base64'),
    overall: overallOf(moments(samples)),
  }
}

/** About the mean. A flat record has neither ratio. */
export function overallOf({ rms, peak, kurtosis }: Moments) {
  return { rms, peak, crestFactor: rms ? peak / rms : null, kurtosis: rms ? kurtosis : null }
}
