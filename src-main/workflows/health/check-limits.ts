import { UserError } from '../../user-error.ts'
import { indicatorFacts, type Indicator, type Limits } from '../../vocabulary.ts'

export function checkLimits(indicator: Indicator, limits: Limits | null): void {
  const given = limits?.filter((limit) => limit !== null) ?? []
  if (given.some((limit, at) => at > 0 && limit <= given[at - 1])) {
    throw new UserError(
      `The limits ${given.join(', ')} do not ascend.`,
      'Give mild, moderate and fault in that order.',
    )
  }
  if (indicatorFacts(indicator).range !== 'heat' && given.some((limit) => limit <= 0)) {
    throw new UserError(
      'A limit of zero or less is always exceeded.',
      'Give one above zero, or none.',
    )
  }
}
