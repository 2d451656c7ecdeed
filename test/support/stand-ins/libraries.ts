import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratchFolder } from '../scratch.ts'

/**
 * Builds `libuldaq`, `cbw64` or `media-foundation`. A process with `env` uses it as its driver.
 * `cause` takes 'unplugged', 'stalled', 'crash', 'permission', and for MCC 'overrun', 'busy' or
 * 'leap'; '' ends the trouble. A crash and a leap happen once.
 */
export function buildStandIn(name) {
  const folder = scratchFolder()
  const [path, trouble] = [join(folder, `${name}.so`), join(folder, 'trouble')]
  const source = join(import.meta.dirname, `${name}.c`)
  const options = ['-shared', '-fPIC', '-O1', '-pthread', `-DSTAND_IN_TROUBLE="${trouble}"`]
  execFileSync('cc', [...options, '-o', path, source, '-lm'])
  const variable = `MILLWRIGHT_${name === 'media-foundation' ? 'MEDIA_FOUNDATION' : 'MCC_LIBRARY'}`
  return { path, trouble, env: { [variable]: path }, cause: (word) => writeFileSync(trouble, word) }
}

/** Settings for accelerometers of 100 mV/g, on which the stand-in's sine has a peak of 5 g. */
export const mccSettings = (inputs = [0, 1, 2, 3, 4, 5], rateHz = 20_480) => ({
  kind: 'mcc',
  serial: null,
  rateHz,
  channels: inputs.map((input) => ({
    input,
    sensor: `point-${input}`,
    kind: 'vibration',
    unit: 'g',
    rangeVolts: input % 2 === 0 ? 5 : 2,
    millivoltsPerUnit: 100,
  })),
})
