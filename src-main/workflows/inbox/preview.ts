import { compareNaturally } from '../../formats/list-files.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { InboxAnswer } from '../../vocabulary.ts'
import type { JobRunner } from '../jobs/runner.ts'
import { gatherFiles, type InboxFiles } from './gather.ts'
import { parsePattern } from './match.ts'
import { proposePatterns } from './propose.ts'
import { questionsOn, sortFolder, type SortedFolder } from './sort-folder.ts'
import type { Item } from './sort.ts'

export interface InboxRequest extends InboxFiles {
  answers: InboxAnswer[]
}

export interface InboxContext {
  readonly workspace: Workspace
  jobs: JobRunner
}

const MOST_TRIED = 6
const MOST_PROPOSED = 3
const EXAMPLES = 3

/** What importing would do, and what is still to be answered. */
export async function previewInbox(context: InboxContext, request: InboxRequest) {
  const gathered = await gatherFiles(context.jobs, request)
  return describeSorting(sortFolder(context.workspace, gathered, request))
}

function describeSorting(sorted: SortedFolder) {
  const { ready, waiting, stored, ignored, rejected, skipped, notes, matchers } = sorted
  const assets = [...Map.groupBy(ready, ({ asset }) => asset!)].map(([asset, items]) => ({
    asset,
    isNew: matchers.others.assetsNamed(asset)[0].id < 0,
    newSensors: [...new Set(items.flatMap(({ newSensors }) => newSensors))],
    files: items.map(({ name, kind, sensors, by, time, row }) => {
      const isDated = time !== null || kind === 'log' || row.reading?.dateOrder !== undefined
      return { file: name, kind, sensors, by: by!, time, isDated, rpm: row.rpm }
    }),
  }))
  const asked = new Set(waiting.flatMap(({ queries }) => queries.flatMap((one) => one.assets)))
  return {
    ready: ready.length,
    waiting: waiting.length,
    alreadyStored: stored.length,
    ignored: ignored.length,
    assets: assets.sort((a, b) => compareNaturally(a.asset, b.asset)),
    questions: questionsOn(waiting),
    /** What the user has stated that some files are read with, to be seen and put right. */
    stated: questionsOn(
      [...ready, ...waiting].map(({ name, stated }) => ({ name, queries: stated ? [stated] : [] })),
    ),
    /** Of the assets that the questions are about. */
    sensorNames: [
      ...new Set(
        [...matchers.others.assets, ...matchers.thermal.assets].flatMap(({ name, sensors }) =>
          asked.has(name) ? sensors : [],
        ),
      ),
    ].sort(compareNaturally),
    proposals: proposalsFor(sorted),
    rejected,
    skipped,
    notes,
  }
}

/** Each pattern that would say more of the files than is known, with what it would make of them. */
function proposalsFor({ ready, waiting, matchers, rules }: SortedFolder) {
  const matcherOf = ({ kind }: Item) => matchers[kind === 'picture' ? 'thermal' : 'others']
  const isAskedWhose = ({ queries }: Item) =>
    queries.some(({ kind }) => ['no-asset', 'no-sensor', 'undated'].includes(kind))
  const open = [...ready, ...waiting].filter((item) => isAskedWhose(item) || !item.isPlaced)
  const items = [...new Map(open.map((item) => [item.of.path, item])).values()]
  const texts = [...Map.groupBy(items, matcherOf)].flatMap(([matcher, own]) =>
    proposePatterns(
      matcher,
      own.map(({ of }) => of.file),
    ).slice(0, MOST_TRIED),
  )
  const fresh = [...new Set(texts)].filter((text) => !rules.some(({ word }) => word === text))
  const proposals = fresh.map((text) => {
    const pattern = parsePattern(text)
    const fitting = items.flatMap((item) => {
      const match = matcherOf(item).path(pattern, item.of.path)
      const addsSpeed = match?.words.rpm !== undefined && item.row.rpm === null
      const adds = {
        'no-asset': true,
        'no-sensor': match?.words.sensor,
        undated: match?.words.date,
      }
      const helps = addsSpeed || item.queries.some(({ kind }) => adds[kind as keyof typeof adds])
      return match && helps ? { file: item.of.file, match } : []
    })
    const sure = fitting.filter(({ match }) => !match.doubt)
    const step = Math.max(1, Math.floor(sure.length / EXAMPLES))
    return {
      pattern: text,
      /** The files that it sorts, and those that it fits but leaves in question. */
      files: sure.length,
      doubtful: fitting.length - sure.length,
      assets: new Set(sure.map(({ match }) => match.asset)).size,
      examples: sure
        .filter((_, at) => at % step === 0)
        .slice(0, EXAMPLES)
        .map(({ file, match: { asset, sensor, words } }) => {
          return { file, asset: asset!.name, sensor, date: words.date, rpm: words.rpm }
        }),
    }
  })
  type Proposal = (typeof proposals)[number]
  /** A pattern without the sensor would only raise a question about each file. */
  const saysMore = (one: Proposal, other: Proposal) =>
    one.pattern.includes('{sensor}') &&
    !other.pattern.includes('{sensor}') &&
    one.files + one.doubtful >= other.files &&
    one.files > 0
  const fieldsIn = ({ pattern }: { pattern: string }) => pattern.split('{').length
  return proposals
    .filter(({ files }) => files > 0)
    .filter((one) => !proposals.some((other) => saysMore(other, one)))
    .sort((a, b) => b.files * fieldsIn(b) - a.files * fieldsIn(a))
    .slice(0, MOST_PROPOSED)
}
