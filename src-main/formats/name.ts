import { z } from 'zod'
import { UserError } from '../user-error.ts'
import { quote } from './number.ts'
import { withoutFormulaGuard } from './text/labels.ts'

/** Of an asset, a sensor or a condition. */
export const name = z
  .string()
  .normalize('NFC')
  .trim()
  .min(1, 'must not be empty')
  .max(120, 'must be at most 120 characters')
  .regex(/^\P{Cc}*$/u, 'must be one line of plain text')

/** A name that a file gives. Names that look alike must be alike, or one thing would become two. */
export function checkName(text: string, of: string): string {
  const { data, error } = name.safeParse(withoutFormulaGuard(text).replace(/\s+/g, ' '))
  if (!error) return data
  throw new UserError(
    `The ${of} ${quote(text)} ${error.issues[0].message}.`,
    'Give it another name.',
  )
}
