/** A pulse begins above the upper share of the signal's range, and ends below the lower. */
const RISEN_SHARE = 0.6
const FALLEN_SHARE = 0.4

/** Noise crosses any threshold, but not evenly: this share of the gaps must be near their median. */
const EVEN_SHARE = 0.8
const GAP_TOLERANCE = 0.2

/** Two gaps are the fewest that can agree. */
const FEWEST_PULSES = 3

/** How often a tachometer's pulses come, in Hz; null where there is no even train of them. */
export function pulseRateHz(samples: Float32Array, rateHz: number): number | null {
  const edges = risingEdges(samples)
  if (edges.length < FEWEST_PULSES) return null
  const gaps = Float64Array.from(edges.slice(1), (edge, at) => edge - edges[at]).sort()
  const median = gaps[gaps.length >> 1]
  // A missed or a doubled pulse is left out, so that it does not move the mean.
  const even = gaps.filter((gap) => Math.abs(gap / median - 1) <= GAP_TOLERANCE)
  if (even.length < EVEN_SHARE * gaps.length) return null
  return (rateHz * even.length) / even.reduce((sum, gap) => sum + gap, 0)
}

/** In samples, interpolated between them. */
function risingEdges(samples: Float32Array): number[] {
  let [lowest, highest] = [Infinity, -Infinity]
  for (const value of samples) {
    if (value < lowest) lowest = value
    if (value > highest) highest = value
  }
  const risen = lowest + RISEN_SHARE * (highest - lowest)
  const fallen = lowest + FALLEN_SHARE * (highest - lowest)
  const edges: number[] = []
  let armed = false
  for (let index = 0; index < samples.length; index++) {
    const value = samples[index]
    if (value < fallen) armed = true
    if (!armed || value <= risen) continue
    armed = false
    edges.push(index - (value - risen) / (value - samples[index - 1]))
  }
  return edges
}
