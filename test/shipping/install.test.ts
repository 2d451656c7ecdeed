import { exec, execFile } from 'node:child_process'
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { delimiter, join, relative } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { ADDRESS, callServer, ROOT, startProgram } from '../desktop/programs.ts'
import { scratchFolder } from '../support/scratch.ts'

const [run, runLine] = [promisify(execFile), promisify(exec)]

/** A user's shell: the host's own Node, however old, and none of this checkout's settings. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_ENV|VITEST)/.test(name)),
  ),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(delimiter),
}

async function expectWorking(millwright) {
  const cwd = scratchFolder()
  await run(millwright, ['demo', '--out', 'tour'], { cwd, env })
  expect(readdirSync(join(cwd, 'tour')).some((name) => name.endsWith('.pdf'))).toBe(true)

  const server = startProgram(millwright, ['serve', '--workspace', 'plant'], { cwd, env })
  const [address] = await server.printed(ADDRESS)
  expect(await (await fetch(address)).text()).toContain('<title>Millwright</title>')
  expect(await callServer(address, 'assets.list')).toMatchObject({ result: { assets: [] } })
  await server.stop()
}

/** The README's line that installs from `source`. */
function installLine(source) {
  const lines = readFileSync(join(ROOT, 'README.md'), 'utf8').split('\n')
  return lines.find((line) => line.includes('npm install') && line.includes(source))
}

test.concurrent('the README’s line installs the package from npm pack', async () => {
  const [cwd, prefix] = [scratchFolder(), scratchFolder()]
  // The tests' set-up has built it already.
  await run('npm', ['pack', '--ignore-scripts', '--silent', ROOT], { cwd, env })
  await runLine(installLine('.tgz'), { cwd, env: { ...env, npm_config_prefix: prefix } })
  await expectWorking(join(prefix, 'bin/millwright'))
})

test.concurrent('the README’s line installs it from a git address', async () => {
  const [repository, cwd] = [scratchFolder(), scratchFolder()]
  const isSource = (path) => !/^(\.|node_modules|out|dist)/.test(relative(ROOT, path))
  cpSync(ROOT, repository, { recursive: true, filter: isSource })
  const author = '-c user.name=Test -c user.email=test@example.invalid'
  await runLine(`git init -q && git add -A && git ${author} commit -qm Source`, { cwd: repository })
  writeFileSync(join(cwd, 'package.json'), '{}')
  const line = installLine('git+').replace(/git\+\S+/, `git+${pathToFileURL(repository)}`)
  await runLine(line, { cwd, env })
  await expectWorking(join(cwd, 'node_modules/.bin/millwright'))
})
