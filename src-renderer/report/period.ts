/** Sweden writes a local day as 2026-03-14, as a date field and the API do. */
function dayOf(year: number, month: number, day: number) {
  return new Date(year, month, day).toLocaleDateString('sv-SE')
}

type Days = (year: number, month: number, day: number) => { from: string; to: string }

const lastDays =
  (count: number): Days =>
  (year, month, day) => ({ from: dayOf(year, month, day + 1 - count), to: '' })

const PERIODS = {
  'Whole history': () => ({ from: '', to: '' }),
  'Last 7 days': lastDays(7),
  'Last 30 days': lastDays(30),
  'Last 365 days': lastDays(365),
  'Previous month': (year, month) => ({
    from: dayOf(year, month - 1, 1),
    to: dayOf(year, month, 0),
  }),
} satisfies Record<string, Days>

/** Each with its first and last day. An empty one leaves that end open. */
export function usualPeriods(now = new Date()) {
  return Object.entries<Days>(PERIODS).map(([name, days]) => ({
    name,
    ...days(now.getFullYear(), now.getMonth(), now.getDate()),
  }))
}
