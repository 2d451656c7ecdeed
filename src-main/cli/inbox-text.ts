import type { Api } from '../api/contract.ts'
import { counted } from '../reports/wording.ts'
import type { InboxQuestion, QuestionKind } from '../vocabulary.ts'
import { lines, textTable } from './text.ts'

type Answer<Call extends keyof Api['inbox']> = Awaited<ReturnType<Api['inbox'][Call]>>
type Proposals = Answer<'preview'>['proposals']

const MOST_QUESTIONS = 30

const HINTS: Record<Exclude<QuestionKind, 'reading'>, string> = {
  'no-asset': '--pattern, --assign-file or --ignore-file',
  'unknown-asset': '--assign, --add-new or --ignore',
  'several-assets': '--assign or --ignore',
  'other-area': '--assign or --ignore',
  conflict: '--assign-file or --ignore-file',
  'no-sensor': '--pattern, --assign-file or --ignore-file',
  'unknown-sensor': '--assign-sensor, --new-sensor, --add-new or --ignore',
  undated: '--date or --undated',
}
const FLAGS = { unit: '--unit', rateHz: '--rate', scaling: '--scaling', dateOrder: '--date-order' }

function questionText(question: InboxQuestion) {
  const { kind, reason, word, files, sources, lacks = [], unnamedColumns } = question
  const flags = lacks.map((what) => (what === 'unit' && unnamedColumns ? '--channel' : FLAGS[what]))
  const trust = sources ? '--trust, ' : ''
  const hint = kind === 'reading' ? flags.join(' and ') : trust + HINTS[kind]
  const about = word && kind !== 'reading' ? ` for "${word}"` : ''
  const which = files.length > 1 ? `${files.length} files, such as ${files[0]}` : files[0]
  return `  ${reason}\n    ${which}. Answer${about} with ${hint}.`
}

function openText(questions: InboxQuestion[], proposals: Proposals): string[] {
  const more = questions.length - MOST_QUESTIONS
  return [
    ...(questions.length > 0 ? ['Questions:'] : []),
    ...questions.slice(0, MOST_QUESTIONS).map(questionText),
    ...(more > 0 ? [`  And ${more} more, which --json lists.`] : []),
    ...proposals.flatMap(({ pattern, files, assets, doubtful, examples }) => [
      `--pattern "${pattern}" would sort ${counted(files, 'file')} to ${counted(assets, 'asset')}${doubtful > 0 ? `, and ask about ${doubtful}` : ''}:`,
      ...examples.map(({ file, asset, sensor, date, rpm }) => {
        return `  ${file} → ${[asset, sensor, date, rpm && `${rpm} rpm`].filter(Boolean).join(', ')}`
      }),
    ]),
  ]
}

export function previewText(preview: Answer<'preview'>): string {
  const { ready, alreadyStored, waiting, ignored, rejected, assets } = preview
  const rows = assets.map(({ asset, isNew, files, newSensors }) => [
    isNew ? `${asset} (new)` : asset,
    files.length,
    [...new Set(files.map(({ by }) => by))].join(', '),
    [...new Set(files.flatMap(({ sensors }) => sensors))]
      .map((sensor) => (newSensors.includes(sensor) ? `${sensor} (new)` : sensor))
      .join(', '),
  ])
  return lines(
    rows.length > 0 && textTable(['Asset', 'Files', 'Sorted by', 'Sensors'], rows),
    `Ready ${ready}; already stored ${alreadyStored}; waiting ${waiting}; ignored ${ignored}; rejected ${rejected.length}.`,
    ...preview.stated.map(({ reason }) => reason),
    ...preview.notes,
    ...openText(preview.questions, preview.proposals),
    'Nothing has been stored or remembered.',
  )
}

export function summaryText(summary: Answer<'run'>, proposals: Proposals): string {
  const { imported, assetIds, duplicates, waiting, ignored, rejected } = summary
  return lines(
    `Imported ${imported} into ${counted(assetIds.length, 'asset')}; already stored ${duplicates}; waiting ${waiting}; ignored ${ignored}; rejected ${rejected.length}.`,
    ...summary.notes,
    ...openText(summary.questions, proposals),
    imported > 0 &&
      'See the exceptions with "review", or take it all back with "undo-import --whole".',
  )
}

export const watchText = (status: Answer<'watchStatus'>) =>
  lines(
    `Imported ${status.imported}; waiting ${status.waiting}; rejected ${status.rejected.length}.`,
    status.trouble,
    ...status.questions.map(({ reason, files }) => `  ${counted(files, 'file')}: ${reason}`),
    ...status.rejected.map(({ file, reason }) => `  ${file}: ${reason}`),
  )
