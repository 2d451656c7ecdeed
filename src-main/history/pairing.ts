import { PAIRING_SECONDS, type Capture } from '../vocabulary.ts'
import type { Workspace } from './workspace.ts'

/** A frame that was recorded apart from any waveform, at its own clock time. */
interface LooseFrame {
  id: number
  measurementId: number
  time: number
  file: string | null
}

/** What new data pairs with. A nearer arrival breaks up an earlier pair, so order does not matter. */
export interface Partner {
  /** The stored measurement that it joins, if any. */
  host?: { id: number; time: number }
  /** Frames that leave other waveforms for the new ones. */
  taken: LooseFrame[]
  /** Frames that give way to the new ones, and become measurements of their own. */
  displaced: LooseFrame[]
}

type Arrival = Capture & { spaced: boolean; group: string | null; pairWithinSeconds?: number }

interface Search {
  assetId: number
  time: number
  withinMs: number
  group: string | null
}

export const HAS_WAVEFORMS = 'EXISTS (SELECT 1 FROM waveforms WHERE measurement_id = m.id)'
const SAME_GROUP = 'coalesce(m.group_name = @group, 1)'

export function findPartner(workspace: Workspace, assetId: number, arrival: Arrival) {
  const { time, spaced, group, frames, waveforms, pairWithinSeconds = PAIRING_SECONDS } = arrival
  if (time === null || spaced || frames.length > 0 === waveforms.length > 0) return undefined
  const search = { assetId, time: Math.round(time), withinMs: 1000 * pairWithinSeconds, group }
  const cameras = frames.map(({ sensor }) => sensor)
  return frames.length > 0 ? forFrames(workspace, search, cameras) : forWaveforms(workspace, search)
}

function forFrames(workspace: Workspace, search: Search, cameras: string[]): Partner | undefined {
  const host = workspace
    .sql<{ id: number; time: number }>(
      `SELECT id, time FROM measurements m
       WHERE asset_id = @assetId AND time BETWEEN @time - @withinMs AND @time + @withinMs
         AND NOT spaced AND ${SAME_GROUP} AND ${HAS_WAVEFORMS}
       ORDER BY abs(time - @time), time LIMIT 1`,
    )
    .get(search)
  if (!host) return undefined
  const held = workspace.sql<LooseFrame>(
    `SELECT f.id, measurement_id AS measurementId, time, file
     FROM frames f JOIN sensors s ON s.id = f.sensor_id WHERE measurement_id = ? AND s.name = ?`,
  )
  const displaced = cameras.flatMap((camera) => held.all(host.id, camera))
  // One without a time of its own was recorded together with the waveforms.
  const gap = (time: number | null) => Math.abs((time ?? host.time) - host.time)
  const isNearer = displaced.every(({ time }) => gap(search.time) < gap(time))
  return isNearer ? { host, taken: [], displaced } : undefined
}

function forWaveforms(workspace: Workspace, search: Search): Partner | undefined {
  const frame = workspace
    .sql<LooseFrame & { hostTime: number; isPaired: number }>(
      `SELECT f.id, m.id AS measurementId, f.time, f.file, m.time AS hostTime,
         ${HAS_WAVEFORMS} AS isPaired
       FROM sensors s
       CROSS JOIN frames f ON f.sensor_id = s.id
       CROSS JOIN measurements m ON m.id = f.measurement_id
       WHERE s.asset_id = @assetId AND f.time BETWEEN @time - @withinMs AND @time + @withinMs
         AND ${SAME_GROUP}
       ORDER BY abs(f.time - @time), f.time LIMIT 1`,
    )
    .get(search)
  if (!frame) return undefined
  if (!frame.isPaired) {
    return { host: { id: frame.measurementId, time: search.time }, taken: [], displaced: [] }
  }
  const isNearer = Math.abs(frame.time - search.time) < Math.abs(frame.time - frame.hostTime)
  return isNearer ? { taken: [frame], displaced: [] } : undefined
}

/** An answer that was given from other sensors than a measurement now has is out of date. */
export function forgetAssessments(workspace: Workspace, measurementId: number): void {
  workspace.sql('DELETE FROM assessments WHERE measurement_id = ?').run(measurementId)
}
