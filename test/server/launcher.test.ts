import { spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { ADDRESS, callServer, copyOfBuild, ROOT, startProgram } from '../desktop/programs.ts'
import { scratchFolder } from '../support/scratch.ts'

const majorVersion = (node) =>
  parseInt(spawnSync(node, ['-p', 'process.versions.node'], { encoding: 'utf8' }).stdout)

/** The tests run on the bundled Node, so the host's own lies further along the PATH. */
const oldNode = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, 'node'))
  .find((node) => majorVersion(node) < 24)

const launch = (node, build, ...parameters) =>
  startProgram(node, [join(build, 'bin/millwright.js'), ...parameters], {
    env: { ...process.env, MILLWRIGHT_WORKSPACE: scratchFolder() },
  })

/** A build whose command line is `source`. */
function buildThatRuns(source) {
  const build = copyOfBuild()
  writeFileSync(join(build, 'out/main/cli.js'), source)
  return build
}

test('the launcher asks for a build when there is none', async () => {
  const build = copyOfBuild()
  rmSync(join(build, 'out'), { recursive: true })
  const { code, output } = await launch(process.execPath, build, 'status').ended
  expect(code).toBe(1)
  expect(output).toContain('npm run build')
})

describe.skipIf(!oldNode)('on an older Node, the launcher', () => {
  test('starts again on its own Node, with the same arguments and exit code', async () => {
    const build = buildThatRuns(`
      console.log(JSON.stringify([parseInt(process.versions.node), ...process.argv.slice(2)]))
      process.exitCode = 7`)
    const { code, output } = await launch(oldNode, build, 'a b', '*_DE"x').ended
    expect(JSON.parse(output)).toEqual([24, 'a b', '*_DE"x'])
    expect(code).toBe(7)
  })

  test('says what to do when its own Node was not installed', async () => {
    const build = copyOfBuild({ withPackages: false })
    const manifest = 'node_modules/node/package.json'
    mkdirSync(join(build, 'node_modules/node'), { recursive: true })
    cpSync(join(ROOT, manifest), join(build, manifest))
    const { code, output } = await launch(oldNode, build, 'status').ended
    expect(code).toBe(1)
    expect(output).toMatch(/^Millwright needs Node 24.*\n.*npm ci.*\n$/)
  })

  test('leaves no server behind when it is killed', async () => {
    const launcher = launch(oldNode, copyOfBuild(), 'serve')
    const [address] = await launcher.printed(ADDRESS)
    expect((await callServer(address, 'assets.list')).result.assets).toEqual([])
    // This settles only when the child, which shares the output, has gone too.
    expect((await launcher.stop('SIGKILL')).signal).toBe('SIGKILL')
  })

  describe.skipIf(process.platform === 'win32')('with signals,', () => {
    test.for(['SIGINT', 'SIGTERM'])('passes on %s', async (signal) => {
      const build = buildThatRuns(`
        process.on('${signal}', () => process.exit(9))
        setInterval(() => {}, 1000)
        console.log('waiting')`)
      const launcher = launch(oldNode, build)
      await launcher.printed('waiting')
      expect((await launcher.stop(signal)).code).toBe(9)
    })

    test('reports a killed child as a shell would', async () => {
      const build = buildThatRuns(`process.kill(process.pid, 'SIGKILL')`)
      expect((await launch(oldNode, build).ended).code).toBe(137)
    })
  })
})
