import { UserError } from '../user-error.ts'
import { LEVELS, type Level } from '../vocabulary.ts'
import { quote, readNumber } from './number.ts'

/** A level's number, or its name in any case. */
export function parseLevel(text: string): Level {
  const found = LEVELS.find(
    ({ level, name }) =>
      level === readNumber(text, null) || name.toLowerCase() === text.trim().toLowerCase(),
  )
  if (found) return found.level
  const names = LEVELS.map(({ name }) => name.toLowerCase()).join(', ')
  throw new UserError(`${quote(text)} is not a level.`, `Write 0 to 3, or one of ${names}.`)
}
