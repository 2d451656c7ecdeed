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
