import { createReadStream, statSync } from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { UserError } from '../user-error.ts'

/** How many of its first bytes tell each kind of output: "%PDF", and a header's "asset,simulated". */
const SIGNATURE_BYTES = { PDF: 4, 'Millwright table': 18 }

/** Replaces only a file of the same kind, so that a slip cannot cost a recording or a database. */
export async function save(file: string, content: Buffer, kind: keyof typeof SIGNATURE_BYTES) {
  const existing = statSync(file, { throwIfNoEntry: false })
  if (existing?.isDirectory()) throw new UserError(`${file} is a folder.`, 'Name a file in it.')
  if (existing?.size) {
    const length = SIGNATURE_BYTES[kind]
    const start = await buffer(createReadStream(file, { end: length - 1 }))
    if (!start.equals(content.subarray(0, length))) {
      throw new UserError(
        `${file} exists and is not a ${kind}, so it is left as it is.`,
        'Choose another name.',
      )
    }
  }
  await mkdir(dirname(file), { recursive: true })
  await writeFile(file, content)
}
