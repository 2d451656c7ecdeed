import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import fc from 'fast-check'
import { beforeAll, expect, test } from 'vitest'
import { ensureAsset, listAssets } from '../../src-main/history/assets.ts'
import { writeBackup } from '../../src-main/history/backup.ts'
import { readLog, writeLog } from '../../src-main/history/log.ts'
import { partialFolder } from '../../src-main/history/partial.ts'
import { stageBackup } from '../../src-main/history/restore.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { commandLine } from '../support/command-line.ts'
import { steady, storeHistory } from '../support/histories.ts'
import { scratchFolder } from '../support/scratch.ts'
import { openService, startWorker } from '../support/service.ts'

const file = join(scratchFolder(), 'backups', 'plant.mwbackup')
const namesIn = async ({ api }) => (await api.assets.list()).assets.map(({ name }) => name)
let source

beforeAll(async () => {
  source = openService()
  await source.api.imports.simulate({ asset: 'Gearbox', count: 3 })
  mkdirSync(join(source.workspaceFolder, 'models'), { recursive: true })
  writeFileSync(join(source.workspaceFolder, 'models', 'one.onnx'), 'weights')
  await source.api.safekeeping.backup({ file })
  return source.close
})

function serviceWith(name) {
  const workspaceFolder = scratchFolder()
  const workspace = openWorkspace(workspaceFolder)
  ensureAsset(workspace, name, false)
  workspace.close()
  return openService({ workspaceFolder })
}

test('a restore brings back measurements and models, and can itself be undone', async () => {
  expect(readdirSync(join(file, '..'))).toEqual(['plant.mwbackup'])
  const target = serviceWith('Pump')
  expect(await namesIn(target)).toEqual(['Pump'])
  const { replaced } = await target.api.safekeeping.restore({ file })
  expect(await target.api.assets.get({ assetId: 1 })).toEqual(
    await source.api.assets.get({ assetId: 1 }),
  )
  expect(readFileSync(join(target.workspaceFolder, 'models', 'one.onnx'), 'utf8')).toBe('weights')

  await target.api.safekeeping.restore({ file: replaced })
  expect(await namesIn(target)).toEqual(['Pump'])
  await target.close()
})

test.each(['rubbish '.repeat(1000), '', 'S'])(
  'a damaged workspace can be restored (%#)',
  async (left) => {
    const target = openService()
    writeFileSync(join(target.workspaceFolder, 'millwright.db'), left)
    await expect(namesIn(target)).rejects.toThrow(/Restore a backup/)
    await target.api.safekeeping.restore({ file })
    expect(await namesIn(target)).toEqual(['Gearbox'])
    await target.close()
  },
)

test('a workspace that another program has open is not replaced', async () => {
  const target = serviceWith('Pump')
  const other = openWorkspace(target.workspaceFolder)
  await expect(target.api.safekeeping.restore({ file })).rejects.toThrow(/in use/)
  other.close()
  expect(await namesIn(target)).toEqual(['Pump'])
  await target.close()
})

test('working out verdicts does not stand in the way of a restore', async () => {
  const workspaceFolder = scratchFolder()
  // A short history would be graded on the spot, with no worker.
  storeHistory(workspaceFolder, steady(1000, 1), { name: 'Pump' })
  const other = openWorkspace(workspaceFolder)
  // The first worker never ends by itself, and holds the database until a while after its kill.
  let exit
  const lingering = {
    ...{ send() {}, onMessage() {} },
    onExit: (listener) => (exit = listener),
    kill: () => setTimeout(() => exit(other.close()), 20),
  }
  const workers = [lingering]
  const target = openService({ workspaceFolder, startWorker: () => workers.pop() ?? startWorker() })
  const overview = expect(target.api.assets.overview()).rejects.toThrow(/cancelled/)
  await expect.poll(() => workers).toEqual([])
  await target.api.safekeeping.restore({ file })
  await overview
  expect(await namesIn(target)).toEqual(['Gearbox'])
  await target.close()
})

test('a backup with any byte changed, or cut off anywhere, is refused', async () => {
  const whole = readFileSync(file)
  const broken = join(scratchFolder(), 'broken')
  const place = fc.oneof(fc.nat(whole.length - 1), fc.integer({ min: -60, max: -1 }))
  await fc.assert(
    fc.asyncProperty(place, fc.boolean(), async (given, cut) => {
      const at = (given + whole.length) % whole.length
      writeFileSync(broken, cut ? whole.subarray(0, at) : whole.with(at, whole[at] ^ 4))
      await expect(stageBackup(scratchFolder(), broken, () => {})).rejects.toThrow(
        /damaged, cut off/,
      )
    }),
    { numRuns: 25 },
  )
})

test('a backup holds the moment at which it began, while writing goes on', async () => {
  const workspace = openWorkspace(scratchFolder())
  ensureAsset(workspace, 'First', false)
  const live = join(scratchFolder(), 'live.mwbackup')
  let written = 0
  await writeBackup(workspace, live, ({ stage }) => {
    if (!stage.startsWith('Copying')) ensureAsset(workspace, `Later ${++written}`, false)
  })
  expect(listAssets(workspace).length).toBeGreaterThan(1)
  const target = openService()
  await target.api.safekeeping.restore({ file: live })
  expect(await namesIn(target)).toEqual(['First'])
  await target.close()
})

test('a backup replaces an earlier one, but no other file', async () => {
  const database = join(source.workspaceFolder, 'millwright.db')
  await expect(source.api.safekeeping.backup({ file: database })).rejects.toThrow(/not a backup/)
  expect((await source.api.safekeeping.backup({ file })).bytes).toBeGreaterThan(1e6)
})

test('neither a mistyped nor an empty workspace replaces a backup, and reading creates none', async () => {
  const folder = scratchFolder()
  const { run, json } = commandLine(folder)
  const before = readFileSync(file)
  for (const line of [`backup --out ${file}`, 'overview', 'alarms', 'report --plant --out a.pdf']) {
    expect(json(line, 1).error).toMatch(/There is no workspace/)
  }
  expect(json('status').assets).toEqual([])
  expect(readdirSync(folder)).toEqual([])

  openWorkspace(join(folder, 'default')).close()
  expect(run(`backup --out ${file}`).stderr).toMatch(/has no assets.*left as it is/)
  expect(readFileSync(file).equals(before)).toBe(true)
})

test('another workspace replaces no backup, though one whose asset was renamed does', async () => {
  const folder = scratchFolder()
  const { json } = commandLine(folder)
  const out = join(folder, 'backups', 'plant.mwbackup')
  json('simulate --asset Fan --count 2 --workspace plant')
  json(`backup --workspace plant --out ${out}`)
  const before = readFileSync(out)

  json('asset --asset Fan --create')
  expect(json(`backup --out ${out}`, 1).error).toMatch(/lacks the asset "Fan"/)
  expect(readFileSync(out).equals(before)).toBe(true)

  json('asset --asset Fan --rename Blower --workspace plant')
  json(`backup --workspace plant --out ${out}`)
  expect(readFileSync(out).equals(before)).toBe(false)
  expect(readdirSync(join(out, '..'))).toEqual(['plant.mwbackup'])
})

test('a backup that has rotted is replaced, but not by an empty workspace', async () => {
  const rotten = join(scratchFolder(), 'plant.mwbackup')
  writeFileSync(rotten, readFileSync(file).fill(0, 0, 20_000))
  const empty = openWorkspace(scratchFolder())
  await expect(writeBackup(empty, rotten, () => {})).rejects.toThrow(/has no assets/)
  empty.close()
  await source.api.safekeeping.backup({ file: rotten })
  await expect(stageBackup(scratchFolder(), rotten, () => {})).resolves.toBeUndefined()
})

test('two backups at once leave one whole file', async () => {
  const twice = join(scratchFolder(), 'plant.mwbackup')
  await Promise.all([1, 2].map(() => source.api.safekeeping.backup({ file: twice })))
  await stageBackup(scratchFolder(), twice, () => {})
  expect(readdirSync(join(twice, '..'))).toEqual(['plant.mwbackup'])
})

test('a cancelled backup or a refused restore leaves nothing behind', async () => {
  const folder = scratchFolder()
  const { workspaceFolder } = source
  const service = openService({
    workspaceFolder,
    onProgress: ({ id, kind }) => kind === 'backup' && service.api.jobs.cancel({ id }),
  })
  const before = readdirSync(workspaceFolder)
  await expect(service.api.safekeeping.backupInto({ folder })).rejects.toThrow(/cancelled/)
  expect(readdirSync(folder).filter((name) => !name.endsWith('.mwbackup'))).toEqual([])
  await expect(service.api.safekeeping.restore({ file: import.meta.filename })).rejects.toThrow()
  expect(readdirSync(workspaceFolder).filter((name) => !/log/.test(name))).toEqual(
    before.filter((name) => !/log/.test(name)),
  )
  await service.close()
})

test('what a killed process left is cleared away, and what a running one has is not', () => {
  const folder = scratchFolder()
  openWorkspace(folder).close()
  const before = readdirSync(folder)
  const module = import.meta.resolve('../../src-main/history/partial.ts')
  const killed = `(await import('${module}')).partialFolder(process.argv[1]); process.kill(process.pid, 9)`
  using own = partialFolder(folder)
  spawnSync(process.execPath, ['--input-type=module', '--eval', killed, folder])
  expect(readdirSync(folder)).toHaveLength(before.length + 2)
  openWorkspace(folder).close()
  expect(readdirSync(folder).sort()).toEqual([...before, basename(own.path)].sort())
})

test('the log names what failed, and holds no password', async () => {
  await expect(source.api.assets.find({ name: 'Fan' })).rejects.toThrow()
  const folder = source.workspaceFolder
  writeLog(folder, 'mqtts://anna:s3c@ret@broker:8883 refused {"password":"two words"} ?token=abc')
  const log = readLog(folder)
  expect(log).toMatch(/assets.find: .* no asset named "Fan"/)
  expect(log).toContain('mqtts://anna:***@broker:8883')
  expect(log).not.toMatch(/s3c|two words|abc/)
})

test('logging creates no workspace', () => {
  const folder = join(scratchFolder(), 'none')
  writeLog(folder, 'trouble')
  expect(existsSync(folder)).toBe(false)
})
