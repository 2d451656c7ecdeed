import { expect, test } from 'vitest'
import { asFloats, read, valuesOf } from '../checks.ts'

const VOLTS = Array.from({ length: 60 }, (_, row) => Number(Math.sin(row).toFixed(3)))
const rows = (toLine) =>
  VOLTS.map((volts, row) => `${toLine(((row - 30) / 2000).toExponential(5), volts, row)}\n`).join(
    '',
  )
const BESIDE = [
  'Record Length,6.0e+01',
  'Sample Interval,5.0e-04',
  ',',
  'Source,CH1',
  'Vertical Units,V',
  'Horizontal Units,s',
  'Model Number,TDS2024B',
]
const pairs = rows((time, volts) => `${time},${volts}`)

test.each(
  Object.entries({
    'Rigol, with an increment': `X,CH1,Start,Increment,\nSequence,Volt,-1.5e-02,5.000000e-04\n${rows((_, volts, row) => `${row},${volts},`)}`,
    'Rigol, with times': `X,CH1,\nSecond,Volt,\n${pairs}`,
    'Rigol, with the unit in the name': `Time(s),CH1V\n${pairs}`,
    'Rigol, with the step in the header': `CH1(V),t0 = -0.015s, tInc = 0.0005,\n${rows((_, volts) => `${volts},,`)}`,
    Keysight: `x-axis,1\nsecond,Volt\n-15.5E-03,\n${pairs}`,
    'Keysight, below a title': `sep=,\nPump 3\n\nx-axis,1\nsecond,Volt\n${pairs}`,
    Pico: `Time,CH1\n(s),(V)\n\n${pairs}`,
    Siglent: `Record Length,Analog:60\nSample Interval,CH1:0.0005\nVertical Units,CH1:V\nHorizontal Units,s\nSource,CH1\nSecond,Value\n${pairs}`,
    'Tektronix, with settings above': `Model,MSO2024\n\nHorizontal Units,S\nSample Interval,0.0005\nRecord Length,60\nVertical Units,V\nLabel,\nTIME,CH1\n${pairs}`,
    'Tektronix, with settings beside': rows(
      (time, volts, row) => `${BESIDE[row] ?? ','},,  ${time},  ${volts},`,
    ),
  }),
)('%s gives its channel, unit, rate and every sample', async (_, text) => {
  const recording = await read(text)
  expect(recording.channels).toMatchObject([{ name: 'CH1', unit: 'V', rateHz: 2000 }])
  expect(valuesOf(recording)).toEqual(asFloats([VOLTS]))
})
