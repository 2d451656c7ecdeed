import { createReadStream, realpathSync, statSync } from 'node:fs'
import { readFile, writeFile } from 'node:fs/promises'
import { buffer } from 'node:stream/consumers'
import { writeWhole } from '../history/partial.ts'
import { UserError } from '../user-error.ts'

type Likeness = (file: string, content: Buffer) => Promise<boolean>

const sameStart =
  (length: number): Likeness =>
  async (file, content) =>
    (await buffer(createReadStream(file, { end: length - 1 }))).equals(content.subarray(0, length))

/** A spreadsheet program adds parts when it saves, so one that has been worked on is kept too. */
const sameParts: Likeness = async (file, content) => {
  const { unzipSync } = await import('fflate')
  function partsOf(archive: Buffer) {
    const names: string[] = []
    unzipSync(archive, { filter: ({ name }) => names.push(name) < 0 })
    return names.sort().join()
  }
  return (await sameStart(4)(file, content)) && partsOf(await readFile(file)) === partsOf(content)
}

/** A reader's notes or a signature are saved as a second revision, or by rewriting its trailer. */
const isOwnReport: Likeness = async (file) => {
  const text = await readFile(file, 'latin1')
  const creator = /\/Creator (\d+) 0 R/.exec(text)?.[1]
  return text.includes(`\n${creator} 0 obj\n(Millwright)\n`) && text.split('%%EOF').length === 2
}

/** The first line, up to a table's first column that differs from asset to asset. */
const OWN_COLUMNS = 18

/** What tells each kind of output. A model names Millwright within its first bytes. */
const KINDS = {
  'Millwright report': isOwnReport,
  'Millwright table': sameStart(OWN_COLUMNS),
  'Millwright workbook': sameParts,
  'copy of this photograph': async (file: string, content: Buffer) =>
    content.equals(await readFile(file)),
  'Millwright model': sameStart(14),
  'Millwright model’s description': sameStart(37),
}

export function tableFormatOf(path: string): 'csv' | 'xlsx' {
  const format = /\.(csv|xlsx)$/i.exec(path)?.[1].toLowerCase()
  if (format) return format as 'csv' | 'xlsx'
  throw new UserError(
    `${path} is neither a CSV nor an xlsx file.`,
    'End its name in .csv or .xlsx.',
  )
}

/** A table as the API gives it, in base 64. */
export const saveTable = (path: string, bytes: string) =>
  save(
    path,
    Buffer.from(bytes, 'base64'),
    tableFormatOf(path) === 'csv' ? 'Millwright table' : 'Millwright workbook',
  )

/** Replaces only Millwright's own output of the same kind, so that a slip costs nobody's work. */
export async function save(file: string, content: Buffer, kind: keyof typeof KINDS) {
  await checkReplaceable(file, content, kind)
  const existing = statSync(file, { throwIfNoEntry: false })
  // A pipe or a device is written to, and never replaced.
  if (existing && !existing.isFile()) await writeFile(file, content)
  else writeWhole(existing ? realpathSync(file) : file, content, existing?.mode)
}

export async function checkReplaceable(file: string, content: Buffer, kind: keyof typeof KINDS) {
  const existing = statSync(file, { throwIfNoEntry: false })
  if (existing?.isDirectory()) throw new UserError(`${file} is a folder.`, 'Name a file in it.')
  if (!existing?.size || (await KINDS[kind](file, content).catch(() => false))) return
  throw new UserError(
    `${file} exists and is not a ${kind} as it was written, so it is left as it is.`,
    'Choose another name.',
  )
}
