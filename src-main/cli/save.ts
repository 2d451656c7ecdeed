import { createReadStream, statSync } from 'node:fs'
import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { buffer } from 'node:stream/consumers'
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

/** What tells each kind of output: "%PDF", a header's "asset,simulated", and so on. */
const KINDS = {
  PDF: sameStart(4),
  'Millwright table': sameStart(18),
  'Millwright workbook': sameParts,
  'Millwright model': sameStart(14),
  'Millwright model’s description': sameStart(37),
}

/** Replaces only a file of the same kind, so that a slip cannot cost a recording or a database. */
export async function save(file: string, content: Buffer, kind: keyof typeof KINDS) {
  await checkReplaceable(file, content, kind)
  await mkdir(dirname(file), { recursive: true })
  await writeFile(file, content)
}

export async function checkReplaceable(file: string, content: Buffer, kind: keyof typeof KINDS) {
  const existing = statSync(file, { throwIfNoEntry: false })
  if (existing?.isDirectory()) throw new UserError(`${file} is a folder.`, 'Name a file in it.')
  if (!existing?.size || (await KINDS[kind](file, content).catch(() => false))) return
  throw new UserError(
    `${file} exists and is not a ${kind}, so it is left as it is.`,
    'Choose another name.',
  )
}
