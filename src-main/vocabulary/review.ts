export const EXCEPTION_KINDS = {
  case: 'Case',
  again: 'Measure again',
  doubt: 'In doubt',
  sensor: 'Failed sensor',
} as const

export type ExceptionKind = keyof typeof EXCEPTION_KINDS

export const exceptionTitle = (one: { kind: ExceptionKind; case: { number: number } | null }) =>
  one.case ? `Case ${one.case.number}` : EXCEPTION_KINDS[one.kind]
