import { withdrawNotices } from '../../history/cases.ts'
import { deleteImported, measurementsOfImport } from '../../history/delete-measurements.ts'
import { revertSettings, settingsOwedTo } from '../../history/imported-settings.ts'
import { forgetImport, getImport, importsWith } from '../../history/imports.ts'
import { lockAsset } from '../../history/locks.ts'
import { countMeasurements } from '../../history/measurements.ts'
import { handOverRepeated } from '../../history/repeats.ts'
import * as revert from '../../history/revert-import.ts'
import { rehearse, type Workspace } from '../../history/workspace.ts'
import { undoSentences } from '../../reports/undo-wording.ts'
import { counted } from '../../reports/wording.ts'
import { sum } from '../../signal/statistics.ts'
import type { TaskContext } from '../jobs/job.ts'
import { renewResults, resultsOf } from './results.ts'

interface Request {
  importId: number
  /** With the other assets' imports that the same folder or manifest made. */
  isWhole?: boolean
}

const importsOf = (workspace: Workspace, { importId, isWhole }: Request) =>
  isWhole ? importsWith(workspace, importId) : [getImport(workspace, importId)]

/** What undoing an import would do. It changes nothing. */
export function describeUndo({ workspace }: TaskContext, request: Request) {
  return rehearse(workspace, () =>
    together(importsOf(workspace, request).map(({ id }) => planUndo(workspace, id).effects)),
  )
}

/** Removes what an import added and nothing else, whole or not at all. */
export function undoImport({ workspace, progress }: TaskContext, request: Request) {
  const imports = importsOf(workspace, request)
  using locks = new DisposableStack()
  for (const assetId of new Set(imports.map((one) => one.assetId))) {
    locks.use(lockAsset(workspace, assetId, 'An import cannot be undone'))
  }
  const effects = workspace.transaction(() =>
    imports.map(({ id }, at) => {
      progress({ stage: 'Undoing the import', share: at / imports.length })
      return takeBack(workspace, id)
    }),
  )
  workspace.emptyLog()
  return together(effects)
}

type Effects = ReturnType<typeof planUndo>['effects']

function together(all: Effects[]): Effects {
  if (all.length === 1) return all[0]
  const total = (countOf: (one: Effects) => number) => sum(all.map(countOf))
  const effects = {
    ...all[0],
    asset: counted(all.length, 'asset'),
    removed: total(({ removed }) => removed),
    reduced: total(({ reduced }) => reduced),
    kept: total(({ kept }) => kept),
    settings: [...new Set(all.flatMap((one) => (one.removesAsset ? [] : one.settings)))],
    labels: {
      engineer: total(({ labels }) => labels.engineer),
      import: total(({ labels }) => labels.import),
      clustering: total(({ labels }) => labels.clustering),
    },
    markedFrames: total(({ markedFrames }) => markedFrames),
    clustersAgain: all.some(({ clustersAgain }) => clustersAgain),
    retiredModels: all.flatMap(({ retiredModels }) => retiredModels),
    removesAsset: false,
  }
  const created = total(({ removesAsset }) => Number(removesAsset))
  const removal = `Removes the ${counted(created, 'asset')} that it created, with their set-up.`
  const sentences = new Set([...undoSentences(effects), ...(created > 0 ? [removal] : [])])
  return { ...effects, sentences: [...sentences] }
}

function takeBack(workspace: Workspace, importId: number) {
  const { past, results, effects } = planUndo(workspace, importId)
  const { assetId } = past
  revert.revertLabels(workspace, past)
  revert.revertFacts(workspace, past)
  revertSettings(workspace, past)
  deleteImported(workspace, assetId, importId)
  forgetImport(workspace, importId)
  if (effects.removed + effects.reduced > 0) withdrawNotices(workspace, assetId)
  renewResults(workspace, assetId, results)
  if (effects.removesAsset) revert.deleteEmptyAsset(workspace, assetId)
  return effects
}

/** It hands over what other imports brought too, and changes nothing else. */
function planUndo(workspace: Workspace, importId: number) {
  const past = getImport(workspace, importId)
  const { assetId } = past
  const kept = handOverRepeated(workspace, past)
  const { emptied: removed, reduced } = measurementsOfImport(workspace, importId)
  const touched = new Set([...removed, ...reduced])
  const taught = revert.countLabels(workspace, past, [...touched]).map(({ field }): string => field)
  const results = resultsOf(workspace, assetId, { ids: touched, taught, storedAt: past.time })
  const labels = revert.countLabels(workspace, past, removed)
  const labelsFrom = (...origins: string[]) =>
    labels
      .filter(({ origin }) => origins.includes(origin))
      .reduce((sum, { count }) => sum + count, 0)
  const isEmptied = removed.length === countMeasurements(workspace, assetId).count
  const effects = {
    importId,
    assetId,
    asset: past.asset,
    source: past.source,
    /** Measurements that go. */
    removed: removed.length,
    /** Measurements that stay, without the readings that the import added. */
    reduced: reduced.length,
    /** Measurements whose readings stay, since another import brought them too. */
    kept,
    settings: settingsOwedTo(workspace, past).map(({ setting }) => setting),
    labels: {
      engineer: labelsFrom('engineer'),
      import: labelsFrom('import'),
      clustering: labelsFrom('clustering'),
    },
    markedFrames: revert.countMarkedFrames(workspace, past),
    clustersAgain: results.clustering !== null && !isEmptied,
    retiredModels: results.retiredModels,
    removesAsset: past.createdAsset && isEmptied && !revert.hasOwnRecords(workspace, assetId),
  }
  return { past, results, effects: { ...effects, sentences: undoSentences(effects) } }
}
