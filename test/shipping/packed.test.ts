import { execFileSync } from 'node:child_process'
import { existsSync, globSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Arch, build, Platform } from 'electron-builder'
import { beforeAll, expect, test } from 'vitest'
import { openDesktop } from '../desktop/open-desktop.ts'
import { ROOT } from '../desktop/programs.ts'
import { noPublicData, publicData } from '../support/public-data.ts'
import { scratchFolder } from '../support/scratch.ts'
import { buildStandIn } from '../support/stand-ins/libraries.ts'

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
    const native = filesIn(app, '**/*.node').filter((path) => !/koffi|keyring/.test(path))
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

test('every part of the packed code loads', () => {
  const parts = filesIn(linux, 'out/main/chunks/*.js').map((path) => `import './${path}'`)
  expect(parts.length).toBeGreaterThan(20)
  execFileSync(process.execPath, ['--input-type=module'], { cwd: linux, input: parts.join('\n') })
})

test('the main job runs from the packed files', async () => {
  const { call } = await openDesktop(linux, scratchFolder())
  await call('imports.simulate', { asset: 'Gearbox', count: 40, seed: 1 })
  const assetId = (await call('assets.find', { name: 'Gearbox' })).id
  await call('labels.cluster', { assetId })
  await call('training.train', { assetId, target: 'level', method: 'joint', epochs: 2 })
  expect(await call('assessments.stored', { assetId })).toHaveLength(40)
  const { pdf } = await call('reports.pdf', { assetId, comments: '泵' })
  expect(Buffer.from(pdf, 'base64').toString('latin1')).toMatch(/^%PDF-[^]*NotoSans/)
  expect(await call('detector.regions', { frameId: 1 })).not.toEqual([])
})

test.skipIf(noPublicData)('each reader finds its library in the packed files', async () => {
  const { call } = await openDesktop(linux, scratchFolder())
  const hdf5 = publicData('formats/mat/v7.3-mat73/testfile1.mat')
  expect((await call('imports.inspect', { path: hdf5 })).channels).not.toEqual([])
  for (const name of ['test_image.jpg', 'FLIR_E40.jpg', 'example_radiometric.tiff']) {
    const reading = { frames: { kelvinPerCount: name.endsWith('.tiff') ? 0.04 : undefined } }
    const { frame } = await call('imports.inspect', {
      path: publicData('radiometric', name),
      reading,
    })
    expect(frame.maxC).toBeGreaterThan(frame.minC)
  }
})

test('the keyring’s library loads from the packed files', () => {
  const input = "console.log(typeof require('@napi-rs/keyring').Entry)"
  expect(execFileSync(process.execPath, { cwd: linux, input, encoding: 'utf8' })).toBe('function\n')
})

test('drivers find their libraries in the packed files', async () => {
  const { call } = await openDesktop(linux, scratchFolder(), buildStandIn('libuldaq').env)
  expect(JSON.stringify(await call('monitoring.findDevices'))).toContain('USB-1608FS-Plus')
})
