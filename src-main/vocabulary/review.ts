export const EXCEPTION_KINDS = {
  case: 'Case',
  again: 'Measure again',
  doubt: 'In doubt',
  sensor: 'Failed sensor',
} as const

export type ExceptionKind = keyof typeof EXCEPTION_KINDS

export const exceptionTitle = (one: { kind: ExceptionKind; case: { number: number } | null }) =>
  one.case ? `Case ${one.case.number}` : EXCEPTION_KINDS[one.kind]

/** A failed sensor's says since when, as all that it shows is older. */
export function exceptionCause(
  one: { kind: ExceptionKind; cause: string; case: { openedAt: number | null } | null },
  day: (time: number) => string,
): string {
  const since = one.kind === 'sensor' && one.case?.openedAt
  return since ? `${one.cause}, since ${day(since)}` : one.cause
}
