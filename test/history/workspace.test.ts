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

test('an upgrade happens wholly or not at all, after a copy of the tables that it changes', () => {
  const folder = scratchFolder()
  const database = new Database(join(folder, 'millwright.db'))
  database.pragma('journal_mode = WAL')
  const values = (from) => from.prepare('SELECT x FROM a').pluck().all()
  const first = ['CREATE TABLE a (x); CREATE TABLE b (y)', 'INSERT INTO a VALUES (1)']
  migrate(database, first)

  const second = [...first, 'UPDATE a SET x = 2']
  expect(() => migrate(database, [...second, 'NONSENSE'])).toThrow()
  expect(values(database)).toEqual([1])
  expect(database.pragma('user_version', { simple: true })).toBe(2)

  migrate(database, second)
  expect(values(database)).toEqual([2])
  const copy = new Database(join(folder, 'copies', 'tables-of-version-2.db'))
  expect(values(copy)).toEqual([1])
  expect(copy.prepare('SELECT name FROM sqlite_schema').pluck().all()).toEqual(['a'])
})

test('simulated and real data never share an asset', () => {
  const workspace = openWorkspace(scratchFolder())
  ensureAsset(workspace, 'Fan', true)
  expect(() => ensureAsset(workspace, 'fan', false)).toThrow(/simulated/)
})
