import { symlinkSync } from 'node:fs'
import { join, relative } from 'node:path'
import { expect, test } from 'vitest'
import { compareNaturally, listFiles } from '../../src-main/formats/list-files.ts'
import { scratchFolder } from '../support/scratch.ts'
import { writeFile } from '../support/write-files.ts'

test('a folder gives its files in natural order, without clutter or loops', () => {
  const folder = scratchFolder()
  const names = ['day2/a', 'day10/a', 'run1.csv', 'Run2.csv', 'run10.csv']
  const clutter = ['.DS_Store', 'Thumbs.db', 'day2/desktop.ini', '.git/config', '~$log.xlsx']
  for (const name of [...clutter, ...names.toReversed()]) writeFile(name, '1', folder)
  symlinkSync(folder, join(folder, 'day2/loop'), 'junction')
  const given = relative('.', folder)
  expect(listFiles([given])).toEqual(
    names.map((name) => ({ file: join(given, name), path: join(folder, name) })),
  )
})

test('files, missing paths and empty folders stay as given', () => {
  const given = [writeFile('b', '1'), './missing.csv', scratchFolder(), writeFile('.a', '1')]
  expect(listFiles(given).map(({ file }) => file)).toEqual(given)
})

test('names that differ are never equal in order', () => {
  expect(compareNaturally('run01', 'run1')).toBe(-compareNaturally('run1', 'run01'))
  expect(compareNaturally('run01', 'run1')).not.toBe(0)
})
