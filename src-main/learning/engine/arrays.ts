/** A new array that holds these end to end. */
export function joined(arrays: readonly Float32Array[]): Float32Array<ArrayBuffer> {
  const values = new Float32Array(arrays.reduce((total, array) => total + array.length, 0))
  let offset = 0
  for (const array of arrays) {
    values.set(array, offset)
    offset += array.length
  }
  return values
}

/** Moves `values` a `share` of the way to `target`, in place. */
export function blend(values: Float32Array, target: Float32Array, share: number): void {
  for (let at = 0; at < values.length; at++) values[at] += share * (target[at] - values[at])
}
