import {
  measurementIds,
  measurementsKeeping,
  measurementsWithSpectrum,
} from '../../history/browse.ts'
import { spread } from '../../signal/statistics.ts'
import { onUserError, UserError } from '../../user-error.ts'
import type { TaskContext } from '../jobs/job.ts'
import { numberedTitle } from './browse.ts'
import { spectrumOf, type Spectrum, type SpectrumRequest } from './spectrum.ts'

/** As many traces as can be told apart, each with its date. */
const TRACES = 24

/** A trace is too small to show more. */
const MOST_LINES = 1600
const MOST_AVERAGES = 16

export interface WaterfallRequest extends Omit<SpectrumRequest, 'measurementId'> {
  assetId: number
  /** The measurement that the traces lead up to. Null spreads them over the whole history. */
  until: number | null
}

/** One sensor's spectra through time, oldest first. Records without samples are passed over. */
export function waterfallOf({ workspace, progress }: TaskContext, request: WaterfallRequest) {
  const ids = measurementIds(workspace, request.assetId)
  const keeping = measurementsKeeping(workspace, request.assetId, request.sensor)
  if (!request.settings.bandHz) {
    for (const id of measurementsWithSpectrum(workspace, request.assetId, request.sensor))
      keeping.add(id)
  }
  const kept = [...ids.keys()].filter((at) => keeping.has(ids[at]))
  const last = ids.indexOf(request.until ?? 0)
  const places =
    request.until === null ? spread(kept, TRACES) : kept.filter((at) => at <= last).slice(-TRACES)
  const settings = {
    ...request.settings,
    lines: Math.min(request.settings.lines, MOST_LINES),
    averages: Math.min(request.settings.averages ?? Infinity, MOST_AVERAGES),
  }
  const taken = places.map((at, done) => {
    progress({ stage: 'Taking spectra', share: done / places.length })
    const title = numberedTitle(workspace, ids, at)
    const take = () => spectrumOf(workspace, { ...request, measurementId: ids[at], settings })
    return { title, spectrum: onUserError(take, (error) => error) }
  })
  return { ...sorted(taken), available: kept.length }
}

type Title = ReturnType<typeof numberedTitle>

/** A sensor may have had a lower rate at one time, or given velocity and not acceleration. */
function sorted(taken: { title: Title; spectrum: Spectrum | UserError }[]) {
  const outcomes = taken.map(({ spectrum }) => spectrum)
  const latest = outcomes.findLast((one): one is Spectrum => !(one instanceof UserError))
  if (!latest && outcomes.length > 0) throw outcomes.at(-1)
  const traces: { title: Title; spectrum: Spectrum }[] = []
  const leftOut: { number: number; reason: string }[] = []
  for (const { title, spectrum } of taken) {
    const leave = (reason: string) => leftOut.push({ number: title.number, reason })
    if (spectrum instanceof UserError) leave(spectrum.reason)
    else if (spectrum.shown.unit === latest!.shown.unit) {
      traces.push({ title, spectrum: { ...spectrum, peaks: [] } })
    } else leave(`Its unit is ${spectrum.shown.unit}.`)
  }
  return { traces, leftOut }
}
