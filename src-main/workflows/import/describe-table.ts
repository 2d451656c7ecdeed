import type { OpenedLog } from '../../formats/log/open-log.ts'
import type { ScaledHeading } from '../../formats/recording.ts'
import { parseWindow, type OpenedSpectra } from '../../formats/spectrum.ts'
import { STATE_ORDER } from '../../formats/time.ts'
import { onUserError } from '../../user-error.ts'
import type { DateOrder } from '../../vocabulary.ts'

/** A column as the file gives it, without its empty cells. */
export type TableColumn = ScaledHeading & { samples: Float32Array }

/** A log's columns and extent, for showing. Dates that could be read either way are no obstacle. */
export function describeLog(opened: OpenedLog, wanted: ScaledHeading[], order?: DateOrder) {
  let timeDoubt: string | undefined
  const { series } = onUserError(
    () => opened.read(wanted, order),
    (error) => {
      if (error.remedy !== STATE_ORDER) throw error
      timeDoubt = error.reason
      return opened.read(wanted, 'day-first')
    },
  )
  let [rows, first, last] = [0, Infinity, -Infinity]
  for (const { times } of series) {
    rows += times.length
    for (const time of times) [first, last] = [Math.min(first, time), Math.max(last, time)]
  }
  const named = (key: 'asset' | 'sensor' | 'unit') =>
    opened.keys[key] ? [...new Set(series.map((one) => one[key]))] : []
  const columns = wanted.map((heading, at): TableColumn => {
    const filled = series.flatMap(({ values }) => values[at].filter(Number.isFinite))
    return { ...heading, samples: Float32Array.from(filled) }
  })
  return {
    columns,
    timeDoubt,
    log: {
      rows,
      firstTime: timeDoubt ? null : first,
      lastTime: timeDoubt ? null : last,
      /** What its rows name, where it has such columns. */
      assets: named('asset'),
      sensors: named('sensor'),
      units: named('unit'),
    },
  }
}

export function describeSpectra(opened: OpenedSpectra, wanted: ScaledHeading[]) {
  const { firstHz, stepHz, lines } = opened.read(wanted)
  const count = lines[0]?.length ?? 0
  return {
    columns: wanted.map((heading, at): TableColumn => ({ ...heading, samples: lines[at] })),
    spectrum: {
      lines: count,
      firstHz,
      lastHz: Number((firstHz + (count - 1) * stepHz).toPrecision(7)),
      window: parseWindow(opened.window),
      /** As the file spells it, even if unrecognised. */
      statedWindow: opened.window,
    },
  }
}
