import { join } from 'node:path'
import { ESLint } from 'eslint'
import { expect, test } from 'vitest'

const eslint = new ESLint({ cwd: join(import.meta.dirname, '..') })

/** Top to bottom, below the doors. */
const LAYERS = [
  'api',
  'workflows',
  'acquisition',
  'formats',
  'history',
  'learning',
  'health',
  'signal',
  'reports',
]
const DOORS = ['desktop', 'server', 'cli']

async function isRejected(filePath, source) {
  const [{ messages, fatalErrorCount }] = await eslint.lintText(source, { filePath })
  expect(fatalErrorCount).toBe(0)
  return messages.some(({ ruleId }) => ruleId?.includes('no-restricted'))
}

/** Checks every way in which `file` could load `module`. */
async function expectRejection(file, module, expected) {
  for (const source of [
    `import { one } from '${module}'`,
    `import '${module}'`,
    `export * from '${module}'`,
    `await import('${module}')`,
  ]) {
    expect(await isRejected(file, source), `${file}: ${source}`).toBe(expected)
  }
}

test.for(LAYERS)('%s imports only from the layers below it', async (layer) => {
  const above = [...DOORS, ...LAYERS.slice(0, LAYERS.indexOf(layer))]
  for (const other of [...DOORS, ...LAYERS]) {
    await expectRejection(`src-main/${layer}/one.ts`, `../${other}/two.ts`, above.includes(other))
  }
  await expectRejection(`src-main/${layer}/deep/one.ts`, '../../cli/two.ts', true)
  await expectRejection(`src-main/${layer}/one.ts`, '../user-error.ts', false)
})

test('a type may not come from above either', async () => {
  const source = `import type { One } from '../api/two.ts'`
  expect(await isRejected('src-main/history/one.ts', source)).toBe(true)
})

test('the files that every layer shares import from none', async () => {
  await expectRejection('src-main/one.ts', './signal/two.ts', true)
  await expectRejection('src-main/one.ts', './vocabulary.ts', false)
})

test('a computed import cannot slip past', async () => {
  expect(await isRejected('src-main/signal/one.ts', 'await import(`../${layer}/a.ts`)')).toBe(true)
})

test('only the desktop door and the preload script import Electron', async () => {
  const others = ['server', 'cli', ...LAYERS].map((folder) => `src-main/${folder}`)
  for (const folder of [...others, 'src-main', 'src-renderer']) {
    await expectRejection(`${folder}/one.ts`, 'electron', true)
    await expectRejection(`${folder}/one.ts`, 'electron/main', true)
  }
  await expectRejection('src-main/cli/one.ts', '../desktop/two.ts', true)
  await expectRejection('src-main/desktop/one.ts', 'electron', false)
  await expectRejection('src-preload/one.ts', 'electron', false)
})

test('the renderer takes only types and constants, and only from the API', async () => {
  const file = 'src-renderer/one.ts'
  await expectRejection(file, '../src-main/api/contract.ts', true)
  await expectRejection(file, '../src-main/signal/fft.ts', true)
  await expectRejection(file, '../src-main/api/constants.ts', false)
  expect(await isRejected(file, `import type { A } from '../src-main/api/contract.ts'`)).toBe(false)
  expect(await isRejected(file, `import type { A } from '../src-main/signal/fft.ts'`)).toBe(true)
  const component = `<script setup lang="ts">import { a } from '../src-main/api/jobs.ts'</script>`
  expect(await isRejected('src-renderer/OneView.vue', component)).toBe(true)
})
