const column = (text) => text.padStart(9)

/** As the collector prints a number: few digits, no leading zero, and 9.1e-5 as 9.1-5. */
function printed(value) {
  if (value !== 0 && Math.abs(value) < 1e-4) return value.toExponential(1).replace('e', '')
  return value.toFixed(4).replace(/^(-?)0\./, '$1.')
}

const rounded = (tick) =>
  (tick >= 1000 ? tick.toFixed(1) : tick.toPrecision(4)).replace(/^0\./, '.')

/** One record of a route collector's text export. `step` is in the unit of `axis`. */
export function collectorRecord({
  values,
  step = 1000 / 2560,
  pairs = 4,
  axis = 'Time (mS)',
  equipment = 'Feed Pump',
  point = 'FP-01     -M1H  -->  Motor Outboard Horizontal',
  date = '05-Mar-24 10:30:00',
  amplitude = 'Acceleration in G-s',
}) {
  const length = Math.ceil(values.length / pairs)
  const rows = Array.from({ length }, (_, row) =>
    Array.from({ length: pairs }, (_, pair) => row + pair * length)
      .filter((at) => at < values.length)
      .map((at) => `${column(rounded(at * step))} ${column(printed(values[at]))}`)
      .join(' '),
  )
  const lines = [
    `          ${axis.startsWith('Time') ? 'Waveform' : 'Spectrum'} Amplitudes`,
    '          *******************',
    `       Equipment:\t${equipment}`,
    `       Meas. Point:  ${point}`,
    `       Date/Time:  ${date}   Amplitude:  ${amplitude}`,
    '   ',
    ` ${axis} Amplitude`.repeat(pairs),
    ' --------- ---------'.repeat(pairs),
    ...rows,
  ]
  return `${lines.join('\n')}\n`
}

/** A tone whose numbers print exactly. Another `seed` gives other samples. */
export const tone = (length, seed = 1) =>
  Array.from({ length }, (_, at) => Math.round(1e4 * Math.sin(0.11 * at + seed)) / 1e4 || 0)
