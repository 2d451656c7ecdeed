import { compareNaturally } from '../../formats/list-files.ts'
import { lastImport, rememberImport, updateAsset } from '../../history/assets.ts'
import { withdrawNotices } from '../../history/cases.ts'
import { changesChannel, correctReadings } from '../../history/corrections/correct.ts'
import {
  isChange,
  readingsOfImport,
  type Correction,
} from '../../history/corrections/stored-readings.ts'
import { spacedAfter } from '../../history/corrections/times.ts'
import { creditSettings, settingsBefore, settingsOwedTo } from '../../history/imported-settings.ts'
import { getImport, type PastImport } from '../../history/imports.ts'
import { countLabels } from '../../history/revert-import.ts'
import { lockAsset } from '../../history/locks.ts'
import { countMeasurements } from '../../history/measurements.ts'
import { outdateModels } from '../../history/models.ts'
import type { Workspace } from '../../history/workspace.ts'
import { correctionSentences } from '../../reports/correction-wording.ts'
import { UserError } from '../../user-error.ts'
import { UNITS, type Reading } from '../../vocabulary.ts'
import { updateHealth } from '../health/update.ts'
import type { TaskContext } from '../jobs/job.ts'
import { renewResults, resultsOf } from './results.ts'
import { byFile, planCorrections, readingsOfFile } from './plan-correction.ts'
import type { ImportCorrection } from './plan-correction.ts'

/** More are corrected from the command line, by name. */
const MOST_FILES_LISTED = 5000

/** What was stated of an import's readings, or of those from one of its files. */
export function describeImport(
  { workspace }: TaskContext,
  { importId, file }: { importId: number; file?: string },
) {
  const { assetId, asset, source } = getImport(workspace, importId)
  const all = readingsOfImport(workspace, importId)
  const readings = file === undefined ? all : readingsOfFile(all, file)
  const channels = [
    ...Map.groupBy(readings, ({ sensorId, unit }) => `${sensorId} ${unit}`).values(),
  ].sort(([a], [b]) => compareNaturally(a.sensor, b.sensor))
  const distinct = (values: (number | null)[]) =>
    [...new Set(values)].filter((one) => one !== null).sort((a, b) => a - b)
  const dated = readings.filter(({ time }) => time !== null)
  return {
    ...{ assetId, asset, source },
    files: [...byFile(all)]
      .slice(0, MOST_FILES_LISTED)
      .map(([file, [{ time, spaced }]]) => ({ file, time: spaced ? null : time })),
    channels: channels.map((own) => ({
      sensor: own[0].sensor,
      /** Null for a camera. */
      unit: own[0].table === 'frames' ? null : own[0].unit,
      ratesHz: distinct(own.map(({ rateHz }) => rateHz)),
    })),
    speeds: distinct(readings.map(({ rpm }) => rpm)),
    firstTime: dated[0]?.time ?? null,
    lastTime: dated.at(-1)?.time ?? null,
    /** Their times come from an interval, and their dates are made up. */
    isSpaced: dated.some(({ spaced }) => spaced),
    isLog: readings.some(({ table }) => table === 'overall_values'),
  }
}

type Request = ImportCorrection & { importId: number }

/** What correcting an import would do. It changes nothing. */
export function describeCorrection({ workspace }: TaskContext, request: Request) {
  const { past, corrections } = plan(workspace, request)
  const results = resultsAtStake(workspace, past.assetId, corrections, past.time)
  return { assetId: past.assetId, sentences: correctionSentences(corrections, results) }
}

export async function correctImport(context: TaskContext, request: Request) {
  const { workspace } = context
  context.progress({ stage: 'Correcting the import', share: 0 })
  const { assetId } = getImport(workspace, request.importId)
  const sentences = correctAsset(workspace, assetId, () => {
    const { past, corrections } = plan(workspace, request)
    if (request.file === undefined) correctSettings(workspace, past, corrections, request)
    return { corrections, storedAt: past.time }
  })
  await updateHealth(context, { assetIds: [assetId] })
  return { assetId, sentences }
}

/**
 * Makes the corrections that `find` gives, whole or not at all, and says what was done. Their
 * readings were not stored before `storedAt`.
 */
export function correctAsset(
  workspace: Workspace,
  assetId: number,
  find: () => { corrections: Correction[]; storedAt: number },
): string[] {
  using lock = lockAsset(workspace, assetId, 'Readings cannot be corrected')
  return workspace.transaction(() => {
    const { corrections, storedAt } = find()
    const results = resultsAtStake(workspace, assetId, corrections, storedAt)
    const sentences = correctionSentences(corrections, results)
    correctReadings(workspace, assetId, corrections)
    if (corrections.length > 0) withdrawNotices(workspace, assetId)
    outdateModels(workspace, assetId, results.taught, storedAt)
    renewResults(workspace, assetId, results)
    return sentences
  })
}

/** A model does not learn from dates, and reads the speed afresh. */
function resultsAtStake(
  workspace: Workspace,
  assetId: number,
  corrections: Correction[],
  storedAt: number,
) {
  const idsOf = (some: Correction[]) => new Set(some.map(({ reading }) => reading.measurementId))
  const misread = [...idsOf(corrections.filter(changesChannel))]
  const labels = countLabels(workspace, { labelChangeId: null }, misread)
  const taught = labels.map(({ field }) => field)
  const own = labels.find(({ field, origin }) => field === 'level' && origin === 'engineer')
  return {
    ...resultsOf(workspace, assetId, { ids: idsOf(corrections), taught, storedAt }),
    taught,
    labelledLevels: own?.count ?? 0,
  }
}

function plan(workspace: Workspace, { importId, ...wanted }: Request) {
  const past = getImport(workspace, importId)
  const all = readingsOfImport(workspace, importId)
  if (all.length === 0) {
    throw new UserError(
      'This import stored no readings, and only filled in what earlier ones lacked.',
      'Undo it, or correct the earlier import that stored them.',
    )
  }
  const readings = wanted.file === undefined ? all : readingsOfFile(all, wanted.file)
  const plans = planCorrections(
    readings,
    wanted,
    countMeasurements(workspace, past.assetId).lastTime,
  )
  const corrections = plans.filter(isChange)
  if (corrections.length === 0) {
    throw new UserError(
      'The readings are already stored that way.',
      'State what is to be different.',
    )
  }
  // Made-up times follow those before them, so later ones move with the last of these.
  const { reading: last, time } = plans.at(-1)!
  if (last.spaced && time !== undefined && wanted.file === undefined) {
    const shift = (later: number) => later + time - last.time!
    const later = time === last.time ? [] : spacedAfter(workspace, past.assetId, last.time!)
    for (const reading of later)
      corrections.push({ reading, time: shift(reading.time!), spaced: true })
  }
  return { past, corrections }
}

/** The mistake must not be offered again, where this import made it the asset's. */
function correctSettings(
  workspace: Workspace,
  past: PastImport,
  corrections: Correction[],
  { rpm, intervalSeconds }: ImportCorrection,
): void {
  const { assetId } = past
  const owed = settingsOwedTo(workspace, past).map(({ setting }) => setting)
  const before = settingsBefore(workspace, assetId, owed)
  if (owed.includes('rpm')) updateAsset(workspace, assetId, { rpm })
  if (owed.includes('lastImport')) {
    const last = lastImport(workspace, assetId)
    rememberImport(workspace, assetId, {
      reading: corrected(last.reading, corrections),
      intervalSeconds: last.intervalSeconds && (intervalSeconds ?? last.intervalSeconds),
    })
  }
  creditSettings(workspace, past, before)
}

function corrected(reading: Reading, corrections: Correction[]): Reading {
  const restated = corrections.find((one) => one.rateHz && one.reading.rateHz === reading.rateHz)
  return {
    ...reading,
    rateHz: restated?.rateHz ?? reading.rateHz,
    channels: reading.channels?.map((channel) => {
      const { sensor: name = channel.name, unit = channel.unit } =
        corrections.find(
          (one) => one.reading.sensor === channel.name && one.reading.unit === channel.unit,
        ) ?? {}
      return { ...channel, name, unit, kind: UNITS[unit].kind ?? channel.kind }
    }),
  }
}
