import type { z } from 'zod'
import { UserError } from '../user-error.ts'

/**
 * Gives the reader of one JSON column. `what` names it in an error, followed by the row's `id`. The
 * schema is built at the first reading, which spares every start-up, and it only checks: the value
 * comes back as it was stored, with any keys that the schema does not name.
 */
export function jsonReader<Value>(what: string, schemaOf: () => z.ZodType) {
  let schema: z.ZodType | undefined
  return (text: string, id?: number): Value => {
    const damaged = (how: string) =>
      new UserError(
        `The stored ${what}${id === undefined ? '' : ` ${id}`} is damaged: ${how}.`,
        'Restore a backup of the workspace.',
      )
    let value: unknown
    try {
      value = JSON.parse(text)
    } catch {
      throw damaged('it is not JSON')
    }
    const issue = (schema ??= schemaOf()).safeParse(value).error?.issues[0]
    if (issue) throw damaged(`${issue.path.join('.') || 'it'} is missing or not valid`)
    return value as Value
  }
}
