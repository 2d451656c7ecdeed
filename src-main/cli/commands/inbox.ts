import { setTimeout } from 'node:timers/promises'
import type { Api } from '../../api/contract.ts'
import { counted } from '../../reports/wording.ts'
import { UserError } from '../../user-error.ts'
import { ruleText } from '../../vocabulary.ts'
import type { Define, Invocation } from '../definer.ts'
import { answersFrom, withAnswers, type AnswerOptions } from '../inbox-answers.ts'
import { previewText, summaryText, watchText } from '../inbox-text.ts'
import { numberOption } from '../options.ts'
import { isoTime, lines, textTable } from '../text.ts'

interface Options extends AnswerOptions {
  dryRun?: boolean
  watch?: boolean
  stopWatching?: boolean
  rules?: boolean
  forget?: number
}

const REPORT_EVERY_MS = 1000

export function addInboxCommands(define: Define): void {
  define<Options>({
    usage: 'inbox [paths...]',
    summary:
      'sort a folder of the whole plant’s files to their assets and sensors, and import them',
    configure: (command) =>
      withAnswers(command.option('--dry-run', 'show the sorting, and store and remember nothing'))
        .option('--watch', 'go on importing what arrives, now and whenever the screens are open')
        .option('--stop-watching', 'the screens watch no folder from now on')
        .option('--rules', 'list the remembered patterns and assignments')
        .addOption(numberOption('--forget <n>', 'forget the rule of this number')),
    ifAbsent: ({ dryRun, addNew }) => (dryRun ? 'empty' : addNew ? 'create' : 'refuse'),
    async run(invocation) {
      const { api, args: paths, options } = invocation
      if (options.dryRun && (options.watch || options.stopWatching || options.forget)) {
        throw new UserError('--dry-run only shows how files are sorted.', 'Leave it out.')
      }
      if (options.forget !== undefined) await api.inbox.forget({ id: options.forget })
      if (options.stopWatching) await api.inbox.stopWatching()
      if (options.watch) return watch(invocation)
      const isAboutRules = options.rules || options.stopWatching || options.forget !== undefined
      if (paths.length === 0 && isAboutRules) return listRules(api)
      if (paths.length === 0)
        throw new UserError('No folder is named.', 'Name one, or give --rules.')

      const request = { files: { paths }, answers: await answersFrom(api, { paths }, options) }
      if (options.dryRun) {
        const preview = await api.inbox.preview(request)
        const assets = preview.assets.map((asset) => ({
          ...asset,
          files: asset.files.map((file) => ({ ...file, time: isoTime(file.time) })),
        }))
        return {
          json: { ...preview, assets },
          text: previewText(preview),
          rejected: preview.rejected,
        }
      }
      const summary = await api.inbox.run(request)
      const proposals =
        summary.waiting > 0 ? (await api.inbox.preview({ files: { paths } })).proposals : []
      // A script must not take a month for done while some of its files wait.
      if (summary.waiting > 0) process.exitCode = 1
      return {
        json: { ...summary, proposals },
        text: summaryText(summary, proposals),
        rejected: summary.rejected,
      }
    },
  })
}

async function listRules(api: Api) {
  const [rules, { folder }] = await Promise.all([api.inbox.rules(), api.inbox.watchStatus()])
  const table = textTable(
    ['Rule', 'Says'],
    rules.map((rule) => [rule.id, ruleText(rule)]),
  )
  return {
    json: { rules, watched: folder },
    text: lines(
      rules.length > 0 ? table : 'The inbox remembers no rule.',
      folder === null ? 'No folder is watched.' : `Watched while the screens are open: ${folder}`,
    ),
  }
}

/** It ends only when it is interrupted. */
async function watch({ api, args, options, print }: Invocation<Options>): Promise<never> {
  const path = args[0] ?? (await api.inbox.watchStatus()).folder
  if (!path || args.length > 1) {
    throw new UserError(
      `--watch takes one folder, not ${counted(args.length, 'folder')}.`,
      'Name it.',
    )
  }
  // The watch goes by remembered rules alone, so the options are remembered first.
  const files = { paths: [path] }
  const answers = await answersFrom(api, files, options)
  if (answers.length > 0) await api.inbox.remember({ files, answers })
  const { folder } = await api.inbox.watch({ path })
  print({ json: { watching: folder }, text: `Watching ${folder}. Press Ctrl+C to end.` })
  for (let said = ''; ; await setTimeout(REPORT_EVERY_MS)) {
    const status = await api.inbox.watchStatus()
    const text = watchText(status)
    if (text !== said)
      print({ json: { ...status, lastImportAt: isoTime(status.lastImportAt) }, text })
    said = text
  }
}
