import { join } from 'node:path'
import { expect, test } from 'vitest'
import { toFailure } from '../../src-main/user-error.ts'
import { browseFolder, makeFolder } from '../../src-main/workflows/import/browse.ts'
import { scratchFolder } from '../support/scratch.ts'

test('a folder is made once, and only where it was asked for', async () => {
  const folder = scratchFolder()
  const path = await makeFolder(folder, 'March')
  expect((await browseFolder(folder)).entries).toEqual([{ name: 'March', path, isFolder: true }])
  expect((await makeFolder(folder, 'March').catch(toFailure)).reason).toBe(
    `${path} exists already.`,
  )
  await expect(makeFolder(folder, '../March')).rejects.toThrow(/cannot be named/)
})

test('a path that is not there is said so in plain words', async () => {
  const path = join(scratchFolder(), 'gone')
  expect(await browseFolder(path).catch(toFailure)).toEqual({
    reason: `${path} does not exist.`,
    remedy: 'Check the path.',
  })
})
