import { z } from 'zod'

/** Of an asset, a sensor or a condition. */
export const name = z
  .string()
  .normalize('NFC')
  .trim()
  .min(1, 'must not be empty')
  .max(120, 'must be at most 120 characters')
  .regex(/^\P{Cc}*$/u, 'must be one line of plain text')
