/** The poles of IEC 61672-1's A curve. */
const POLES_HZ = [20.598997, 107.65265, 737.86223, 12_194.217]

function response(hz: number): number {
  const [first, second, third, fourth] = POLES_HZ.map((pole) => hz * hz + pole * pole)
  return hz ** 4 / (first * Math.sqrt(second * third) * fourth)
}

/** The factor that A-weighting puts on an amplitude: 1 at 1 kHz. */
export const aWeighting = (hz: number) => response(hz) / response(1000)
