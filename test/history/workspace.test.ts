import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { expect, test } from 'vitest'
import { ensureAsset, listAssets } from '../../src-main/history/assets.ts'
import { migrate } from '../../src-main/history/migrate.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { scratchFolder } from '../support/scratch.ts'

test('what was stored is there after reopening', () => {
  const folder = join(scratchFolder(), 'new', 'plant')
  const first = openWorkspace(folder)
  ensureAsset(first, `Pump 'A"; DROP TABLE assets`, false)
  first.close()
  expect(listAssets(openWorkspace(folder))).toMatchObject([{ name: `Pump 'A"; DROP TABLE assets` }])
})

test('a workspace from a newer version is refused untouched', () => {
  const folder = scratchFolder()
  const path = join(folder, 'millwright.db')
  const database = new Database(path)
  database.pragma('user_version = 999')
  database.close()
  const before = readFileSync(path)
  expect(() => openWorkspace(folder)).toThrow(/newer version/)
  expect(readFileSync(path).equals(before)).toBe(true)
})

test('a folder that cannot be written is named', () => {
  const file = join(scratchFolder(), 'a file')
  writeFileSync(file, '')
  expect(() => openWorkspace(join(file, 'plant'))).toThrow(/a file.plant cannot be opened/)
})

test('a file that is no database is named and left alone', () => {
  const folder = scratchFolder()
  writeFileSync(join(folder, 'millwright.db'), 'notes '.repeat(100))
  expect(() => openWorkspace(folder)).toThrow(/not a database/)
  expect(readFileSync(join(folder, 'millwright.db'), 'utf8')).toBe('notes '.repeat(100))
})

test('migrations run in order, once, and each wholly or not at all', () => {
  const database = new Database(':memory:')
  const good = ['CREATE TABLE a (x)', 'INSERT INTO a VALUES (1)']
  migrate(database, good)
  expect(() => migrate(database, [...good, 'INSERT INTO a VALUES (2); NONSENSE'])).toThrow()
  expect(database.prepare('SELECT x FROM a').pluck().all()).toEqual([1])
  expect(database.pragma('user_version', { simple: true })).toBe(2)
})

test('simulated and real data never share an asset', () => {
  const workspace = openWorkspace(scratchFolder())
  ensureAsset(workspace, 'Fan', true)
  expect(() => ensureAsset(workspace, 'fan', false)).toThrow(/simulated/)
})
