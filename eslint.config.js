import js from '@eslint/js'
import vue from 'eslint-plugin-vue'
import { defineConfig } from 'eslint/config'
import globals from 'globals'
import typescript from 'typescript-eslint'

const DOORS = ['desktop', 'server', 'cli']

/** Top to bottom. A layer imports only from those after it. */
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

const noElectron = { regex: '^electron($|/)', message: 'Only desktop/ and src-preload/ may.' }

/** The rule for imports does not look at `import()`. A selector cannot hold a bare slash. */
const dynamicImport = ({ regex, message }) => ({
  selector: `ImportExpression[source.value=/${regex.replaceAll('/', '\\x2f')}/]`,
  message,
})

const computedImport = {
  selector: 'ImportExpression[source.type!="Literal"]',
  message: 'Name the module in a plain string, so that its layer can be checked.',
}

const restrict = (files, patterns) => ({
  files,
  rules: {
    '@typescript-eslint/no-restricted-imports': ['error', { patterns }],
    'no-restricted-syntax': ['error', ...patterns.map(dynamicImport), computedImport],
  },
})

const notFrom = (folders) => ({
  regex: `^(\\./)?(\\.\\./)+(src-main/)?(${folders.join('|')})/`,
  message: 'Imports point downward: see docs/architecture.md.',
})

export default defineConfig(
  { ignores: ['out', 'dist', 'test-results', '.*/'] },
  js.configs.recommended,
  typescript.configs.recommended,
  vue.configs['flat/essential'],
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreUsingDeclarations: true }] } },
  { files: ['**/*.vue'], languageOptions: { parserOptions: { parser: typescript.parser } } },
  restrict(['src-main/{server,cli}/**'], [noElectron, notFrom(['desktop'])]),
  restrict(
    ['src-main/*.ts', 'src-main/vocabulary/**'],
    [noElectron, { regex: '^\\.\\.?/(?!vocabulary/).+/', message: 'These sit lowest.' }],
  ),
  LAYERS.map((layer, index) =>
    restrict(
      [`src-main/${layer}/**`],
      [noElectron, notFrom([...DOORS, ...LAYERS.slice(0, index)])],
    ),
  ),
  restrict(
    ['src-renderer/**'],
    [
      noElectron,
      { regex: 'src-main/(?!api/)', message: 'The renderer sees src-main/api only.' },
      {
        regex: 'src-main/api/(?!constants\\.ts$)',
        allowTypeImports: true,
        message: 'The renderer takes types, and values from api/constants.ts only.',
      },
    ],
  ),
)
