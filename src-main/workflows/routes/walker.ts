import { isDeepStrictEqual } from 'node:util'
import type { SourceCommand } from '../../acquisition/source.ts'
import { writeLog } from '../../history/log.ts'
import { latestTime } from '../../history/measurements.ts'
import { getWalk, standAt, walkPoints, type Walk } from '../../history/routes/walks.ts'
import type { Workspace } from '../../history/workspace.ts'
import { toFailure, UserError } from '../../user-error.ts'
import type { Capture, OverallValue } from '../../vocabulary.ts'
import type { StartWorker } from '../jobs/job.ts'
import { openPortable, type Portable } from './portable.ts'
import { simulatedTake } from './simulated-take.ts'
import { checkSource, sourceOf } from './start-walk.ts'
import * as steps from './steps.ts'
import type { Held } from './steps.ts'

/** The simulated sensor is badly seated at first on the third point, and on every tenth from it. */
const SLIPS = { first: 2, every: 10 }

/** A page that has not asked for this long has been closed, so its walk is left as by Stop. */
const ABANDONED_MS = 5 * 60_000

interface At {
  walkId: number
  pointId: number
}

export type Walker = ReturnType<typeof createWalker>

/** What a walk keeps outside the database: its device, and a doubtful reading that waits. */
export function createWalker(opened: () => Workspace, startWorker: StartWorker) {
  const waiting = new Map<number, Held>()
  let portable: Portable | undefined
  let abandonment: NodeJS.Timeout | undefined

  const placeOf = (at: At) => steps.placeOf(opened(), at)

  /** Null where the walk needs no device. */
  function deviceOf(walk: Walk): Portable | null {
    const settings = sourceOf(walk)
    if (settings.kind === 'simulated' || settings.kind === 'typed') return null
    const setUp = { settings, recordSeconds: walk.recordSeconds }
    if (portable && isDeepStrictEqual(portable.setUp, setUp)) return portable
    void portable?.stop()
    return (portable = openPortable({ ...setUp, startWorker, workspaceFolder: opened().folder }))
  }

  /** Gives what waits at that point. What waits elsewhere is dropped, unless it is high. */
  function heldAt({ walkId, pointId }: At): Held | undefined {
    const held = waiting.get(walkId)
    if (!held || held.point.id === pointId) return held
    if (held.judgement.isRaised) {
      throw new UserError(
        `The reading at "${held.point.sensor}" is high, and is not stored yet.`,
        'Take it again, keep it, or skip the point.',
      )
    }
    waiting.delete(walkId)
  }

  function offer(at: At, capture: Capture, earlier: Held | undefined): void {
    const [workspace, place] = [opened(), placeOf(at)]
    // A clock that was set back must not bury the reading in the past.
    const time = Math.max(Date.now(), (latestTime(workspace, place.point.assetId) ?? 0) + 1)
    const held = steps.offerTake(workspace, place, { ...capture, time }, earlier)
    if (held) waiting.set(at.walkId, held)
    else waiting.delete(at.walkId)
  }

  async function record(at: At): Promise<Capture> {
    const workspace = opened()
    const { walk, point } = placeOf(at)
    const source = sourceOf(walk)
    checkSource(workspace, point.assetId, source)
    if (source.kind === 'typed') {
      throw new UserError('This walk has no sensor connected.', 'Type the value.')
    }
    if (source.kind === 'simulated') {
      const place = walkPoints(workspace, walk.id).findIndex(({ id }) => id === point.id)
      const isFirst = !waiting.has(walk.id) && point.measurementId === null
      const isBadlySeated = isFirst && place % SLIPS.every === SLIPS.first
      return simulatedTake(workspace, point, { seed: Date.now() + point.id, isBadlySeated })
    }
    const waveforms = [{ ...(await deviceOf(walk)!.record()), sensor: point.sensor }]
    return { time: null, rpm: null, load: null, waveforms, frames: [] }
  }

  function keep(at: At): void {
    const held = heldAt(at)
    if (!held) throw new UserError('No reading waits to be kept.', 'Take one.')
    steps.storeTake(opened(), placeOf(at), held.take)
    waiting.delete(at.walkId)
  }

  /** Nothing has refuted a high reading that still waits, so it is stored. */
  function settle(walkId: number): void {
    const held = waiting.get(walkId)
    if (held?.judgement.isRaised) keep({ walkId, pointId: held.point.id })
    waiting.delete(walkId)
  }

  async function release() {
    const device = portable
    portable = undefined
    await device?.stop()
  }

  async function close() {
    clearTimeout(abandonment)
    for (const walkId of waiting.keys()) {
      try {
        settle(walkId)
      } catch (error) {
        writeLog(opened().folder, `Leaving a walk: ${toFailure(error).reason}`)
      }
    }
    await release()
  }

  return {
    held: (walkId: number) => waiting.get(walkId),
    keep,

    /** Opens the walk's device, if it has one that is not open. Whoever walks asks again and again. */
    connect(walkId: number) {
      clearTimeout(abandonment)
      abandonment = setTimeout(close, ABANDONED_MS).unref()
      return deviceOf(getWalk(opened(), walkId))?.state() ?? null
    },

    /** False where no sound card is wanted. */
    feedSound(heard: SourceCommand): boolean {
      if (portable?.setUp.settings.kind !== 'sound') return false
      portable.send(heard)
      return true
    },

    async take(at: At) {
      heldAt(at)
      const capture = await record(at)
      offer(at, capture, heldAt(at))
    },

    /** For any sensor of the point's machine. */
    enter(at: At, value: OverallValue) {
      const capture = { time: null, rpm: null, load: null, waveforms: [], frames: [] }
      opened().transaction(() => {
        const { point } = steps.placeOfSensor(opened(), placeOf(at), value.sensor)
        const own = { ...at, pointId: point.id }
        offer(own, { ...capture, values: [value] }, heldAt(own))
      })
    },

    skip(at: At, how: Parameters<typeof steps.skip>[2]) {
      steps.skip(opened(), placeOf(at), how, heldAt(at))
      waiting.delete(at.walkId)
    },

    goTo(at: At) {
      heldAt(at)
      standAt(opened(), at.walkId, placeOf(at).point.id)
    },

    /** A reading that waits is judged again, since the speed may explain it. */
    setSpeed(at: At, rpm: number | null) {
      const held = heldAt(at)
      steps.setSpeed(opened(), placeOf(at), rpm)
      if (held) offer(at, held.take, undefined)
    },

    async pause(walkId: number) {
      settle(walkId)
      await release()
    },

    close,
  }
}
