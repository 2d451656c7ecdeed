import { watchAlarms } from '../../history/alarms.ts'
import { diskSpace } from '../../history/disk.ts'
import { isGapNoted, saveGaps } from '../../history/gaps.ts'
import { writeLog } from '../../history/log.ts'
import { markStillRecording, monitoringSetUp } from '../../history/monitoring.ts'
import { heldPasswords } from '../../history/passwords.ts'
import { openWorkspace, type Workspace } from '../../history/workspace.ts'
import { toFailure, UserError } from '../../user-error.ts'
import type { Alarm, Capture, Frame, Gap } from '../../vocabulary.ts'
import { gradeAsset } from '../health/grade-asset.ts'
import { bytesOf, createArrivalStore, type Arrival, type Trouble } from './arrival.ts'
import { examinationOf, latestExamination } from './examination.ts'
import { keepModels } from './models.ts'
import { createPublishing } from './publishing.ts'
import { thinSome } from './thin.ts'

/** The child process that stores and examines one asset's new measurements. */
export function openIngestWorker(input: {
  workspaceFolder: string
  assetId: number
  passwords: [string, string][]
}) {
  for (const [key, password] of input.passwords) heldPasswords.set(key, password)
  return createIngestWorker(openWorkspace(input.workspaceFolder), input.assetId)
}

export function createIngestWorker(workspace: Workspace, assetId: number) {
  const { assess, unload } = keepModels(workspace, assetId)
  let modelTrouble: string | null = null
  const publishing = createPublishing(workspace, assetId)
  const storeArrival = createArrivalStore(workspace, assetId)
  // A screen or a command may grade a measurement first, and so be the one to raise its alarm.
  const changedAlarms = watchAlarms(workspace, assetId)

  /** A model that fails, as a damaged one does, must not silence the indicators. */
  function noteModelTrouble(error: unknown): string[] {
    const { reason, remedy } = toFailure(error)
    if (modelTrouble !== reason) writeLog(workspace.folder, `${(error as Error).stack}`)
    modelTrouble = reason
    return [`The model failed: ${reason} ${remedy ?? ''}`.trim()]
  }

  return {
    /** What it answers with an id is on the disk. */
    store(arrival: Arrival) {
      try {
        if (!hasRoom(workspace, assetId, arrival.capture)) return { trouble: DISK_FULL }
        return workspace.transaction(() => {
          markStillRecording(workspace, assetId)
          return storeArrival(arrival)
        })
      } catch (error) {
        return { trouble: troubleOf(error) }
      }
    },

    async examine({ id }: { id: number }) {
      const { thinning } = monitoringSetUp(workspace, assetId)
      const notes = await assess(id).then(() => [], noteModelTrouble)
      gradeAsset(workspace, assetId)
      const alarms = changedAlarms()
      // The broker retains the level, so a late measurement must not replace the present one there.
      const latest = latestExamination(workspace, assetId)
      const examination =
        latest?.measurementId === id ? latest : examinationOf(workspace, assetId, id)
      examination?.notes.unshift(...notes)
      await publishing.publish(alarms, latest ?? examination ?? undefined)
      if (thinning) thinSome(workspace, assetId, thinning)
      return { examination, alarms, unpublished: publishing.trouble() }
    },

    saveGaps: (gaps: Gap[]) => saveGaps(workspace, assetId, gaps),

    isGapNoted: ({ gap, time }: { gap: Gap; time: number }) =>
      isGapNoted(workspace, assetId, gap, time),

    markAlive: () => markStillRecording(workspace, assetId),

    async regions(frame: Frame) {
      return (await import('../detector/regions.ts')).regionsIn(workspace, frame)
    },

    publishAlarm: (alarm: Alarm) =>
      publishing.publish([...changedAlarms().filter(({ id }) => id !== alarm.id), alarm]),

    unloadModels: unload,

    stopPublishing: publishing.stop,

    async close() {
      await publishing.stop()
      workspace.close()
    },
  }
}

const DISK_FULL: Trouble = {
  cause: 'disk-full',
  reason: 'The disk is full, or has only its reserve left, so nothing is being stored.',
  remedy: 'Free some space, or thin old waveforms. Recording then carries on by itself.',
}

function hasRoom(workspace: Workspace, assetId: number, capture: Capture): boolean {
  const { free, reusable } = diskSpace(workspace)
  const reserve = 1e6 * monitoringSetUp(workspace, assetId).reserveMegabytes
  // The write-ahead log holds a second copy for a while.
  return Math.max(free - reserve, reusable) > 2 * bytesOf(capture)
}

function troubleOf(error: unknown): Trouble {
  const { code = '' } = error as NodeJS.ErrnoException
  if (/^(SQLITE_FULL|ENOSPC|EDQUOT)/.test(code)) return DISK_FULL
  const { reason, remedy } = toFailure(error)
  const cause = error instanceof UserError ? 'settings' : 'not-stored'
  return { cause, reason, remedy: remedy ?? 'Millwright keeps trying.' }
}
