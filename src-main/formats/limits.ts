import { UserError } from '../user-error.ts'

/** Each lies well above real use. docs/file-formats.md and docs/instrument-files.md state them. */
const LIMITS = {
  'bytes of text': 4e9,
  'bytes of binary data': 1e9,
  'bytes of instrument data': 64e9,
  'bytes of workbook': 400e6,
  'bytes of description': 16e6,
  "bytes of a collector's export": 200e6,
  'bytes of manifest': 50e6,
  'characters in a line': 65_536,
  samples: 200e6,
  'lines of spectra': 4e6,
  channels: 1024,
  variables: 100_000,
  segments: 2e6,
  cells: 20e6,
  'levels of nesting': 32,
}

export type Limit = keyof typeof LIMITS

/** Larger values are an instrument's overload marker, and their squares overflow a float. */
export const LARGEST_SAMPLE = 1e18

export function checkLimit(count: number, limit: Limit): void {
  if (count <= LIMITS[limit]) return
  throw new UserError(
    `The file has more than ${LIMITS[limit].toLocaleString('en')} ${limit}, which is the limit.`,
    'Export a smaller part, with one column for each channel.',
  )
}
