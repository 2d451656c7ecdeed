import { expect, test } from 'vitest'
import { fileName, withoutFolders } from '../../src-main/reports/wording.ts'

test.each([
  ['/data/North, line 2/a, b.csv', 'a, b.csv'],
  ['run/a.csv, run/b.csv', 'a.csv, b.csv'],
  ['C:\\data\\one, D:\\data\\two', 'one, two'],
])('the files of %s', (files, names) => expect(fileName(files)).toBe(names))

test.each([
  ['There is no folder /mnt/St. Ann 2.0/in.', 'There is no folder in.'],
  ['You may not read \\\\server\\Line 2\\in.', 'You may not read in.'],
  ['Folder /a/in: /a/in/b.csv is in mm/s, not g.', 'Folder in: b.csv is in mm/s, not g.'],
  [
    'plant/pump at mqtt://broker/a reads 1 / 2 mm/s',
    'plant/pump at mqtt://broker/a reads 1 / 2 mm/s',
  ],
])('a message loses only its folders: %s', (message, expected) =>
  expect(withoutFolders(message)).toBe(expected),
)
