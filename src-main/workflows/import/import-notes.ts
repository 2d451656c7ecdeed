import { getAsset } from '../../history/assets.ts'
import { worstLateArrival } from '../../history/health/verdicts.ts'
import { importedChannels, sensorsMissedBy } from '../../history/imports.ts'
import { futureBegins } from '../../history/readings.ts'
import type { Workspace } from '../../history/workspace.ts'
import { changePhrases } from '../../reports/correction-wording.ts'
import { figure, fileName, shortMoment, unitName } from '../../reports/wording.ts'
import { isSimilarRate, LEVELS } from '../../vocabulary.ts'
import { storedSummary } from '../health/stored.ts'
import type { Entry } from './import-store.ts'
import { fileNames } from './plan.ts'
import { correctionsOf } from './stored-copy.ts'

/** More notes of one kind say nothing new. */
const MOST_NOTES = 10

/** What the user should know of the entries that were stored. */
export function notesOn(entries: Entry[]): string[] {
  const forced = entries.filter(({ split }) => split?.isForced).slice(0, MOST_NOTES)
  const notes = forced.map(
    ({ rows, split }) =>
      `${fileNames(rows)} is too long for one measurement, so it was split into ${split!.count} of ${split!.pieceSeconds} s.`,
  )
  if (entries.some(({ split, isSpaced }) => split && isSpaced)) {
    notes.push(
      'The pieces of an undated recording are rightly spaced, but their date is not known.',
    )
  }
  notes.push(...notesOnTimes(entries), ...readersNotes(entries))
  const paired = entries.flatMap(({ stored }) => stored.filter((one) => one.paired)).length
  if (paired > 0) {
    notes.push(
      `Pictures and waveforms taken at nearly the same time were joined: ${paired} ${paired === 1 ? 'pair' : 'pairs'}.`,
    )
  }
  return notes
}

/** A file that was left over from the last round looks just the same, so only the user can tell. */
export function notesOnCopies(differing: Entry[]): string[] {
  if (differing.length === 0) return []
  const phrases = changePhrases(differing.flatMap(correctionsOf)).join('; ')
  return [
    `${sentenceOn(differing, 'already stored, but not as given now')}. Nothing stored was changed. If this import is the right one, correct what is stored (--correct). That would change ${phrases}.`,
  ]
}

/** Late data only fills in the past, so a mistyped year would hide a bad reading without a word. */
export function notesOnLateData(
  workspace: Workspace,
  assetIds: number[],
  afterId: number,
): string[] {
  const notes = assetIds.flatMap((assetId) => {
    const late = worstLateArrival(workspace, assetId, afterId)
    if (!late) return []
    const { level } = storedSummary(workspace, assetId).summary.verdict
    const isWorse = (late.grade ?? 0) > (level ?? 0)
    if (!isWorse && !late.isAmongNewer) return []
    const subject = `A new measurement of "${getAsset(workspace, assetId).name}"${late.file ? ` (${fileName(late.file)})` : ''}`
    const when = shortMoment(late.time)
    const oddity = isWorse
      ? `reads ${LEVELS[late.grade!].name}, but its date (${when}) lies before better ones`
      : `came with the latest, but its date (${when}) lies before stored ones`
    return `${subject} ${oddity}, so it counts as past. If that date is wrong, correct the import.`
  })
  return notes.slice(0, MOST_NOTES)
}

/** No bearing or gear can be heard at a lower rate. */
const LOWEST_USUAL_HZ = 100

/** What is more often a slip than meant, and would hide a fault or name the wrong one. */
export function notesOnChannels(workspace: Workspace, importIds: number[]): string[] {
  const imports = importIds.map((id) => ({ id, channels: importedChannels(workspace, id) }))
  const channels = imports.flatMap((one) => one.channels)
  const [standIn] = imports.flatMap(({ id, channels }) => {
    const added = channels.find(({ unitBefore }) => unitBefore === null)
    const missed = added && sensorsMissedBy(workspace, id)[0]
    return missed
      ? `"${added.sensor}" is a new sensor with no baseline, and "${missed}" was not read.`
      : []
  })
  const resampled = channels.find(
    ({ rateHz, rateBeforeHz }) => rateBeforeHz && !isSimilarRate(rateHz, rateBeforeHz),
  )
  const changed = channels.find(({ unit, unitBefore }) => unitBefore && unit !== unitBefore)
  const slow = channels.find(({ rateHz }) => rateHz < LOWEST_USUAL_HZ)
  const oddities = [
    changed &&
      `"${changed.sensor}" came in ${unitName(changed.unitBefore!)} before, and now in ${unitName(changed.unit)}.`,
    slow
      ? `"${slow.sensor}" has ${figure(slow.rateHz)} samples a second, which is very few for vibration.`
      : resampled &&
        `"${resampled.sensor}" had ${figure(resampled.rateBeforeHz!)} samples a second before, and now has ${figure(resampled.rateHz)}.`,
    standIn,
  ]
  return oddities.flatMap((text) => (text ? `${text} If that is wrong, correct the import.` : []))
}

/** "a.csv was …", or "3 files were …, such as a.csv". */
function sentenceOn(entries: Entry[], what: string): string {
  const first = fileNames(entries[0].rows)
  return entries.length > 1
    ? `${entries.length} files were ${what}, such as ${first}`
    : `${first} was ${what}`
}

function* notesOnTimes(entries: Entry[]): Generator<string> {
  const undated = entries.filter(({ whyUndated, stored }) => whyUndated && stored[0]?.time === null)
  // Causes that differ only in their line or their date are one.
  const causes = Map.groupBy(undated, ({ whyUndated }) => whyUndated!.replace(/".*"|\d/g, ''))
  for (const alike of causes.values()) {
    yield `${sentenceOn(alike, 'left undated')}. ${alike[0].whyUndated}`
  }
  const amongDated = entries.filter(({ isAmongDated }) => isAmongDated)
  if (amongDated.length > 0) {
    yield `${sentenceOn(amongDated, 'undated among dated measurements')}. An undated file never counts as the latest.`
  }
  const future = futureBegins()
  const early = entries.filter(({ lastTime = 0, isSpaced }) => lastTime > future && !isSpaced)
  if (early.length > 0) {
    yield `${sentenceOn(early, 'dated in the future')} (${shortMoment(early[0].lastTime!)}). Such a time never counts as the latest. Check the recorder’s clock, and this computer’s.`
  }
}

/** Each is said once, with the first file that it holds for. */
function readersNotes(entries: Entry[]): string[] {
  const all = entries.flatMap(({ rows, notes = [] }) => notes.map((note) => ({ rows, note })))
  const distinct = [...Map.groupBy(all, ({ note }) => note)]
  const shown = distinct.slice(0, MOST_NOTES).map(([note, [{ rows }, ...others]]) => {
    const more = others.length > 0 ? ` and ${others.length} more` : ''
    return `${fileNames(rows)}${more}: ${note}`
  })
  const left = distinct.length - shown.length
  return left > 0 ? [...shown, `There are ${left} more such notes.`] : shown
}
