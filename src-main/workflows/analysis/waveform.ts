import { toBlob } from '../../history/blobs.ts'
import type { Workspace } from '../../history/workspace.ts'
import { aWeighting } from '../../signal/a-weighting.ts'
import { filtered } from '../../signal/filter.ts'
import { differentiated, integrated } from '../../signal/integrate.ts'
import { moments, type Moments } from '../../signal/moments.ts'
import type { Display } from '../../vocabulary.ts'
import { openRecord, type RecordRequest } from './open-record.ts'
import { shownAs } from './shown-as.ts'

/** A longer record is shown in equal parts, which bounds the work and what the screen is sent. */
const LONGEST_PART = 2_000_000

/** With fewer cycles of the corner in the record, nothing of it would be left to show. */
const FEWEST_CYCLES = 6

/** The A curve's slowest pole, at 20.6 Hz, has died away by then. */
const A_RING_SECONDS = 0.1

export interface WaveformRequest extends RecordRequest {
  display: Display
  /** From 0. */
  part: number
}

/** Every sample of a part in the wanted quantity, so that the screen zooms and listens by itself. */
export function waveformOf(workspace: Workspace, request: WaveformRequest) {
  const { samples: whole, rateHz, unit, cornerHz } = openRecord(workspace, request)
  const shown = shownAs(unit, request.display)
  const parts = Math.ceil(whole.length / LONGEST_PART)
  const part = Math.min(request.part, parts - 1)
  const [first, end] = [part, part + 1].map((at) => Math.round((at * whole.length) / parts))
  let samples = whole.subarray(first, end)

  const leastHz = Math.ceil((FEWEST_CYCLES * rateHz) / samples.length)
  const lowHz = shown.integrations > 0 ? Math.max(cornerHz, leastHz) : null
  if (shown.aWeighted)
    samples = filtered(samples, rateHz, { gain: aWeighting, ringSeconds: A_RING_SECONDS })
  if (shown.integrations < 0) samples = differentiated(samples, rateHz)
  if (lowHz) samples = integrated(samples, rateHz, { times: shown.integrations, lowHz })
  // Integration fades the ends away.
  const cut = lowHz ? Math.floor(rateHz / lowHz) : 0
  samples = samples.subarray(cut, samples.length - cut).map((value) => value * shown.factor)

  return {
    shown,
    rateHz,
    lowHz,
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
