/** Remembers `build`'s results for the `limit` argument lists that were used last. */
export function memoize<Arguments extends (number | string)[], Result extends object>(
  limit: number,
  build: (...values: Arguments) => Result,
): (...values: Arguments) => Result {
  const results = new Map<string, Result>()
  return (...values) => {
    const key = values.join()
    const result = results.get(key) ?? build(...values)
    // A Map keeps the order of insertion, so its first key is the one unused for longest.
    results.delete(key)
    results.set(key, result)
    if (results.size > limit) results.delete(results.keys().next().value!)
    return result
  }
}
