/** Builds tfjs-node's native binding against conda-forge's libtensorflow. See docs/engine.md. */
import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync } from 'node:fs'
import { createRequire } from 'node:module'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { UserError } from '../src-main/user-error.ts'

const LIBRARY_PACKAGE = 'libtensorflow=2.15.*=cpu*'
const COMPILER_PACKAGE = 'gxx'
const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'millwright')

const succeeds = (command: string, parameters: string[]) =>
  spawnSync(command, parameters, { stdio: 'inherit' }).status === 0

const isInstalled = (command: string) => spawnSync(command, ['--version']).status === 0

function packageFolder(name: string): string {
  try {
    return dirname(createRequire(import.meta.url).resolve(`${name}/package.json`))
  } catch {
    throw new UserError(`${name} is not installed.`, 'Run "npm ci --include=optional" first.')
  }
}

/** A cached conda prefix that holds `file`, made from conda-forge if it is not there yet. */
function condaPrefix(name: string, specification: string, file: string): string {
  const prefix = join(CACHE, name)
  if (existsSync(join(prefix, file))) return prefix
  if (!isInstalled('micromamba')) {
    throw new UserError(
      `micromamba is needed to fetch ${name}, and is not on the PATH.`,
      'Install it from https://mamba.readthedocs.io and run this again.',
    )
  }
  console.log(`Fetching ${name} into ${prefix}`)
  const channel = ['--override-channels', '--channel', 'conda-forge']
  if (
    !succeeds('micromamba', [
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      prefix,
      ...channel,
      specification,
    ])
  ) {
    throw new UserError(`${name} could not be fetched.`, 'Check that conda-forge can be reached.')
  }
  return prefix
}

function libraryPrefix(): string {
  const library = 'lib/libtensorflow.so'
  const given = process.env.MILLWRIGHT_LIBTENSORFLOW
  if (!given) return condaPrefix('libtensorflow', LIBRARY_PACKAGE, library)
  if (existsSync(join(given, library))) return resolve(given)
  throw new UserError(`${given} has no ${library}.`, 'Correct or unset MILLWRIGHT_LIBTENSORFLOW.')
}

function compiler(): string {
  if (isInstalled('g++')) return 'g++'
  return join(condaPrefix('compiler', COMPILER_PACKAGE, 'bin/g++'), 'bin/g++')
}

function buildBinding(): void {
  const tfjsNode = packageFolder('@tensorflow/tfjs-node')
  const nodeHeaders = join(packageFolder('node-api-headers'), 'include')
  const prefix = libraryPrefix()
  const binding = join(tfjsNode, 'lib/napi-v8/tfjs_binding.node')
  mkdirSync(dirname(binding), { recursive: true })
  const built = succeeds(compiler(), [
    ...['-std=c++17', '-O2', '-w', '-shared', '-fPIC', '-o', binding],
    ...['tfjs_backend.cc', 'tfjs_binding.cc'].map((file) => join(tfjsNode, 'binding', file)),
    ...[nodeHeaders, join(prefix, 'include')].map((folder) => `-I${folder}`),
    `-L${join(prefix, 'lib')}`,
    `-Wl,-rpath,${join(prefix, 'lib')}`,
    ...['-ltensorflow', '-ltensorflow_framework'],
  ])
  if (!built)
    throw new UserError('The binding did not compile.', "See the compiler's output above.")
}

async function checkBinding(): Promise<void> {
  const { loadTensorflow } = await import('../src-main/learning/engine/tensorflow.ts')
  try {
    loadTensorflow()
  } catch (error) {
    const cause = (error as Error).cause
    throw new UserError(
      `The binding was built, but does not load: ${cause}`,
      'Use the default engine.',
    )
  }
}

try {
  if (process.platform !== 'linux') {
    throw new UserError('The TensorFlow engine is for Linux only.', 'Use the default engine.')
  }
  buildBinding()
  await checkBinding()
  console.log('The TensorFlow engine is enabled. Run this again after "npm ci".')
} catch (error) {
  if (!(error instanceof UserError)) throw error
  console.error(error.message)
  process.exitCode = 1
}
