import { existsSync, globSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Arch, build, Platform } from 'electron-builder'
import { beforeAll, expect, test } from 'vitest'
import { openDesktop } from '../desktop/open-desktop.ts'
import { ROOT } from '../desktop/programs.ts'
import { scratchFolder } from '../support/scratch.ts'

const MOST_BYTES = 150e6

/** The app's own part, packed around an empty file in Electron's place. */
async function pack(platform, executable, folder) {
  const [electronDist, output] = [scratchFolder(), scratchFolder()]
  mkdirSync(join(electronDist, 'resources'))
  writeFileSync(join(electronDist, executable), '')
  await build({
    projectDir: ROOT,
    targets: platform.createTarget('dir', Arch.x64),
    config: { electronDist, directories: { output }, win: { signAndEditExecutable: false } },
  })
  return join(output, folder, 'resources/app')
}

const filesIn = (app, pattern) =>
  globSync(pattern, { cwd: app }).filter((path) => statSync(join(app, path)).isFile())

let linux, windows

beforeAll(async () => {
  linux = await pack(Platform.LINUX, 'electron', 'linux-unpacked')
  windows = await pack(Platform.WINDOWS, 'electron.exe', 'win-unpacked')
})

test('each platform gets its own native code and no other, within the size limit', () => {
  for (const [app, platform] of [
    [linux, 'linux'],
    [windows, 'win32'],
  ]) {
    const native = filesIn(app, '**/*.node').filter((path) => !path.includes('koffi'))
    expect(native.sort()).toEqual([
      `node_modules/better-sqlite3/prebuilds/${platform}-x64.node`,
      `node_modules/onnxruntime-node/bin/napi-v6/${platform}/x64/onnxruntime_binding.node`,
    ])
    expect(existsSync(join(app, 'node_modules/node'))).toBe(false)
    const bytes = filesIn(app, '**').reduce((sum, path) => sum + statSync(join(app, path)).size, 0)
    console.log(`${platform}: ${(bytes / 1e6).toFixed(0)} MB`)
    expect(bytes).toBeLessThan(MOST_BYTES)
  }
})

test('the packed screens name nothing on a network', () => {
  const page = readFileSync(join(linux, 'out/renderer/index.html'), 'utf8')
  expect(page).toContain("default-src 'none'")
  expect(page).not.toMatch(/https?:/)
})

test('the main job runs from the packed files', async () => {
  const { call } = await openDesktop(linux, scratchFolder())
  await call('imports.simulate', { asset: 'Gearbox', count: 40, seed: 1 })
  const assetId = (await call('assets.find', { name: 'Gearbox' })).id
  await call('labels.cluster', { assetId })
  await call('training.train', { assetId, target: 'level', method: 'joint', epochs: 2 })
  expect(await call('assessments.stored', { assetId })).toHaveLength(40)
  const { pdf } = await call('reports.pdf', { assetId })
  expect(Buffer.from(pdf, 'base64').toString('latin1', 0, 5)).toBe('%PDF-')
})
