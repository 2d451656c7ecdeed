/**
 * Fills `out` with the samples from `start` on, as if the record were mirrored at both ends. A
 * filter then meets no step there, whatever the offset. `samples` must not be empty.
 */
export function readMirrored(samples: Float32Array, start: number, out: Float64Array): void {
  const insideFrom = Math.min(out.length, Math.max(0, -start))
  const insideTo = Math.max(insideFrom, Math.min(out.length, samples.length - start))
  out.set(samples.subarray(start + insideFrom, start + insideTo), insideFrom)
  for (let index = 0; index < insideFrom; index++) out[index] = mirrored(samples, start + index)
  for (let index = insideTo; index < out.length; index++) {
    out[index] = mirrored(samples, start + index)
  }
}

function mirrored(samples: Float32Array, index: number): number {
  const last = samples.length - 1
  if (last === 0) return samples[0]
  return samples[last - Math.abs(last - (Math.abs(index) % (2 * last)))]
}
