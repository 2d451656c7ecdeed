import { basename, resolve, sep } from 'node:path'
import { markDone, watchedFolder } from '../../history/inbox.ts'
import { intoMeasurements } from '../import/plan.ts'
import { gatherFiles, type Gathered } from './gather.ts'
import type { InboxContext, InboxRequest } from './preview.ts'
import { rememberAnswers } from './rules.ts'
import { questionsOn, sortFolder } from './sort-folder.ts'
import type { Item, ScannedFile } from './sort.ts'

/**
 * Remembers the answers, and stores every file that is not in question. `tried` collects what it
 * has tried to store, and that is passed over: a watch keeps a file while any part of it waits.
 */
export async function importInbox(
  context: InboxContext,
  request: InboxRequest,
  tried = new Set<string>(),
) {
  const gathered = await gatherFiles(context.jobs, request)
  const sorted = sortFolder(context.workspace, gathered, request)
  if (request.answers.length > 0) {
    rememberAnswers(context.workspace, sorted.matchers.others, request.answers)
  }
  const keyOf = ({ name, of }: Item) => `${name} ${of.stamp}`
  const ready = sorted.ready.filter((item) => !tried.has(keyOf(item)))
  const { waiting, stored, ignored, rejected, skipped, notes } = sorted
  const summary =
    ready.length === 0
      ? null
      : await context.jobs.run('importInbox', {
          source: sourceOf(request, gathered),
          base: gathered.root,
          planned: plannedOf(ready),
          parts: ready.map(({ row, of, part, asset }) => {
            return { file: row.file, digest: of.scan.digest, part, asset: asset! }
          }),
          isHandHeld: !request.isGrowing,
        })
  const open = new Set(waiting.map(({ of }) => of))
  noteWatched(context, gathered, open)
  for (const item of [...ready, ...stored]) if (open.has(item.of)) tried.add(keyOf(item))
  return {
    assetIds: summary?.assetIds ?? [],
    importIds: summary?.importIds ?? [],
    imported: summary?.imported ?? 0,
    /** Files that were known, and measurements that turned out to be. */
    duplicates: stored.length + (summary?.duplicates ?? 0),
    ignored: ignored.length,
    waiting: waiting.length,
    questions: questionsOn(waiting),
    rejected: [...rejected, ...(summary?.rejected ?? [])],
    skipped,
    notes: [...notes, ...(summary?.notes ?? [])],
  }
}

export type InboxSummary = Awaited<ReturnType<typeof importInbox>>

function sourceOf({ paths, base, isGrowing }: InboxRequest, { root, files }: Gathered): string {
  if (isGrowing) return 'The watched folder'
  if (paths.length === 1) return base ? basename(paths[0]) : resolve(paths[0])
  return files.length > 1
    ? `${files[0].file} and ${files.length - 1} more`
    : resolve(root, paths[0])
}

/** A log is read once for all of its machines. */
function plannedOf(ready: Item[]) {
  const rows = [...Map.groupBy(ready, (item) => (item.logPart ? item.of : item)).values()].map(
    (items) => ({
      ...items[0].row,
      logParts: items[0].logPart && items.map(({ logPart }) => logPart!),
    }),
  )
  return intoMeasurements(rows)
}

/** However they came to be imported or ignored, the watch then leaves them until they change. */
function noteWatched({ workspace }: InboxContext, { files }: Gathered, open: Set<ScannedFile>) {
  const folder = watchedFolder(workspace)
  const done = files.filter(
    (one) =>
      folder !== null &&
      one.path.startsWith(folder.endsWith(sep) ? folder : folder + sep) &&
      !(open.has(one) || one.scan.manifest || one.scan.problem),
  )
  if (done.length === 0) return
  workspace.transaction(() => done.forEach(({ path, stamp }) => markDone(workspace, path, stamp)))
}
