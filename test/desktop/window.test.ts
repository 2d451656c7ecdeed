import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { scratchFolder } from '../support/scratch.ts'
import { openDesktop, startDesktop } from './open-desktop.ts'
import { copyOfBuild } from './programs.ts'

describe('the window', () => {
  let desktop, seen

  beforeAll(async () => {
    desktop = await openDesktop(copyOfBuild(), scratchFolder())
    seen = await desktop.act('look')
  })

  test('gives the page the bridge and no other power', async () => {
    expect(seen.options.webPreferences).toEqual({
      preload: expect.stringMatching(/bridge\.cjs$/),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
      backgroundThrottling: false,
    })
    expect(seen.exposed).toEqual({ millwright: ['call', 'choosePaths', 'pathOf'] })
  })

  test.for([
    ['media', 'audio', true],
    ['media', 'video', false],
    ['geolocation', undefined, false],
  ])('answers a request for %s (%s) with %s', async ([permission, type, allowed]) => {
    expect(await desktop.act('askPermission', permission, type)).toEqual({
      checked: allowed,
      granted: allowed,
    })
  })

  test('neither navigates nor opens another', async () => {
    expect(await desktop.act('navigate', 'file:///other.html')).toBe(false)
    expect(await desktop.act('openWindow', 'file:///other.html')).toEqual({ action: 'deny' })
  })

  test('fits a small display, and is remembered', () => {
    expect(seen.options).toMatchObject({
      width: 1280,
      height: 672,
      name: 'main',
      windowStatePersistence: true,
    })
  })

  test('comes forward when the program is started again, and that second one ends', async () => {
    expect(await desktop.act('startAgainWhileMinimised')).toBe('focused')
    const second = startDesktop(copyOfBuild(), scratchFolder(), { STAND_IN_ALREADY_OPEN: '1' })
    expect(await second.ended).toMatchObject({ code: 0, output: 'Millwright is already open.\n' })
  })

  test('has a menu with Exit and the clipboard', () => {
    expect(seen.menu.slice(0, 2)).toEqual([{ role: 'fileMenu' }, { role: 'editMenu' }])
  })

  test('loads a page whose files are found from file://', () => {
    const links = [...readFileSync(seen.file, 'utf8').matchAll(/(?:src|href)="(?!data:)(.+?)"/g)]
    expect(links.length).toBeGreaterThan(0)
    for (const [, link] of links) {
      expect(link).toMatch(/^\.\//)
      expect(existsSync(join(dirname(seen.file), link)), link).toBe(true)
    }
  })

  test('loads a page that carries its own policy, as file:// has no headers', () => {
    const page = readFileSync(seen.file, 'utf8')
    const [, policy] = /http-equiv="Content-Security-Policy"\s+content="([^"]+)"/.exec(page)
    expect(policy).toMatch(/default-src '(none|self)'/)
    expect(policy).not.toMatch(/unsafe-eval|script-src[^;]*unsafe-inline/)
  })

  test.for([
    ['files', ['openFile', 'multiSelections']],
    ['folder', ['openDirectory']],
    ['manifest', ['openFile']],
  ])('asks for %s in the system’s dialog', async ([what, properties]) => {
    expect(await desktop.act('choosePaths', what, ['C:\\Données'])).toMatchObject({
      paths: ['C:\\Données'],
      dialog: { properties },
    })
  })

  test('gives no paths when the dialog is cancelled', async () => {
    expect((await desktop.act('choosePaths', 'files', [])).paths).toEqual([])
  })

  test('saves a download through a dialog that keeps its type', async () => {
    expect(await desktop.act('download', 'Pump 1.2 report.pdf')).toEqual({
      prevented: false,
      dialog: { title: 'Save', filters: [{ name: 'PDF file', extensions: ['pdf'] }] },
    })
  })
})

test.for([
  ['its page is missing', (out) => rmSync(join(out, 'renderer/index.html')), /index\.html/],
  [
    'its preload script needs Node',
    (out) => writeFileSync(join(out, 'preload/bridge.cjs'), 'require("node:fs")'),
    /module not found/,
  ],
])('the program says why and fails when %s', async ([, damage, cause]) => {
  const build = copyOfBuild()
  damage(join(build, 'out'))
  const { code, output } = await startDesktop(build, scratchFolder()).ended
  expect(code).toBe(1)
  expect(output).toMatch(/^Millwright cannot start: /)
  expect(output).toMatch(cause)
})
