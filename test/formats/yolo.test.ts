import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { findBoxFile, readBoxFile } from '../../src-main/formats/yolo.ts'
import { scratchFolder } from '../support/scratch.ts'

function read(text) {
  const path = join(scratchFolder(), 'one.txt')
  writeFileSync(path, text)
  return readBoxFile(path, { width: 200, height: 100 })
}

test('reads shares as pixels, whatever the class, the spacing and the line ends', () => {
  expect(read('\ufeff0 0.5 0.5 0.25 0.5\r\n\r\n7\t1  0.25 0.5 5e-1')).toEqual([
    { x: 75, y: 25, width: 50, height: 50 },
    { x: 150, y: 0, width: 50, height: 50 },
  ])
  expect([read(''), read('\n')]).toEqual([[], []])
})

test.for([
  ['0 0.5 0.5 0 0.2', /box on line 1 is empty/],
  ['0 0.5 0.5 0.1 0.1\n0 100 50 20 20', /Line 2.*not a YOLO box/],
  ['0 0.1 0.1 0.2 0.1 0.2 0.2', /not a YOLO box/],
  ['0 0.5 0.5 NaN 0.1', /not a YOLO box/],
  ['0.5 0.5 0.1 0.1 0', /not a YOLO box/],
])('refuses %j', ([text, message]) => {
  expect(() => read(text)).toThrow(message)
})

test('finds boxes in the labels folder that mirrors the images', () => {
  const folder = scratchFolder()
  mkdirSync(join(folder, 'labels', 'train'), { recursive: true })
  const labels = join(folder, 'labels', 'train', 'a.rf.1.txt')
  writeFileSync(labels, '')
  expect(findBoxFile(join(folder, 'images', 'train', 'a.rf.1.jpg'))).toBe(labels)
  expect(findBoxFile(join(folder, 'images', 'train', 'b.jpg'))).toBeUndefined()
})
