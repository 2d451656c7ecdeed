import { parseNumber } from '../formats/number.ts'
import { UserError } from '../user-error.ts'
import {
  INDICATOR_NAMES,
  indicatorFacts,
  inShownOrder,
  isOwnBand,
  isSameName,
  UNDER_A_THOUSAND,
  type Indicator,
  type Limits,
} from '../vocabulary.ts'

/** What the user calls it: a band of their own goes by its name. */
export const indicatorName = (indicator: Indicator) =>
  isOwnBand(indicator) ? indicatorFacts(indicator).title : indicator

/** A built-in indicator, or one of those that are `held`. */
export function indicatorNamed(given: string, held: Indicator[]): Indicator {
  const known = inShownOrder([...INDICATOR_NAMES, ...held])
  const found = known.find((one) => one === given || isSameName(indicatorName(one), given))
  if (found) return found
  throw new UserError(
    `--indicator: there is no indicator named "${given}" that has a value.`,
    `Choose from ${known.map(indicatorName).join(', ')}.`,
  )
}

export function parseLimits(text: string): Limits | null {
  if (text.toLowerCase() === 'auto') return null
  // With decimal commas, semicolons part them.
  const parts = text.split(text.includes(';') ? ';' : ',').map((part) => part.trim())
  if (parts.length !== 3) {
    throw new UserError(
      `"${text}" is not three limits.`,
      'Give them as in 2.8,4.5,7.1 or none,4.5,7.1.',
    )
  }
  return parts.map((part) =>
    /^(none|-|)$/i.test(part) ? null : parseNumber(part, { most: UNDER_A_THOUSAND }),
  ) as Limits
}
