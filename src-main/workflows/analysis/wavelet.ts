import type { Workspace } from '../../history/workspace.ts'
import { waveletMap } from '../../signal/wavelet.ts'
import { UserError } from '../../user-error.ts'
import { AS_RECORDED, type UnitSystem } from '../../vocabulary.ts'
import { openRecord, type RecordRequest } from './open-record.ts'
import { shownAs } from './shown-as.ts'

const ROWS = 64
const COLUMNS = 800

/** With more samples than this a map is too crowded for single impacts to show. */
const LONGEST_STRETCH = 12_000
const SHORTEST_STRETCH = 32

export interface WaveletRequest extends RecordRequest {
  units: UnitSystem | null
  /** Only the start of a long stretch is mapped. */
  seconds: [from: number, to: number] | null
}

/** The wavelet map of a stretch of the signal as it was recorded. */
export function waveletOf(workspace: Workspace, request: WaveletRequest) {
  const { samples, rateHz, unit } = openRecord(workspace, request)
  if (samples.length < SHORTEST_STRETCH) {
    throw new UserError('This record is too short for a wavelet map.', 'Choose a longer one.')
  }
  const [from, to] = request.seconds ?? [0, Infinity]
  const wanted = Math.max(SHORTEST_STRETCH, Math.round((to - from) * rateHz))
  const length = Math.min(wanted, LONGEST_STRETCH, samples.length)
  const first = Math.max(0, Math.min(Math.round(from * rateHz), samples.length - length))

  // The neighbouring samples are transformed too, so that the stretch's ends do not look like impacts.
  const columns = Math.min(COLUMNS, length)
  const columnsIn = (count: number) => Math.floor((Math.min(1024, count) * columns) / length)
  const [before, after] = [first, samples.length - first - length].map(columnsIn)
  const width = before + columns + after
  const [start, end] = [-before, columns + after].map(
    (at) => first + Math.round((at * length) / columns),
  )
  const map = waveletMap(samples.subarray(start, end), rateHz, { rows: ROWS, columns: width })

  const shown = shownAs(unit, { ...AS_RECORDED, units: request.units })
  return {
    shown,
    seconds: [first / rateHz, (first + length) / rateHz] as [number, number],
    frequenciesHz: map.frequenciesHz,
    /** [frequency][time], in peak amplitudes. */
    rows: map.frequenciesHz.map((_, row) =>
      Array.from(
        map.magnitudes.subarray(row * width + before, (row + 1) * width - after),
        (value) => Math.fround(value * shown.factor),
      ),
    ),
  }
}
