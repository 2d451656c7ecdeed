const SECOND = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'medium' })

export const exactMoment = (time: number) => SECOND.format(time)

export const size = (bytes: number) =>
  bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`

/** Whether each is a number, and none still empty or half typed. */
export const allStated = (...values: (number | null | undefined)[]) => values.every(Number.isFinite)

/** A copy that a form may change. It also strips Vue's proxies. */
export const copyOf = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value))
